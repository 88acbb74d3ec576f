"""Deals that differ from the list: handing them in, and saying how all were played."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.base import creates, takes
from core.api.bodies import Body, either, flag, key_field, texts_field
from core.secrets import digest
from scoring.api import requests
from scoring.api.answers import CorrectedSheetSerializer, StandingField, standings_answer
from scoring.api.base import TableEndpoint, with_facts
from scoring.api.requests import without_nulls
from scoring.games import GameTable
from scoring.limits import DEALS
from scoring.lineup.draft import Draft
from scoring.models import MOST_DEALS, MOST_LOOSE_DEALS
from scoring.selectors import load
from scoring.services import lineup
from scoring.state import UnlistedDeal, as_sent

WORK = "save"


class WaitingDealSerializer(Body):
    number = serializers.IntegerField(**DEALS)


class HandInSerializer(Body):
    key = key_field(required=True)
    seating = requests.seating_field()


def _hand_in_serializer(deal: type[Body]) -> type[Body]:
    deals = serializers.ListField(child=deal(), min_length=1, max_length=MOST_LOOSE_DEALS)
    return type(deal.__name__.replace("Deal", "Deals"), (HandInSerializer,), {"deals": deals})


_WAITING = with_facts("Waiting{}DealSerializer", WaitingDealSerializer)
_HAND_IN = GameTable({game: _hand_in_serializer(deal) for game, deal in _WAITING.items()})


class SeenVersionSerializer(Body):
    key = key_field(required=True)
    version = serializers.IntegerField(help_text="The sheet's current one.")


class DealOrderSerializer(SeenVersionSerializer):
    order = serializers.ListField(
        child=serializers.CharField(max_length=8),
        max_length=MOST_DEALS,
        help_text="The ids of the deals that were played, in their order. The others are set aside.",
    )
    force = flag("Save although later deals no longer fit.", default=False)


class ProposedDealSerializer(serializers.Serializer):
    id = serializers.CharField(help_text="Holds for this `version`.")
    origin = serializers.ChoiceField(["list", "waiting", "set_aside"])
    entered_as = serializers.IntegerField(help_text="The number that it has or had.")
    number = serializers.IntegerField(allow_null=True, help_text="The number that it would get.")
    facts = serializers.DictField()
    explanation = serializers.CharField()
    same_as = serializers.CharField(allow_null=True, help_text="It seems to be a second account of that one.")
    rival_of = serializers.CharField(allow_null=True, help_text="It seems to be another version of that one.")


class ProposalProblemSerializer(serializers.Serializer):
    code = serializers.CharField()
    message = serializers.CharField()


class ProposalSerializer(serializers.Serializer):
    version = serializers.IntegerField()
    order = texts_field()
    deals = ProposedDealSerializer(many=True)
    standings = serializers.ListField(child=StandingField(), help_text="As they would be.")
    problem = ProposalProblemSerializer(allow_null=True, help_text="What confirming this order would answer.")


def _answer(draft: Draft) -> dict[str, Any]:
    after, problem = draft.after, draft.problem
    rows = [
        {"id": row.id, "origin": row.origin, "entered_as": row.number, "number": draft.numbers.get(row.id)}
        | {"facts": as_sent(row.facts), "same_as": row.same_as, "rival_of": row.rival_of}
        | {"explanation": draft.wording(row)}
        for row in draft.rows
    ]
    return {
        "version": after.sheet.version,
        "order": draft.order,
        "deals": rows,
        "standings": standings_answer(after),
        "problem": problem and {"code": problem.code, "message": problem.message},
    }


class Waiting(TableEndpoint):
    @creates(either("WaitingDeals", *_HAND_IN.values()), gives=ProposalSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Hands in deals that differ from the list. They count once they are lined up."""
        sheet, author = self.writable_sheet(pk)
        body = self.read(_HAND_IN[sheet.game])
        source = digest(body["key"])[:32]
        deals = [
            UnlistedDeal(
                number=deal.pop("number"), facts=without_nulls(deal), key=f"{source}-{at}", source=source
            )
            for at, deal in enumerate(body["deals"])
        ]
        written = lineup.hand_in(sheet, author=author, key=body["key"], deals=deals, seating=body["seating"])
        return Response(_answer(Draft.proposed(written.state)), 201 if written.is_new else 200)


class LineUp(TableEndpoint):
    serializer_class = ProposalSerializer

    @extend_schema(
        parameters=[OpenApiParameter("order", str, description="Ids with commas, to try another order.")]
    )
    def get(self, request: Request, pk: str) -> Response:
        """The list, the deals that wait and those set aside, in the likeliest order of play."""
        state, order = load(self.writable_sheet(pk)[0]), request.query_params.get("order")
        draft = Draft.proposed(state) if order is None else Draft.of(state, order.replace(",", " ").split())
        return Response(_answer(draft))

    @takes(DealOrderSerializer, gives=CorrectedSheetSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Makes these deals the list, all at once."""
        return self.correct(pk, lineup.line_up)


class UndoLineUp(TableEndpoint):
    @takes(SeenVersionSerializer, gives=CorrectedSheetSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Puts the list back as it was. What waited waits again, and so do the deals entered since."""
        return self.correct(pk, lineup.undo_line_up)
