"""Reading sheets. What every saved deal reads is a statement that is built once: see `core.prepared`."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any
from uuid import UUID

from django.db.models import Prefetch, Q, QuerySet

from clubs.models import Player
from core.prepared import field_names, from_row, prepared, prepared_objects
from scoring.games import CARD_GAMES
from scoring.models import Change, Deal, Seat, Sheet
from scoring.state import SheetState, StoredDeal

_SHEETS_AT_ONCE = 200


def with_results(sheets: QuerySet[Sheet]) -> QuerySet[Sheet]:
    """Fetches the seats and their players as well."""
    return sheets.prefetch_related(Prefetch("seats", Seat.objects.select_related("player", "substitute")))


def sheets_with(player: Player) -> QuerySet[Sheet]:
    seats = Seat.objects.filter(Q(player=player) | Q(substitute=player))
    return Sheet.objects.filter(pk__in=seats.values("sheet"))


def replay(sheet: Sheet, seats: list[Seat], deals: list[StoredDeal]) -> SheetState:
    """Runs these deals through the engine. Nothing has to be saved for that."""
    return CARD_GAMES[sheet.game].state(sheet, seats, deals)


def load(sheet: Sheet, *, untouched: bool = False) -> SheetState:
    """Replays the stored deals. An `untouched` sheet is known to have none, which saves a query."""
    seats = _seats(sheet.pk)  # without substitutes, who are rare and cheaper to fetch when there is one
    for seat in seats:
        seat.sheet = sheet
    return replay(sheet, seats, [] if untouched else deals_of(sheet))


def load_many(sheets: QuerySet[Sheet]) -> Iterator[SheetState]:
    """Replays the sheets in the queryset's order, with three queries for every few hundred."""
    ids = iter(sheets.values_list("pk", flat=True))
    while batch := list(islice(ids, _SHEETS_AT_ONCE)):
        found, deals = with_results(sheets).in_bulk(batch), defaultdict(list)
        for pk, *deal in Deal.objects.filter(sheet__in=batch).values_list("sheet", *StoredDeal._fields):
            deals[pk].append(StoredDeal(*deal))
        for sheet in filter(None, map(found.get, batch)):
            yield replay(sheet, list(sheet.seats.all()), deals[sheet.pk])


def _sheets(**lookup: object) -> QuerySet[Sheet, Any]:
    return Sheet.objects.filter(**lookup).order_by().values_list(*field_names(Sheet))


_by_id = prepared(lambda pk: _sheets(pk=pk))
_by_code = prepared(lambda code: _sheets(table_code=code))
_locked = prepared(lambda pk: _sheets(pk=pk).select_for_update(no_key=True))
_seats = prepared_objects(Seat, "sheet", "player")
_deals = prepared(lambda pk: Deal.objects.filter(sheet=pk).values_list(*StoredDeal._fields))
_by_key = prepared(
    lambda pk, key: Change.objects.filter(sheet=pk).filter(key=key).values_list(*field_names(Change))
)
_revisions = prepared(
    lambda pk, number: Change.objects.filter(sheet=pk).filter(number=number).values_list("revision")
)


def sheet_by_id(pk: UUID, *, lock: bool = False) -> Sheet | None:
    return next((from_row(Sheet, row) for row in (_locked if lock else _by_id)(pk)), None)


def sheet_by_code(code: str) -> Sheet | None:
    return next((from_row(Sheet, row) for row in _by_code(code)), None)


def deals_of(sheet: Sheet) -> list[StoredDeal]:
    return [StoredDeal(*row) for row in _deals(sheet.pk)]


def change_by_key(sheet: Sheet, key: str) -> Change | None:
    return next((from_row(Change, row) for row in _by_key(sheet.pk, key)), None)


def last_revision(sheet: Sheet, number: int) -> int:
    """A deal that was taken back has used up revisions, which a stale phone may still hold."""
    return max((revision or 0 for [revision] in _revisions(sheet.pk, number)), default=0)
