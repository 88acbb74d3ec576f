"""What every saved deal reads, as statements that are built once. See `core.prepared`."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from core.prepared import field_names, from_row, prepared, prepared_objects
from scoring.models import Change, Deal, Seat, Sheet
from scoring.state import StoredDeal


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


def seats_of(sheet: Sheet) -> list[Seat]:
    """With their players. Substitutes are rare, and cheaper to fetch when there is one."""
    seats = _seats(sheet.pk)
    for seat in seats:
        seat.sheet = sheet
    return seats


def deals_of(sheet: Sheet) -> list[StoredDeal]:
    return [StoredDeal(*row) for row in _deals(sheet.pk)]


def change_by_key(sheet: Sheet, key: str) -> Change | None:
    return next((from_row(Change, row) for row in _by_key(sheet.pk, key)), None)


def last_revision(sheet: Sheet, number: int) -> int:
    """A deal that was taken back has used up revisions, which a stale phone may still hold."""
    return max((revision or 0 for [revision] in _revisions(sheet.pk, number)), default=0)
