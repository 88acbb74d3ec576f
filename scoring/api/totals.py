"""The shapes of a paper list's totals."""

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from core.api.bodies import either, flag, key_field, nested
from scoring.api.requests import MOST_SEATS, VersionSerializer
from scoring.games import CARD_GAMES, rules_of
from scoring.models import Sheet
from scoring.state import Totals

_SHAPES = [shape for game in CARD_GAMES.values() for shape in game.totals_serializers]


@extend_schema_field(either("SeatTotals", *_SHAPES))
class SeatTotalsField(serializers.JSONField):
    """A seat's totals, which `read_seats` validates once the game is known."""


class TotalsSerializer(VersionSerializer):
    key = key_field(required=True)
    seats = serializers.ListField(child=SeatTotalsField(), max_length=MOST_SEATS)


class ConfirmationSerializer(VersionSerializer):
    seats = serializers.ListField(
        child=SeatTotalsField(),
        min_length=1,
        max_length=MOST_SEATS,
        required=False,
        help_text="A second entry.",
    )
    force = flag("Where the two differ, the second entry is right.", default=False)


def read_seats(sheet: Sheet, seats: list[object]) -> Totals:
    shape = CARD_GAMES[sheet.game].totals_serializer(rules_of(sheet))
    return list(nested("seats", serializers.ListField(child=shape()), seats))
