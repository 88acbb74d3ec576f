"""What the API says: each shape for the schema, and the function that fills it."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from rest_framework import serializers

from coach.models import Advice, Puzzle, Review, Status
from coach.selectors import may_share
from coach.walkthrough import Step, Walkthrough
from core.api.bodies import LinkField, texts_field
from core.links import shareable
from engine.coach.findings import Line, Verdict
from engine.coach.themes import Part
from play.models import Profile
from scoring.models import CardGame


class CoachJobSerializer(serializers.Serializer):
    id = serializers.CharField()
    state = serializers.CharField(
        source="status", help_text=f"One of {', '.join(Status.values)}. Poll until it is done or failed."
    )
    progress = serializers.IntegerField(help_text="Percent.")
    url = LinkField(source="get_absolute_url", help_text="Its page.")


class MarksSerializer(serializers.Serializer):
    accuracy = serializers.IntegerField(allow_null=True, help_text="Percent; null if there was no choice.")
    choices = serializers.IntegerField()
    mistakes = serializers.IntegerField()
    slips = serializers.IntegerField()
    bad_luck = serializers.IntegerField()


class PlayedCardSerializer(serializers.Serializer):
    position = serializers.IntegerField()
    card = serializers.CharField()


class BetterLineSerializer(serializers.Serializer):
    as_they_lay = serializers.BooleanField(help_text="False: in another likely layout.")
    cards = PlayedCardSerializer(many=True, help_text="From the beginning of the trick to the end.")
    value = serializers.FloatField(help_text="At its end, as a step's.")
    own_value = serializers.FloatField(help_text="The same after the card that was played.")
    text = serializers.CharField()


class JudgementSerializer(serializers.Serializer):
    verdict = serializers.ChoiceField([each.value for each in Verdict])
    better = serializers.CharField(allow_null=True, help_text="A move. After bad luck: with hindsight.")
    equal_to_better = texts_field(help_text="The cards that are equal to it in play.")
    cost = serializers.FloatField(help_text="On average: points with any bonuses, or in 31 lives.")
    chance = serializers.FloatField(allow_null=True, help_text="Of winning after the move that was made.")
    better_chance = serializers.FloatField(allow_null=True)
    reason = serializers.CharField(allow_null=True, help_text="A code.")
    text = serializers.CharField(allow_blank=True)
    theme = serializers.CharField(allow_null=True, help_text="The kind of a fault.")
    line = BetterLineSerializer(allow_null=True, help_text="Best play after a better card.")


class ReviewStepSerializer(serializers.Serializer):
    step = serializers.IntegerField(help_text="0 is the deal as dealt, and n lies after its n-th move.")
    position = serializers.IntegerField(allow_null=True, help_text="Who moved.")
    move = serializers.CharField(allow_null=True)
    text = serializers.CharField()
    hands = serializers.ListField(child=texts_field(), help_text="By position.")
    skat = texts_field(required=False)
    trick = serializers.ListField(
        child=serializers.CharField(allow_null=True), required=False, help_text="By position."
    )
    pile = texts_field(required=False, help_text="31: its top card.")
    stock = texts_field(required=False, help_text="31: its top card.")
    value = serializers.FloatField(
        allow_null=True,
        help_text="Skat: the side's card points after best open play, or in Null 1 or 0. "
        "31: the hand less the lowest other, or less another's 31.",
    )
    winning = serializers.BooleanField(allow_null=True)
    turned = serializers.BooleanField()
    judgement = JudgementSerializer(allow_null=True)
    may_try_again = serializers.BooleanField()


class ReviewSummarySerializer(CoachJobSerializer):
    game = serializers.ChoiceField(CardGame.choices)
    position = serializers.IntegerField(help_text="The seat under review, as a view counts it.")


class WalkthroughSerializer(serializers.Serializer):
    """These fields are null or empty until the review is done."""

    names = texts_field(help_text="By position.")
    outcome = serializers.CharField(allow_null=True)
    marks = MarksSerializer(allow_null=True)
    needed = serializers.FloatField(allow_null=True, help_text="The least `value` that wins.")
    steps = ReviewStepSerializer(many=True)


class ReviewSerializer(ReviewSummarySerializer, WalkthroughSerializer):
    link = serializers.CharField(allow_null=True, help_text="For its owner, while it is shared.")


class SharedReviewSerializer(WalkthroughSerializer):
    """The positions stand in for the players' names."""

    state = serializers.CharField(help_text="As a review's.")
    game = serializers.ChoiceField(CardGame.choices)
    position = serializers.IntegerField(help_text="The seat under review.")


class ReviewLinkSerializer(serializers.Serializer):
    code = serializers.CharField()
    url = serializers.CharField()


def review_answer(request: HttpRequest, review: Review, profile: Profile | None) -> dict[str, Any]:
    is_shown = review.code and may_share(review, profile)
    link = shareable(request, reverse("coach_shared", args=[review.code])) if is_shown else None
    summary = ReviewSummarySerializer(review, context={"request": request}).data
    return dict(summary) | {"link": link} | _walkthrough(review, is_shared=False)


def shared_answer(review: Review) -> dict[str, Any]:
    summary = {"state": review.status, "game": review.game, "position": review.position}
    return summary | _walkthrough(review, is_shared=True)


def _walkthrough(review: Review, *, is_shared: bool) -> dict[str, Any]:
    if not (analysis := review.analysis):
        return {"names": [], "outcome": None, "marks": None, "needed": None, "steps": []}
    walkthrough = Walkthrough(review, analysis, is_shared=is_shared)
    return {
        "names": [seat["name"] for seat in walkthrough.seats],
        "outcome": walkthrough.outcome,
        "marks": asdict(walkthrough.marks),
        "needed": analysis.needed,
        "steps": [_step(each) for each in walkthrough.steps],
    }


def _step(step: Step) -> dict[str, Any]:
    made, found = step.log.moves[-1] if step.number else None, step.judgement
    judgement = found and {
        **{name: getattr(found, name) for name in ("verdict", "better", "cost", "chance", "better_chance")},
        "equal_to_better": step.better[1:],
        "reason": found.reason and found.reason.code,
        "text": f"{step.comment} {step.line_text}" if step.shows_line else step.comment,
        "theme": found.theme,
        "line": step.line and _line(step.line, step.line_text),
    }
    return step.cards | {
        "step": step.number,
        "position": made and made.seat,
        "move": made and made.move,
        "text": step.text,
        "value": step.standing and step.standing.value,
        "winning": step.standing and step.standing.winning,
        "turned": step.turned,
        "judgement": judgement,
        "may_try_again": step.may_try_again,
    }


def _line(line: Line, text: str) -> dict[str, Any]:
    cards = [{"position": seat, "card": card} for seat, card in line.cards]
    ends = {"value": line.value, "own_value": line.own_value}
    return {"as_they_lay": line.as_they_lay, "cards": cards, "text": text} | ends


class DealReportSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    review = CoachJobSerializer(allow_null=True, help_text="Null until it is asked for.")
    can_review = serializers.BooleanField(help_text="False for Ramsch and Schwimmen.")
    marks = MarksSerializer(allow_null=True)


class MatchReportSerializer(serializers.Serializer):
    marks = MarksSerializer(allow_null=True, help_text="Null until every finished deal is reviewed.")
    progress = serializers.IntegerField(help_text="Percent.")
    deals = DealReportSerializer(many=True)


class GameChanceSerializer(serializers.Serializer):
    game = serializers.CharField()
    certain = serializers.CharField(
        allow_null=True,
        help_text="The best result that is proved for every layout: made, schneider or schwarz.",
    )
    chance = serializers.FloatField(
        help_text="Of winning at 18 with the skat, over all layouts. 1 only if it is certain."
    )
    value = serializers.IntegerField(help_text="By the matadors in these ten cards.")
    hand_chance = serializers.FloatField()
    hand_value = serializers.IntegerField()


class CertainGameSerializer(serializers.Serializer):
    game = serializers.CharField(help_text="As in a move.")
    value = serializers.IntegerField(help_text="The least, whatever the skat holds.")


class AdviceSerializer(CoachJobSerializer):
    cards = texts_field()
    position = serializers.IntegerField()
    limit = serializers.IntegerField(
        allow_null=True, help_text="The highest bid. Once done, null means pass."
    )
    plan = serializers.CharField(allow_null=True, help_text="The best game at that bid, as in a move.")
    certain = CertainGameSerializer(allow_null=True, help_text="The best game that cannot be lost.")
    games = GameChanceSerializer(many=True, help_text="Best chance first.")

    def to_representation(self, advice: Advice) -> dict[str, Any]:
        asked = {"cards": advice.cards.split("."), "position": advice.position}
        found = advice.result or {"limit": None, "plan": None, "certain": None, "games": []}
        return {**CoachJobSerializer(advice, context=self.context).data, **asked, **found}


class SolutionSerializer(serializers.Serializer):
    card = serializers.CharField(help_text="The answer that counts.")
    right = serializers.BooleanField()
    solution = serializers.CharField()
    solutions = texts_field(help_text="It and the cards that are equal to it in play. Each is right.")
    values = serializers.DictField(
        child=serializers.IntegerField(), help_text="By card: the side's card points, or in Null 1 or 0."
    )
    line = PlayedCardSerializer(many=True, help_text="Best play, from the solution on.")


class PuzzleSerializer(serializers.Serializer):
    id = serializers.CharField()
    url = serializers.CharField()
    game = serializers.CharField()
    declarer = serializers.IntegerField()
    leader = serializers.IntegerField()
    seat = serializers.IntegerField(help_text="To move.")
    hands = serializers.ListField(child=texts_field())
    trick = texts_field()
    declarer_points = serializers.IntegerField(help_text="So far, with the skat.")
    defenders_points = serializers.IntegerField()
    legal = texts_field()
    by_bots = serializers.BooleanField()
    theme = serializers.CharField(allow_blank=True, help_text="As a fault's.")
    rating = serializers.IntegerField(help_text="How hard it is.")
    answer = SolutionSerializer(allow_null=True, help_text="The caller's.")


class PuzzleScoreSerializer(serializers.Serializer):
    tried = serializers.IntegerField()
    solved = serializers.IntegerField()


def puzzle_answer(request: HttpRequest, puzzle: Puzzle, card: str | None = None) -> dict[str, Any]:
    position: dict[str, Any] = puzzle.position
    return position | {
        "id": str(puzzle.pk),
        "url": shareable(request, puzzle.get_absolute_url()),
        "legal": [each for each in position["hands"][position["seat"]] if each in puzzle.values],
        "by_bots": puzzle.by_bots,
        "theme": puzzle.theme,
        "rating": puzzle.rating,
        "answer": solution_answer(puzzle, card) if card else None,
    }


def solution_answer(puzzle: Puzzle, card: str) -> dict[str, Any]:
    return {
        "card": card,
        "right": card in puzzle.solutions,
        "solution": puzzle.solution,
        "solutions": puzzle.solutions,
        "values": puzzle.values,
        "line": [{"position": seat, "card": each} for seat, each in puzzle.line],
    }


class PartAccuracySerializer(serializers.Serializer):
    part = serializers.CharField(help_text=f"One of {', '.join(Part)}.")
    accuracy = serializers.IntegerField(source="percent", help_text="Percent.")
    choices = serializers.IntegerField()


class ProgressPeriodSerializer(serializers.Serializer):
    start = serializers.DateField()
    deals = serializers.IntegerField()
    parts = PartAccuracySerializer(many=True)


class MistakeExampleSerializer(serializers.Serializer):
    review = serializers.CharField()
    step = serializers.IntegerField()
    day = serializers.DateField()


class CommonMistakeSerializer(serializers.Serializer):
    theme = serializers.CharField()
    name = serializers.CharField()
    advice = serializers.CharField()
    count = serializers.IntegerField(help_text="Mistakes and slips.")
    examples = MistakeExampleSerializer(many=True)


class ProgressSerializer(serializers.Serializer):
    waiting = serializers.IntegerField(help_text="Deals that are still to be reviewed.")
    deals = serializers.IntegerField(help_text="The latest ones, which give `parts` and `mistakes`.")
    parts = PartAccuracySerializer(many=True)
    span = serializers.CharField(help_text="Of a period: day, week or month.")
    periods = ProgressPeriodSerializer(many=True, help_text="Those with deals, the oldest first.")
    mistakes = CommonMistakeSerializer(many=True, help_text="The commonest first.")
    practice = serializers.CharField(allow_null=True, help_text="The `theme` of the puzzles to match.")
    puzzle_rating = serializers.IntegerField()
