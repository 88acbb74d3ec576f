"""Seating, and changes to it."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, own
from clubs.models import Role
from core.api.base import Endpoint, creates, takes
from core.api.bodies import Body, Keyed, flag, id_field, optional_number
from core.api.filters import Filters, among
from core.errors import Refused
from scoring.api.base import TableEndpoint
from scoring.limits import DEALS, DEALS_PLAYED
from scoring.models import Sheet
from scoring.services.journal import TableCodeAuthor
from tournaments import limits
from tournaments.common.api_fields import entries_named, ids_field
from tournaments.events.api.serializers import SeriesHeadSerializer
from tournaments.events.selectors.series import TABLE_STATES, TableView, hall_of
from tournaments.events.selectors.standings import standings_of
from tournaments.events.services import moves, series
from tournaments.events.services.substitutes import substitute
from tournaments.models import DrawRecord, Event, Series, Table

WORK = "page"


class SeatsSerializer(Body):
    number = optional_number(limits.ENTRIES, "By default, its place in the list.")
    players = ids_field(help_text="By seat.")


def _tables_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=SeatsSerializer(), min_length=1, max_length=limits.MOST_ENTRIES // 2, **options
    )


class NewSeriesSerializer(Keyed):
    seating = serializers.ChoiceField(Series.Seating.choices)
    seed = optional_number(limits.SEED, allow_null=True)
    tables = _tables_field(required=False, help_text="For seating by `hand`.")
    force = flag(
        "Seat although lists are open, the season is finished, or a knock-out's results say otherwise."
    )
    number = optional_number(limits.EVENT_SERIES, "If sent, it must be the next.")


class ArrangementSerializer(Body):
    version = serializers.IntegerField(required=False, help_text="If sent, it must be the current one.")
    tables = _tables_field()
    force = flag("In a knock-out: seat one who is out, or leave out one who goes on.")


class LeavingSerializer(Body):
    player = id_field()
    after_deal = optional_number(
        DEALS_PLAYED, "Deals played at the table so far. By default, those entered.", allow_null=True
    )


class JoiningSerializer(LeavingSerializer):
    table = optional_number(limits.ENTRIES, "By default, one that is short.", allow_null=True)


class SwapSerializer(Body):
    players = serializers.ListField(child=id_field(), min_length=2, max_length=2)


class SubstitutionSerializer(Body):
    player = id_field()
    substitute = id_field(help_text="Any player of the club who has no seat in this series.")
    from_deal = serializers.IntegerField(**DEALS)
    stays = flag("Plays the later series too, in the player's place. True by default.")
    own_result = flag("Those series count for the substitute. By default, they count for the player.")


class TableSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    sheet = serializers.CharField()
    players = ids_field(help_text="By seat.")
    state = serializers.ChoiceField(TABLE_STATES)
    deals = serializers.IntegerField(help_text="Entered so far.")
    length = serializers.IntegerField(allow_null=True)


class FindingsSerializer(serializers.Serializer):
    team_mates = serializers.ListField(child=ids_field())
    club_mates = serializers.ListField(child=ids_field())
    repeats = serializers.ListField(child=ids_field())


class PlaceOfSheetSerializer(serializers.Serializer):
    event = serializers.CharField()
    series = serializers.IntegerField()
    number = serializers.IntegerField()
    next_sheet = serializers.CharField(allow_null=True, help_text="The list that the table goes on with.")
    next_code = serializers.CharField(allow_null=True, help_text="Its table code.")


class SeriesSerializer(SeriesHeadSerializer):
    version = serializers.IntegerField(help_text="The event's.")
    tables = TableSerializer(many=True)
    earlier_lists = TableSerializer(
        many=True, help_text="Of tables that went on after somebody joined or left."
    )
    waiting = ids_field(help_text="Players without a seat.")
    unavoidable = FindingsSerializer(help_text="Pairs who share a table although they should not.")

    def to_representation(self, seated: Series) -> dict[str, Any]:
        seated.refresh_from_db(fields=["changed", "exceptions"])
        standings = standings_of(seated.event)
        hall = hall_of(seated, standings)
        findings = hall.findings._asdict()
        return {
            **SeriesHeadSerializer(seated).data,
            "version": seated.event.version,
            "tables": [table_answer(each) for each in hall.current],
            "earlier_lists": [table_answer(each) for each in hall.tables if each.table.sequel_id],
            "waiting": [each.player for each in hall.waiting],
            "unavoidable": {kind: list(map(standings.player_ids, pairs)) for kind, pairs in findings.items()},
        }


class AllSeries(Endpoint):
    serializer_class = SeriesHeadSerializer
    filters = Filters.by(seating=among(Series.Seating.choices))

    def get(self, request: Request, pk: str) -> Response:
        """The series that are seated, without their tables."""
        return self.page(fetch(Event, pk, self.user).series.all())

    @creates(NewSeriesSerializer, gives=SeriesSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Seats the next series."""
        event, body = fetch(Event, pk, self.user, Role.SCOREKEEPER), self.read()
        if "tables" in body:
            if body["seating"] != Series.Seating.HAND:
                raise Refused("invalid", "tables", _("Tables are named only when seating by hand."))
            body["tables"] = _by_table(event, body["tables"])
        return self.create(Series, lambda: series.seat_series(event, author=self.user, **body))


class SeriesEndpoint(Endpoint):
    serializer_class = SeriesSerializer

    def series(self, pk: str, number: int, need: Role = Role.SCOREKEEPER) -> Series:
        return get_object_or_404(fetch(Event, pk, self.user, need).series.all(), number=number)


class OneSeries(SeriesEndpoint):
    def get(self, request: Request, pk: str, number: int) -> Response:
        """With each table's progress."""
        return self.answer(self.series(pk, number, Role.MEMBER))

    @takes(ArrangementSerializer)
    def put(self, request: Request, pk: str, number: int) -> Response:
        """Sets the whole seating by hand. Tables that have begun must stay as they are."""
        seated, body = self.series(pk, number), self.read()
        moves.rearrange(seated, _by_table(seated.event, body.pop("tables")), author=self.user, **body)
        return self.answer(seated)

    def delete(self, request: Request, pk: str, number: int) -> None:
        """Takes back the last series, if it has no results."""
        series.withdraw_series(self.series(pk, number), author=self.user)


class Draw(SeriesEndpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: str, number: int) -> Response:
        """The file from which `stammtisch draw` reproduces the seating."""
        return Response(get_object_or_404(DrawRecord, series=self.series(pk, number, Role.MEMBER)).as_file())


class Clock(SeriesEndpoint):
    def put(self, request: Request, pk: str, number: int) -> Response:
        """Starts the series clock, unless it is running."""
        series.set_clock(seated := self.series(pk, number), running=True)
        return self.answer(seated)

    def delete(self, request: Request, pk: str, number: int) -> None:
        """Turns the clock off."""
        series.set_clock(self.series(pk, number), running=False)


class Join(SeriesEndpoint):
    @takes(JoiningSerializer)
    def post(self, request: Request, pk: str, number: int) -> Response:
        """Seats a latecomer who has checked in. A table that has begun finishes its round first."""
        seated, body = self.series(pk, number), self.read()
        [entry] = entries_named(seated.event, [body.pop("player")], "player")
        moves.join(seated, entry, author=self.user, **body)
        return self.answer(seated)


class Leave(SeriesEndpoint):
    @takes(LeavingSerializer)
    def post(self, request: Request, pk: str, number: int) -> Response:
        """Takes a player off a table that plays on. What was played stays."""
        seated, body = self.series(pk, number), self.read()
        [entry] = entries_named(seated.event, [body.pop("player")], "player")
        moves.leave_table(seated, entry, author=self.user, **body)
        return self.answer(seated)


class Swap(SeriesEndpoint):
    @takes(SwapSerializer)
    def post(self, request: Request, pk: str, number: int) -> Response:
        """Two players change seats, before their tables have begun."""
        seated = self.series(pk, number)
        one, other = entries_named(seated.event, self.read()["players"], "players")
        moves.swap(seated, one, other, author=self.user)
        return self.answer(seated)


class Substitute(SeriesEndpoint):
    @takes(SubstitutionSerializer)
    def post(self, request: Request, pk: str, number: int) -> Response:
        """Somebody takes over a seat, whose points stay with it."""
        seated, body = self.series(pk, number), self.read()
        [entry] = entries_named(seated.event, [body.pop("player")], "player")
        [player] = own(seated.event.club.players.all(), [body.pop("substitute")], "substitute")
        substitute(seated, entry, player, author=self.user, **body)
        return self.answer(seated)


class SheetTable(TableEndpoint):
    serializer_class = PlaceOfSheetSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The table that a sheet belongs to. Its code may ask too."""
        sheet, author = self.writable_sheet(pk)
        table = get_object_or_404(Table, sheet=sheet)
        # A captain writes as the table does, but a table's code would outlive his link.
        is_captain = isinstance(author, TableCodeAuthor) and request.auth != sheet
        sequel = table.sequel.sheet if table.sequel else None
        place = {"event": table.series.event_id, "series": table.series.number, "number": table.number}
        code = sequel.table_code if sequel and not is_captain else None
        return Response(place | {"next_sheet": sequel and sequel.pk, "next_code": code})

    def delete(self, request: Request, pk: str) -> None:
        """Takes a list on which nothing is played out of its series."""
        table = get_object_or_404(Table, sheet=fetch(Sheet, pk, self.user, Role.SCOREKEEPER))
        moves.drop_list(table, author=self.user)


def _by_table(event: Event, tables: list[dict[str, Any]]) -> series.ByTable:
    entries = iter(entries_named(event, [pk for table in tables for pk in table["players"]], "tables"))
    by_table = {
        each.get("number", at): [next(entries).number for _pk in each["players"]]
        for at, each in enumerate(tables, 1)
    }
    if len(by_table) < len(tables):
        raise Refused("invalid", "tables", _("Two tables have the same number."))
    return by_table


def table_answer(view: TableView) -> dict[str, Any]:
    table, players = view.table, [each.player for each in view.players]
    progress = {"state": view.state, "deals": view.deals, "length": table.sheet.length}
    return {"number": table.number, "sheet": table.sheet_id, "players": players, **progress}
