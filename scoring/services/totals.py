"""The desk's work: a paper list's totals, and confirming what a table or a first typist has entered."""

from django.utils.translation import gettext as _

from clubs.models import User
from core.errors import Conflict, Mismatch, Refused
from scoring.models import Action, Change, Sheet
from scoring.services.journal import (
    Author,
    WriteResult,
    check_nothing_waits,
    check_unsigned,
    check_version,
    write,
    write_step,
)
from scoring.state import SheetState, Totals


def enter_totals(
    sheet: Sheet, *, author: Author, key: str, seats: Totals, version: int | None = None
) -> WriteResult:
    """What the desk enters counts at once, unless the sheet wants it twice. A table's entry waits."""

    def edit(state: SheetState) -> tuple[SheetState, Change]:
        sheet = state.sheet
        check_unsigned(sheet)
        check_version(sheet, version)
        if version is None and (state.deals or sheet.totals is not None):
            message = _("The sheet already has results. To replace them, send its version.")
            raise Conflict("stale_version", "version", message)
        state.check_totals(seats)
        sheet.totals, sheet.pending = seats, sheet.twice
        return state, Change(action=Action.TOTALS, facts={"seats": seats})

    return write(sheet, edit, author=author, key=key, body=[Action.TOTALS, seats, version])


def remove_totals(
    sheet: Sheet, *, author: Author, version: int | None = None, key: str | None = None
) -> WriteResult:
    def edit(state: SheetState) -> tuple[SheetState, Change] | None:
        if state.sheet.totals is None:
            return None
        check_unsigned(state.sheet)
        check_version(state.sheet, version)
        state.sheet.totals = None
        state.sheet.pending = bool(state.deals) and state.sheet.changes.filter(by_table=True).exists()
        return state, Change(action=Action.TOTALS_REMOVED)

    return write_step(sheet, edit, author=author, key=key, body=[Action.TOTALS_REMOVED, version])


def confirm_sheet(
    sheet: Sheet,
    *,
    author: User,
    seats: Totals | None = None,
    force: bool = False,
    version: int | None = None,
    key: str | None = None,
) -> WriteResult:
    """`seats` is a second entry. It must agree with the first or, with `force`, replaces it."""

    def edit(state: SheetState) -> tuple[SheetState, Change] | None:
        sheet = state.sheet
        if not state.finished:
            raise Conflict("not_finished", "sheet", _("This list is not finished yet."))
        if seats is None and sheet.awaits_second_entry:
            raise Refused(
                "second_entry_needed", "seats", _("This list counts once it is entered a second time.")
            )
        differing = _differences(state, seats) if seats else []
        if not sheet.pending and not differing:
            return None
        check_unsigned(sheet)
        check_nothing_waits(sheet)
        check_version(sheet, version)
        if differing and not force:
            raise Mismatch(differing, _("This differs from the first entry."))
        if differing:
            sheet.totals = seats
        sheet.pending = False
        return state, Change(action=Action.CONFIRMED, facts={"seats": state.totals})

    return write_step(sheet, edit, author=author, key=key, body=[Action.CONFIRMED, seats, force, version])


def _differences(state: SheetState, seats: Totals) -> list[str]:
    differing = [
        f"seats.{at}.{name}"
        for at, (first, second) in enumerate(zip(state.sheet.totals or state.totals, seats, strict=False))
        for name in first
        if first[name] != second[name]
    ]
    if differing or len(seats) != len(state.seats):
        state.check_totals(seats)
    return differing
