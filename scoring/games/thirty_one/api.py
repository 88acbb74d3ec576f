"""What the API takes and gives for 31."""

from typing import Any, get_args

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from core.api.bodies import Body, optional_number
from engine.thirty_one import rules as thirty_one
from engine.thirty_one.tally import POSITIONS
from scoring.api.requests import MOST_SEATS, OPTIONAL, SeatSerializer, figure_field, flag_field, seats_field
from scoring.games.thirty_one.state import ThirtyOneState
from scoring.limits import FIGURE, KNOCK_MINIMUM, LIVES

_CARDS = {"type": "array", "maxItems": 10, "items": {"type": "string", "maxLength": 3}}


@extend_schema_field({"oneOf": [{"type": "number"}, _CARDS]})
class HandField(serializers.Field):
    def to_internal_value(self, data: Any) -> float | list[str]:
        if isinstance(data, list) and all(isinstance(card, str) for card in data):
            card = serializers.CharField(max_length=3)
            cards: list[str] = serializers.ListField(child=card, max_length=10).run_validation(data)
            return [card.upper() for card in cards]
        if isinstance(data, int | float) and not isinstance(data, bool) and abs(data) < 1000:
            return data
        raise serializers.ValidationError(
            _("A hand is its value, or three cards such as %(example)s.") % {"example": '["SA", "ST", "H7"]'}
        )


class ThirtyOneFactsSerializer(Body):
    knocker = figure_field("A seat, or null after a 31.")
    hands = serializers.ListField(
        child=HandField(allow_null=True),
        max_length=MOST_SEATS,
        help_text="By seat: a value, three cards, or null for a player who is out.",
        **OPTIONAL,
    )
    lowest = seats_field("Instead of `hands`: every seat that has the lowest hand.")
    thirty_one = seats_field("Instead of `hands`: the seats that showed 31.")
    highest = seats_field("Instead of `hands`, in a game for points: every seat that has the highest hand.")
    fire = figure_field("Schwimmen: the seat that showed three aces. As a hand's value that is 32.")
    left = figure_field("Instead of a deal: the seat of a player who gives up, and is out.")
    drawn = flag_field("The stock ran out.")


class ThirtyOneRulesSerializer(Body):
    preset = serializers.ChoiceField(list(thirty_one.PRESETS), required=False, write_only=True)
    three_of_a_kind = serializers.FloatField(**OPTIONAL, help_text="null, 30 or 30.5.")
    knock_minimum = optional_number(KNOCK_MINIMUM, allow_null=True)
    lives = optional_number(LIVES)
    variant = serializers.ChoiceField(get_args(thirty_one.Variant), required=False)
    counters = serializers.ChoiceField(get_args(thirty_one.Counters), required=False)


class HandPointsSerializer(Body):
    points = serializers.IntegerField(**FIGURE)


class PlaceSerializer(Body):
    place = serializers.IntegerField(**FIGURE, help_text="1 for the last player in.")


class ThirtyOneStandingSerializer(SeatSerializer):
    lives = serializers.IntegerField(help_text="Losses still needed to go out.")
    position = serializers.ChoiceField(POSITIONS)
    points = serializers.IntegerField(help_text="0 unless the game is for points.")


def deal_answer(state: ThirtyOneState, number: int) -> dict[str, Any]:
    showdown, for_points = state.tallies[number].showdown, state.tally.rules.for_points
    name, figures = ("points", showdown.points) if for_points else ("losses", showdown.losses)
    by_seat = [figures.get(seat.number, 0) for seat in state.seats]
    return {"explanation": state.summary(number), "warnings": [], name: by_seat}


def standing_answers(state: ThirtyOneState) -> list[dict[str, Any]]:
    return [
        {"rank": row.rank, "lives": row.lives, "position": row.position, "points": row.points}
        for row in state.standings
    ]
