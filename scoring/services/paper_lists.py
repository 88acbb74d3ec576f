"""Giving a sheet all the deals of a paper list at once, and taking that back."""

from collections.abc import Sequence
from typing import TypedDict

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.access import has_role
from clubs.models import Role
from core.errors import Conflict
from scoring.models import Action, Change, Facts, Sheet
from scoring.services.deals import rewrite_deals
from scoring.services.journal import Author, TableCodeAuthor, check_nothing_waits, check_unsigned, write
from scoring.services.seats import resize
from scoring.signals import about_to_amend, about_to_reseat, sheet_amended
from scoring.state import SheetState, Totals, translating_rule_errors


class Contents(TypedDict):
    """All that a paper list replaces."""

    seats: list[int]  # their ids, in order
    deals: list[Facts]
    totals: Totals | None
    length: int | None
    closed: bool
    pending: bool


def contents_of(state: SheetState) -> Contents:
    sheet = state.sheet
    return Contents(
        seats=[seat.pk for seat in state.seats],
        deals=[deal.facts for deal in state.deals],
        totals=sheet.totals,
        length=sheet.length,
        closed=sheet.closed,
        pending=sheet.pending,
    )


@transaction.atomic
def enter_paper_list(sheet: Sheet, *, author: Author, deals: Sequence[Facts], closes: bool) -> SheetState:
    """The deals take the place of typed totals. From the desk, a whole list confirms what was handed in."""

    def edit(state: SheetState) -> tuple[SheetState, list[Change]]:
        sheet, lines = state.sheet, []
        _check_open(sheet)
        with translating_rule_errors(state.names):
            tally = state.start()
            for facts in deals:
                tally = tally.add(facts)
        if len(deals) > state.length:
            if not has_role(sheet.club_id, author, Role.SCOREKEEPER):
                message = _("The list has only %(count)s deals.") % {"count": sheet.length}
                raise Conflict("too_many_deals", "sheet", message)
            lines.append(_resize(sheet, len(deals)))
        is_closing = closes and not sheet.closed
        sheet.totals, sheet.closed = None, closes or (sheet.closed and len(deals) == len(state.deals))
        after, rewritten = rewrite_deals(sheet, deals)
        for line in rewritten:
            if line.action == Action.PLACED and (line.number or 0) > len(state.deals):
                line.action = Action.ENTERED
        lines += rewritten + [Change(action=Action.CLOSED)] * is_closing
        if sheet.pending and after.finished and not isinstance(author, TableCodeAuthor):
            sheet.pending = False
            lines.append(Change(action=Action.CONFIRMED, facts={"seats": after.totals}))
        return after, [*lines, Change(action=Action.PHOTO)]

    return _announced(sheet, write(sheet, edit, author=author).state)


@transaction.atomic
def take_paper_list_back(sheet: Sheet, *, author: Author, before: Contents) -> SheetState:
    def edit(state: SheetState) -> tuple[SheetState, list[Change]]:
        sheet = state.sheet
        _check_open(sheet)
        has_results = before["deals"] or before["totals"] is not None
        if has_results and before["seats"] != [seat.pk for seat in state.seats]:
            message = _("The seats have changed since. Correct the sheet instead.")
            raise Conflict("reseated", "sheet", message)
        # A length that a person has set since then stays, unless the earlier deals need more room.
        was_lengthened = before["length"] is not None and len(state.deals) == state.length > before["length"]
        is_too_short = len(before["deals"]) > state.length
        lines = [_resize(sheet, before["length"])] if was_lengthened or is_too_short else []
        sheet.totals, sheet.closed, sheet.pending = before["totals"], before["closed"], before["pending"]
        after, rewritten = rewrite_deals(sheet, before["deals"])
        return after, [*lines, *rewritten, Change(action=Action.PHOTO_UNDONE)]

    return _announced(sheet, write(sheet, edit, author=author).state)


def _check_open(sheet: Sheet) -> None:
    check_unsigned(sheet)
    check_nothing_waits(sheet)
    about_to_reseat.send(Sheet, sheet=sheet)  # a sheet that is played online refuses


def _resize(sheet: Sheet, length: int | None) -> Change:
    about_to_amend.send(Sheet, sheet=sheet, changes={"length": length})
    return resize(sheet, length)


def _announced(before: Sheet, after: SheetState) -> SheetState:
    if before.length != after.sheet.length:
        sheet_amended.send(Sheet, sheet=after.sheet, changes={"length": after.sheet.length})
    return after
