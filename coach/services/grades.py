"""Has finished deals reviewed without anybody asking, so that a player's progress fills itself."""

from datetime import timedelta
from typing import Any

from django.core.cache import cache
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from coach import selectors
from coach.limits import Asker
from coach.models import Grade, Review
from coach.progress import Progress, progress_of
from coach.services import jobs, puzzles
from core import background
from engine.coach.findings import Judgement, mark
from engine.coach.steps import can_review
from engine.coach.themes import Part
from play import dealing
from play.games import ONLINE_GAMES
from play.models import ABANDONED, PlayedDeal, Profile
from play.services import profiles

# A review takes under a second, so the background's share of a core stays below a tenth.
FIRST_PAUSE, PAUSE = timedelta(minutes=2), timedelta(seconds=10)
LATEST = 60  # of a player's deals, which a look at the progress has reviewed
AT_ONCE = 6  # of them in the queue

_NOBODY = "background"  # the asker, who takes turns with all others
_SCHEDULED = "scheduled:coach.grade"


def deal_finished(created: bool, **_details: Any) -> None:
    if created:
        _schedule(FIRST_PAUSE)


def grade_in_background() -> None:
    """Takes one deal of the last days, the latest first, and comes back for as long as there is work."""
    cache.delete(_SCHEDULED)
    recent = PlayedDeal.objects.filter(table__changed__gt=timezone.now() - ABANDONED)
    if waiting := _settle(Grade.objects.all())[:1]:
        jobs.requeue_if_stalled(waiting[0])
    elif played := _ungraded(recent).first():
        _begin(played, _NOBODY)
    else:
        return
    _schedule(PAUSE)


def poll(profile: Profile | None, asker: Asker) -> Progress:
    """The progress so far. It has the next of the missing deals reviewed, and puzzles found to match."""
    if profile is None:
        return progress_of(None, waiting=0)
    profiles.mark_active(profile)
    latest = PlayedDeal.objects.filter(table__chairs__profile=profile).order_by("-pk")[:LATEST]
    deals = PlayedDeal.objects.filter(pk__in=list(latest.values_list("pk", flat=True)))
    missing = list(_ungraded(deals).filter(player=profile.pk))
    room = max(AT_ONCE - len(_settle(profile.grades.all())), 0)
    for played in missing[:room]:
        _begin(played, asker.key)
    waiting = [jobs.requeue_if_stalled(each) for each in _settle(profile.grades.all())]
    found = progress_of(profile, waiting=len(waiting) + len(missing[room:]))
    if found.practice:
        puzzles.mine_if_due(short=not selectors.unanswered(profile).filter(theme=found.practice).exists())
    return found


def _schedule(pause: timedelta) -> None:
    """If the task is lost, the next deal that ends sends another."""
    if cache.add(_SCHEDULED, True, (pause + jobs.LATE).total_seconds()):
        background.send("coach.grade", delay=pause)


def _ungraded(deals: QuerySet[PlayedDeal]) -> QuerySet[Any]:
    """Each deal once for each `player` who lacks its grade. Cards that were known beforehand do not count."""
    fresh = deals.filter(table__review_url="").exclude(table__day__isnull=False, table__attempt=None)
    seats = fresh.annotate(player=F("table__chairs__profile"), seat=F("table__chairs__seat"))
    graded = Grade.objects.filter(played=OuterRef("pk"), profile=OuterRef("player"))
    return seats.filter(~Exists(graded), player__isnull=False).select_related("table__sheet").order_by("-pk")


def _begin(played: Any, asker: str) -> None:
    """A deal that cannot be reviewed gets an empty grade, so that it is not looked at again."""
    table, setup, review = played.table, played.setup, None
    has_cards = played.seat in setup["order"] and ONLINE_GAMES[table.sheet.game].is_in(setup, played.seat)
    if has_cards and can_review(dealing.replay(table.sheet, setup, played.cards, played.moves)):
        position = setup["order"].index(played.seat)
        review = jobs.enqueue(Review, Asker(asker, lambda: None), played=played, position=position)[0]
    day = timezone.localdate(table.changed)
    found: dict[str, Any] = {"review": review, "day": day, "parts": None if review else {}}
    Grade.objects.get_or_create(profile_id=played.player, played=played, defaults=found)


def _settle(grades: QuerySet[Grade]) -> list[Review]:
    """Fills in the grades whose reviews have ended, and returns the reviews that have not."""
    waiting = []
    for grade in grades.filter(parts__isnull=True).select_related("review__played").order_by("pk"):
        if grade.review and grade.review.is_pending:
            waiting.append(grade.review)
            continue
        judgements, parts = _own_choices(grade.review), dict[str, list[int]]()
        for each in judgements:
            choices, marks = parts.get(str(each.part), (0, 0))
            parts[str(each.part)] = [choices + 1, marks + mark(each)]
        faults = [[each.step, each.theme] for each in judgements if each.is_fault]
        grades.filter(pk=grade.pk).update(parts=parts, faults=faults)
    return waiting


def _own_choices(review: Review | None) -> list[Judgement]:
    """Leaves out a stand-in's moves and those after a hint. A whole auction is one choice."""
    if not (review and review.played and (analysis := review.analysis)):
        return []
    aided = [step for position, step in review.played.aided if position == review.position]

    def is_aided(each: Judgement) -> bool:
        return any(step <= each.step for step in aided) if each.part is Part.BIDDING else each.step in aided

    return [each for each in analysis.judgements if not is_aided(each)]
