"""What the API says of deals and sheets: each shape for the schema, and the function that fills it."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from clubs.models import User
from core.api.bodies import either, numbers_field, texts_field
from scoring.api.requests import KITTY
from scoring.games import CARD_GAMES
from scoring.models import Action, CardGame, Sheet
from scoring.seat_order import seating
from scoring.services.journal import Author
from scoring.signals import consequences
from scoring.state import SheetState, as_sent


class DealSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    revision = serializers.IntegerField()
    facts = serializers.DictField(help_text="As they were sent.")
    counted = serializers.BooleanField(help_text="False behind a conflict, and once taken back.")
    explanation = serializers.CharField()
    warnings = texts_field()
    score = serializers.IntegerField(required=False, help_text="Skat.")
    won = serializers.BooleanField(required=False, help_text="Skat.")
    overbid = serializers.BooleanField(required=False, help_text="Skat.")
    losses = numbers_field(required=False, help_text="31: the lives lost, by seat.")
    points = numbers_field(required=False, help_text="31 for points: those earned, by seat.")


def deal_answer(state: SheetState, number: int) -> dict[str, Any]:
    deal = state.deals[number - 1]
    if number > state.counted:
        return uncounted_answer(state, *deal)
    answer = {"number": number, "revision": deal.revision, "facts": as_sent(deal.facts), "counted": True}
    return answer | CARD_GAMES[state.sheet.game].deal_answer(state, number)


def uncounted_answer(state: SheetState, number: int, revision: int, facts: dict[str, Any]) -> dict[str, Any]:
    answer = {"number": number, "revision": revision, "facts": as_sent(facts), "counted": False}
    return answer | {"explanation": state.as_entered(number, facts), "warnings": []}


def standings_answer(state: SheetState) -> list[dict[str, Any]]:
    rows = CARD_GAMES[state.sheet.game].standing_answers(state)
    return [
        {"seat": seat.number, "player": str(seat.player_id), "name": str(seat), **row}
        | {"substitute": seat.substitute_id, "substitute_from": seat.substitute_from}
        for seat, row in zip(state.seats, rows, strict=True)
    ]


@extend_schema_field(either("Rules", *(game.rules_serializer for game in CARD_GAMES.values())))
class RulesField(serializers.JSONField):
    pass


@extend_schema_field(either("Standing", *(game.standing_serializer for game in CARD_GAMES.values())))
class StandingField(serializers.JSONField):
    pass


class SheetHeadSerializer(serializers.Serializer):
    id = serializers.CharField()
    club = serializers.CharField(source="club_id", allow_null=True)
    game = serializers.ChoiceField(CardGame.choices)
    played_on = serializers.DateField()
    length = serializers.IntegerField(
        allow_null=True, help_text="In deals. Null: an open end, or the game decides."
    )
    rules = RulesField()
    version = serializers.IntegerField()
    finished = serializers.BooleanField()
    pending = serializers.BooleanField(help_text="It has entries that the desk has yet to confirm.")
    waiting = serializers.SerializerMethodField(help_text="How many deals wait to be lined up.")
    closed = serializers.BooleanField()
    signed = serializers.BooleanField()
    signed_by = serializers.CharField(allow_blank=True)
    currency = serializers.CharField(help_text="Of the `cents` in the standings.")
    kitty = serializers.BooleanField(help_text=KITTY)
    expires_on = serializers.DateField(
        allow_null=True, help_text="When a list without an account is deleted."
    )

    def get_waiting(self, sheet: Sheet) -> int:
        return len(sheet.waiting)


class NextDealSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    dealer = serializers.IntegerField()
    playing = numbers_field(help_text="The seats that take part.")
    bock = serializers.BooleanField(help_text="Whether a Bock round doubles it.")


class ConflictSerializer(serializers.Serializer):
    number = serializers.IntegerField(help_text="The first deal that no longer fits.")
    message = serializers.CharField()


class SheetSerializer(SheetHeadSerializer):
    deals = DealSerializer(many=True)
    standings = serializers.ListField(child=StandingField(), help_text="In seat order.")
    seating = serializers.CharField(help_text="Changes with the seats or their order. Send it with a deal.")
    next_deal = NextDealSerializer(allow_null=True)
    conflict = ConflictSerializer(allow_null=True)
    warnings = texts_field(help_text="About a paper list's totals, or about a date or length just set.")


def sheet_answer(state: SheetState) -> dict[str, Any]:
    next_deal = {
        "number": state.next_number,
        "dealer": state.tally.dealer,
        "playing": state.tally.playing,
        "bock": state.is_bock_due(state.counted + 1),
    }
    return {
        **SheetHeadSerializer(state.sheet).data,
        "deals": [deal_answer(state, deal.number) for deal in state.deals],
        "standings": standings_answer(state),
        "seating": seating(state.seats),
        "next_deal": next_deal if state.next_number else None,
        "conflict": {"number": state.counted + 1, "message": state.conflict_text} if state.conflict else None,
        "warnings": state.totals_warnings,
    }


class OverturnsSerializer(serializers.Serializer):
    overturns = texts_field(help_text="Such as a qualifier or a paid prize. Empty for a table's code.")


class CorrectedDealSerializer(OverturnsSerializer, DealSerializer):
    pass


class CorrectedSheetSerializer(OverturnsSerializer, SheetSerializer):
    pass


def overturns(state: SheetState, author: Author) -> dict[str, list[str]]:
    return {"overturns": consequences(state.sheet) if isinstance(author, User) else []}


def corrected_answer(state: SheetState, author: Author) -> dict[str, Any]:
    return sheet_answer(state) | overturns(state, author)


class ChangeSerializer(serializers.Serializer):
    action = serializers.ChoiceField(Action.choices)
    number = serializers.IntegerField(allow_null=True)
    revision = serializers.IntegerField(allow_null=True)
    facts = serializers.DictField()
    score = serializers.IntegerField(allow_null=True)
    note = serializers.CharField(allow_blank=True, help_text="The reason given, or who signed.")
    author = serializers.CharField(allow_null=True)
    by_table = serializers.BooleanField(help_text="Made with the table's code.")
    at = serializers.DateTimeField()


class ResultSerializer(serializers.Serializer):
    text = serializers.CharField()


class WatchLinkSerializer(serializers.Serializer):
    code = serializers.CharField(
        allow_null=True, help_text="For `GET watch/{code}`. Null while the link is off."
    )
    url = serializers.CharField(
        allow_null=True, help_text="Shows this one sheet, live, to anyone who has it."
    )


class TableCodeSerializer(serializers.Serializer):
    code = serializers.CharField(allow_null=True, help_text="Works as a Bearer token for this sheet alone.")
    url = serializers.CharField(allow_null=True, help_text="What the QR code holds.")
