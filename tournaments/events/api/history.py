"""The desk's history and its undo, correcting a table, and what a correction overturns."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, own
from clubs.models import Role
from core.api.base import Endpoint, takes
from core.api.bodies import Body, id_field, optional_number
from core.api.filters import Filters, among, by_id
from scoring.limits import DEALS
from scoring.models import Sheet
from tournaments.common.api_fields import entries_named, ids_field, one_of
from tournaments.events.selectors.history import steps_of
from tournaments.events.selectors.overturned import overturned
from tournaments.events.selectors.snapshot import ListPlan
from tournaments.events.selectors.standings import Entrant
from tournaments.events.services.corrections import correct_table
from tournaments.events.services.events import accept_stage
from tournaments.events.services.series import accept_round
from tournaments.events.services.undo import undo
from tournaments.events.wording import describe_prizes, describe_step
from tournaments.limits import EVENT_SERIES, MOST_LISTS
from tournaments.models import Event, Step, Table

WORK = "page"


class StepSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    created = serializers.DateTimeField()
    author = serializers.CharField(allow_null=True)
    kind = serializers.CharField(help_text=f"One of: {', '.join(Step.Kind.values)}.")
    text = serializers.SerializerMethodField()
    player = serializers.CharField(source="player_id", allow_null=True)
    other = serializers.CharField(
        source="other_id", allow_null=True, help_text="Of a swap or a substitution."
    )
    undoes = serializers.IntegerField(source="undoes.number", allow_null=True)
    undone_by = serializers.IntegerField(source="undone_by.number", allow_null=True)

    def get_text(self, step: Step) -> str:
        return describe_step(step)


class TableListSerializer(Body):
    sheet = serializers.CharField(read_only=True)
    deals = optional_number(DEALS, "Its length. None in a game for lives.", allow_null=True)
    players = serializers.ListField(child=id_field(), max_length=50, help_text="By seat.")


class TableListsSerializer(Body):
    version = serializers.IntegerField(required=False, help_text="The event's. If sent, it must be current.")
    lists = serializers.ListField(child=TableListSerializer(), min_length=1, max_length=MOST_LISTS)
    not_replaced = ids_field(
        required=False, write_only=True, help_text="Players who had no substitute after all."
    )


class OverturnSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="`round`, `stage` or `prizes`.")
    text = serializers.CharField()
    series = serializers.IntegerField(allow_null=True, help_text="The knock-out's round.")
    stage = serializers.CharField(allow_null=True, help_text="The event that is the next stage.")
    gained = ids_field(help_text="Players who are now due a place, or a larger prize.")
    lost = ids_field()


class OverturnedSerializer(serializers.Serializer):
    overturned = OverturnSerializer(many=True)


class LeaveAsItIsSerializer(Body):
    series = optional_number(EVENT_SERIES)
    stage = id_field(required=False)


class History(Endpoint):
    serializer_class = StepSerializer
    filters = Filters.by(player=by_id(), kind=among(Step.Kind.choices))

    def get(self, request: Request, pk: str) -> Response:
        """What the desk has done to seats and players, the latest first."""
        return self.page(steps_of(fetch(Event, pk, self.user, Role.SCOREKEEPER)))


class Undo(Endpoint):
    serializer_class = StepSerializer

    def post(self, request: Request, pk: str, number: int) -> Response:
        """Takes a step back, and gives the step that did so. Sending it again changes nothing."""
        event = fetch(Event, pk, self.user, Role.SCOREKEEPER)
        return self.answer(undo(event, number, author=self.user))


class TableLists(Endpoint):
    serializer_class = TableListsSerializer

    def get(self, request: Request, pk: str) -> Response:
        """All the lists of the table that this sheet belongs to."""
        return Response(_lists(self._table(pk)))

    @takes(TableListsSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Says what the table's lists really were. Deals and totals stay with their players."""
        table, body = self._table(pk), self.read()

        def numbers(ids: list[str], field: str) -> list[int]:
            return [each.number for each in entries_named(table.series.event, ids, field)]

        plans = [
            ListPlan(length=each.get("deals"), players=numbers(each["players"], "lists"))
            for each in body["lists"]
        ]
        not_replaced = numbers(body.get("not_replaced", []), "not_replaced")
        correct_table(table, plans, author=self.user, not_replaced=not_replaced, version=body.get("version"))
        return Response(_lists(table))

    def _table(self, pk: str) -> Table:
        return get_object_or_404(Table, sheet=fetch(Sheet, pk, self.user, Role.SCOREKEEPER))


class Overturned(Endpoint):
    serializer_class = OverturnedSerializer

    def get(self, request: Request, pk: str) -> Response:
        """What the results no longer bear out: a seat in a knock-out, a place in the next stage, a prize."""
        found, answer = overturned(fetch(Event, pk, self.user, Role.SCOREKEEPER)), []
        for each in found.rounds:
            answer.append(_overturn("round", str(each), each.gained, each.lost, series=each.series.number))
        for stage in found.stages:
            answer.append(_overturn("stage", str(stage), stage.gained, stage.lost, stage=stage.link.stage_id))
        if changed := found.money and found.money.changed:
            gained = [each.entrant for each in changed if each.prize > (each.prize_was or 0)]
            lost = [each.entrant for each in changed if each.prize < (each.prize_was or 0)]
            answer.append(_overturn("prizes", describe_prizes(changed), gained, lost))
        return Response({"overturned": answer})

    @takes(LeaveAsItIsSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Leaves a knock-out's `series` or the next `stage` as it is. To accept prizes, finish again."""
        event, body = fetch(Event, pk, self.user, Role.SCOREKEEPER), self.read()
        if one_of(body, "series", "stage") == "series":
            accept_round(get_object_or_404(event.series.all(), number=body["series"]), author=self.user)
        else:
            [stage] = own(event.club.events.all(), [body["stage"]], "stage")
            accept_stage(get_object_or_404(event.next_stages.all(), stage=stage), author=self.user)
        return self.get(request, pk)


def _lists(table: Table) -> dict[str, Any]:
    parts = table.series.tables.filter(number=table.number).prefetch_related("sheet__seats")
    lists = [
        {"sheet": each.pk, "deals": each.length, "players": [seat.player_id for seat in each.seats.all()]}
        for each in (part.sheet for part in parts)
    ]
    return {"version": table.series.event.version, "lists": lists}


def _overturn(
    kind: str, text: str, gained: list[Entrant], lost: list[Entrant], **where: object
) -> dict[str, Any]:
    players = {"gained": [each.player for each in gained], "lost": [each.player for each in lost]}
    return {"kind": kind, "text": text, "series": None, "stage": None, **where, **players}
