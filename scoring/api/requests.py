"""The shapes of request bodies. What their values may be is the engine's business."""

from typing import Any

from rest_framework import serializers

from core.api.bodies import Body, flag, id_field, key_field, optional_number, optional_text
from engine.thirty_one import rules as thirty_one
from scoring.limits import DEALS, FIGURE, STAKE
from scoring.models import CURRENCY_SIGNS, NOTE_LENGTH, Facts
from scoring.seat_order import SEATING_LENGTH

OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}
KITTY = "Whether everyone pays the kitty for the points that they are behind the best."
MOST_SEATS = thirty_one.SEATS[-1]


def flag_field(help_text: str = "") -> serializers.BooleanField:
    return flag(help_text, allow_null=True)


def figure_field(help_text: str = "") -> serializers.IntegerField:
    return optional_number(FIGURE, help_text, allow_null=True)


def seats_field(help_text: str) -> serializers.ListField:
    child = serializers.IntegerField(**FIGURE)
    return serializers.ListField(child=child, max_length=MOST_SEATS, **OPTIONAL, help_text=help_text)


def without_nulls(body: dict[str, Any]) -> Facts:
    return {name: value for name, value in body.items() if value is not None}


def seating_field() -> serializers.CharField:
    help_text = "The sheet's, when the seats were named. The deal then follows a corrected seat order."
    return serializers.CharField(max_length=SEATING_LENGTH, allow_blank=True, default="", help_text=help_text)


class NumberedSerializer(Body):
    number = serializers.IntegerField(min_value=1, max_value=FIGURE["max_value"])
    key = key_field(required=True)


class NewDealSerializer(NumberedSerializer):
    seating = seating_field()


class CorrectionSerializer(Body):
    revision = serializers.IntegerField(**FIGURE, help_text="The one that the client saw.")
    key = key_field(required=True)
    number = serializers.IntegerField(required=False, help_text="If sent, it must be the one in the path.")
    reason = optional_text(NOTE_LENGTH, default="")
    force = flag("Save although later deals no longer fit.", default=False)


class DealPreviewSerializer(Body):
    number = optional_number(DEALS, "By default, the next deal.")


class UndoSerializer(NumberedSerializer):
    revision = serializers.IntegerField(**FIGURE)


class VersionSerializer(Body):
    key = key_field(required=False)
    version = serializers.IntegerField(**OPTIONAL, help_text="If sent, it must be the sheet's current one.")


class AmendmentSerializer(VersionSerializer):
    played_on = serializers.DateField(required=False)
    deals = optional_number(DEALS, "The length. Null for an open end.", source="length", allow_null=True)
    players = serializers.ListField(
        child=id_field(), max_length=MOST_SEATS, required=False, help_text="The sheet's own, from seat 1."
    )
    force = flag("The date is meant, however far off it is.", default=False)
    stake = serializers.DecimalField(
        5, 2, **STAKE, coerce_to_string=False, required=False, help_text="Skat: cents a point."
    )
    currency = serializers.ChoiceField(list(CURRENCY_SIGNS), required=False)
    kitty = flag(KITTY)

    def validate_stake(self, stake: Any) -> float:
        return float(stake)


class SignatureSerializer(VersionSerializer):
    signed_by = serializers.CharField(
        max_length=NOTE_LENGTH, required=False, help_text="Default: the caller."
    )


class ReopeningSerializer(VersionSerializer):
    reason = optional_text(NOTE_LENGTH)


class SeatSerializer(serializers.Serializer):
    seat = serializers.IntegerField()
    player = serializers.CharField()
    name = serializers.CharField()
    substitute = serializers.CharField(allow_null=True, help_text="The player who took over the seat.")
    substitute_from = serializers.IntegerField(allow_null=True, help_text="The substitute's first deal.")
    rank = serializers.IntegerField()
