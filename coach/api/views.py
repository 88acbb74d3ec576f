from typing import Any

from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import find
from coach import selectors
from coach.api import answers
from coach.limits import RECORD_LENGTH, asker_of
from coach.models import Advice, Review, Status
from coach.services import advice, grades, jobs, puzzles, reviews
from core.api.base import creates, takes
from core.api.bodies import Body, optional_number
from core.api.filters import Filters, among, whether
from core.rates import OpenToGuests
from engine.coach.themes import CARD_PLAY
from engine.skat.cards import DECK
from play.api.answers import SeatedSerializer
from play.api.base import PlayEndpoint
from play.match import Match
from play.models import Pace, Profile
from play.services import presence

WORK = "analysis"
_POSITION: dict[str, Any] = {"min_value": 0, "max_value": 2}


class NewReviewSerializer(Body):
    record = serializers.CharField(max_length=RECORD_LENGTH, help_text="From the International Skat Server.")
    position = optional_number(_POSITION, "0 is forehand. By default the declarer.")


class ReviewDealsSerializer(Body):
    number = serializers.IntegerField(required=False, help_text="Of a finished deal. By default all of them.")


class TryAgainSerializer(Body):
    step = serializers.IntegerField(help_text="One with `may_try_again`.")


class NewAdviceSerializer(Body):
    cards = serializers.ListField(child=serializers.ChoiceField(DECK), min_length=10, max_length=10)
    position = serializers.IntegerField(help_text="0 is forehand.", **_POSITION)


class PuzzleCardSerializer(Body):
    card = serializers.CharField(max_length=2, help_text="One of `legal`.")


class CoachEndpoint(PlayEndpoint):
    throttle_classes = [OpenToGuests]

    @property
    def profile(self) -> Profile | None:
        """An account's, or that of a guest who sends a seat's token."""
        return self.ensure_profile() if self.request.user.is_authenticated else self.find_profile()

    def seated(self, pk: str) -> tuple[Match, int]:
        """Somebody who is with the coach has not left the table."""
        match, seat = super().seated(pk)
        return presence.record_visit(match, seat), seat

    def review(self, pk: str) -> Review:
        """A record's review opens for whoever has its id, and a played deal's for its seat alone."""
        found = selectors.find_review(pk)
        if found.played and not selectors.is_reviewed_seat(found, self.seated(str(found.played.table_id))[1]):
            raise Http404
        return found


class Reviews(CoachEndpoint):
    serializer_class = answers.ReviewSummarySerializer
    filters = Filters.by(status=among(Status.choices))

    def get(self, request: Request) -> Response:
        """The caller's reviews of records, newest first."""
        return self.page(selectors.records_of(self.profile).defer("result"))

    @creates(NewReviewSerializer, gives=answers.ReviewSerializer)
    def post(self, request: Request) -> Response:
        """Has a record reviewed, with no account needed. The caller's repeat answers 200."""
        body: dict[str, Any] = {"position": None} | self.read()
        review, is_new = reviews.review_record(self.profile, asker=asker_of(request), **body)
        return Response(answers.review_answer(request, review, self.profile), 201 if is_new else 200)


class OneReview(CoachEndpoint):
    serializer_class = answers.ReviewSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The review. Ask again until the coach has finished."""
        review = jobs.requeue_if_stalled(self.review(pk))
        return Response(answers.review_answer(request, review, self.profile))

    def delete(self, request: Request, pk: str) -> None:
        """Removes one of the caller's reviews of records."""
        reviews.remove(self.review(pk), self.profile)


class ReviewLink(CoachEndpoint):
    serializer_class = answers.ReviewLinkSerializer

    def post(self, request: Request, pk: str) -> Response:
        """Shares the review with whoever gets the link. A repeat gives the same link."""
        review = self.review(pk)
        reviews.share(review, self.profile)
        return self.link("coach_shared", review.code)

    def delete(self, request: Request, pk: str) -> None:
        """Ends the link for good."""
        reviews.stop_sharing(self.review(pk), self.profile)


class SharedReview(CoachEndpoint):
    serializer_class = answers.SharedReviewSerializer

    def get(self, request: Request, code: str) -> Response:
        """A review that somebody has shared, without any name."""
        return Response(answers.shared_answer(jobs.requeue_if_stalled(selectors.shared_review(code))))


class OwnProgress(CoachEndpoint):
    serializer_class = answers.ProgressSerializer

    def get(self, request: Request) -> Response:
        """Accuracy over time, mistakes and the puzzle rating. Ask again while deals are `waiting`."""
        return self.answer(grades.poll(self.profile, asker_of(request)))


class TryAgain(CoachEndpoint):
    @takes(TryAgainSerializer, gives=SeatedSerializer, status=(201,))
    def post(self, request: Request, pk: str) -> Response:
        """Opens a table as the deal stood before this step. It ends with the deal, and never counts."""
        review, step = self.review(pk), self.read()["step"]
        seated = reviews.try_again(review, self.ensure_profile(), step=step, pace=Pace.INSTANT)
        return self.answer(seated, is_new=True)


class MatchReview(CoachEndpoint):
    serializer_class = answers.MatchReportSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The seat's accuracy, and the reviews of its deals."""
        return self.answer(reviews.poll_match(*self.seated(pk)))

    @takes(ReviewDealsSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Asks for the reviews that are missing."""
        match, seat = self.seated(pk)
        if body := self.read():
            reviews.review_deal(match, seat, asker=asker_of(request), **body)
        else:
            reviews.review_match(match, seat, asker=asker_of(request))
        return self.answer(selectors.match_report(match, seat))


class NewAdvice(CoachEndpoint):
    @creates(NewAdviceSerializer, gives=answers.AdviceSerializer)
    def post(self, request: Request) -> Response:
        """Asks what a hand is worth, with no account needed. A hand that is known already answers 200."""
        return self.answer(*advice.ask(asker=asker_of(request), **self.read()))


class OneAdvice(CoachEndpoint):
    serializer_class = answers.AdviceSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The advice. Ask again until the coach has finished."""
        return self.answer(jobs.requeue_if_stalled(find(Advice, pk)))


class PuzzleFilters(Filters):
    by_bots = whether(help_text="From a deal that bots played.")
    theme = among([each.value for each in CARD_PLAY])


class Puzzles(CoachEndpoint):
    serializer_class = answers.PuzzleSerializer
    filters = PuzzleFilters

    def get(self, request: Request) -> Response:
        """Those that the caller has not answered. If there is none, ask again in a few seconds."""
        left = selectors.unanswered(self.profile)
        rows = self.rows_of_page(left)
        theme = request.query_params.get("theme")
        puzzles.mine_if_due(short=not (left.filter(theme=theme) if theme else left).exists())
        return self.get_paginated_response([answers.puzzle_answer(request, each) for each in rows])


class PuzzleScore(CoachEndpoint):
    serializer_class = answers.PuzzleScoreSerializer

    def get(self, request: Request) -> Response:
        """How the caller has done at puzzles."""
        return Response(selectors.puzzle_score(self.profile))


class OnePuzzle(CoachEndpoint):
    serializer_class = answers.PuzzleSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The puzzle, and the caller's answer if there is one."""
        puzzle = find(selectors.open_puzzles(), pk)
        return Response(answers.puzzle_answer(request, puzzle, selectors.answer_to(puzzle, self.profile)))


class PuzzleAnswer(CoachEndpoint):
    @takes(PuzzleCardSerializer, gives=answers.SolutionSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """With a token, the first answer is kept and counts."""
        puzzle = find(selectors.open_puzzles(), pk)
        card = puzzles.answer(puzzle, self.profile, **self.read())
        return Response(answers.solution_answer(puzzle, card))
