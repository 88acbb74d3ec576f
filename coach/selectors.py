from collections import Counter
from dataclasses import dataclass

from django.db.models import Case, Count, F, Q, QuerySet, When
from django.db.models.functions import Abs
from django.http import Http404

from clubs.access import find
from coach.models import Answer, Puzzle, Review
from engine.coach.findings import Judgement, Verdict, accuracy
from engine.coach.puzzle_rating import ratings
from engine.coach.steps import can_review
from play.daily import oldest_open_day
from play.match import Match
from play.models import OnlineTable, PlayedDeal, Profile
from play.selectors import released

_AS_HARD = 150  # rating points, within which the usual order of puzzles holds


def find_review(pk: object) -> Review:
    """Whoever calls this decides who may see it."""
    return find(Review.objects.select_related("played__table__sheet"), pk)


def shared_review(code: str) -> Review:
    rows = Review.objects.select_related("played__table__sheet")
    found = rows.filter(code=code).first() if code.isalnum() else None
    if not found or is_secret(found) or not _has_owner(found):
        raise Http404
    return found


def _has_owner(review: Review) -> bool:
    """A link ends once nobody is left to take it back: with the account, or when the game is removed."""
    if not (played := review.played):
        return review.profile_id is not None
    seat = played.setup["order"][review.position]
    return played.table.chairs.filter(seat=seat, profile__isnull=False, removed=None).exists()


def may_share(review: Review, profile: Profile | None) -> bool:
    """For somebody who can open the review. That of a played deal opens for its own seat alone."""
    return review.played is not None or (profile is not None and review.profile_id == profile.pk)


def is_secret(review: Review) -> bool:
    """Whether it shows cards that somebody has yet to play."""
    return (
        review.played is not None
        and not released(OnlineTable.objects.filter(pk=review.played.table_id)).exists()
    )


def is_reviewed_seat(review: Review, seat: int) -> bool:
    return review.played is not None and review.played.setup["order"][review.position] == seat


def deals_of(match: Match, seat: int) -> list[tuple[PlayedDeal, int]]:
    """The finished deals in which the seat held cards, each with its position. Undone ones are left out."""
    latest = {each.number: each for each in match.table.played.filter(number__lte=match.state.counted)}
    return [
        (each, each.setup["order"].index(seat))
        for _number, each in sorted(latest.items())
        if seat in each.setup["order"] and match.game.is_in(each.setup, seat)
    ]


@dataclass(frozen=True)
class Marks:
    """How well a seat played in one deal or in many."""

    accuracy: int | None
    choices: int
    mistakes: int
    slips: int
    bad_luck: int


def marks(judgements: list[Judgement]) -> Marks:
    counts = Counter(each.verdict for each in judgements)
    faults = (counts[each] for each in (Verdict.MISTAKE, Verdict.SLIP, Verdict.BAD_LUCK))
    return Marks(accuracy(judgements), len(judgements), *faults)


@dataclass(frozen=True)
class DealReport:
    number: int
    review: Review | None
    marks: Marks | None
    can_review: bool


@dataclass(frozen=True)
class MatchReport:
    deals: list[DealReport]
    marks: Marks | None  # once every finished deal is reviewed

    @property
    def pending(self) -> list[Review]:
        return [each.review for each in self.deals if each.review and each.review.is_pending]

    @property
    def progress(self) -> int:
        return sum(each.review.progress for each in self.deals if each.review) // max(len(self.reviewable), 1)

    @property
    def reviewable(self) -> list[DealReport]:
        return [each for each in self.deals if each.can_review]


def match_report(match: Match, seat: int) -> MatchReport:
    reviews = {
        (each.played_id, each.position): each for each in Review.objects.filter(played__table=match.table)
    }
    deals, judgements = [], []
    for played, position in deals_of(match, seat):
        review = reviews.get((played.pk, position))
        analysis = review.analysis if review else None
        found = marks(analysis.judgements) if analysis else None
        deals.append(DealReport(played.number, review, found, can_review(match.replay(played))))
        judgements += analysis.judgements if analysis else []
    done = [each.marks for each in deals if each.can_review]
    return MatchReport(deals, marks(judgements) if done and all(done) else None)


def records_of(profile: Profile | None) -> QuerySet[Review]:
    return Review.objects.filter(profile=profile) if profile else Review.objects.none()


def open_puzzles() -> QuerySet[Puzzle]:
    """Those from a Daily wait until nobody's attempt at it can count any more."""
    return Puzzle.objects.filter(Q(day=None) | Q(day__lt=oldest_open_day()))


def unanswered(profile: Profile | None) -> QuerySet[Puzzle]:
    return open_puzzles().exclude(answers__profile=profile) if profile else open_puzzles()


def next_puzzles(profile: Profile | None, theme: str = "") -> QuerySet[Puzzle]:
    """Those on this theme come first, and then those nearest to the player's rating."""
    on_theme = [Case(When(theme=theme, then=0), default=1)] if theme else []
    distance = Abs(F("rating") - puzzle_rating(profile)) / _AS_HARD
    return unanswered(profile).order_by(*on_theme, distance, "by_bots", "-created", "pk")


def puzzle_rating(profile: Profile | None) -> int:
    answers = profile.answers.order_by("pk").values_list("difficulty", "right") if profile else []
    return ratings(answers)[-1]


def answer_to(puzzle: Puzzle, profile: Profile | None) -> str | None:
    answers = puzzle.answers.filter(profile=profile) if profile else Answer.objects.none()
    return answers.values_list("card", flat=True).first()


def puzzle_score(profile: Profile | None) -> dict[str, int]:
    answers = Answer.objects.filter(profile=profile) if profile else Answer.objects.none()
    return answers.aggregate(tried=Count("pk"), solved=Count("pk", filter=Q(right=True)))
