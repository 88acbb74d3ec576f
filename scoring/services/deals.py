"""Entering, correcting and taking back deals."""

from django.http import Http404
from django.utils.translation import gettext as _

from core import prepared
from core.errors import Conflict, Refused
from scoring.models import MOST_DEALS, Action, Change, Deal, Facts, Sheet
from scoring.queries import last_revision
from scoring.seat_order import as_seated_now
from scoring.services.journal import Author, WriteResult, check_has_table, check_unsigned, write
from scoring.state import SheetState, StoredDeal, translating_rule_errors


def enter_deal(
    sheet: Sheet, *, author: Author, number: int, key: str, facts: Facts, seating: str = ""
) -> WriteResult:
    """Enters the next deal. `seating` says which seat order the facts refer to, in case it has changed."""

    def edit(state: SheetState) -> tuple[SheetState, Change]:
        _check_next(state, number)
        used = last_revision(state.sheet, number)
        seated = as_seated_now(facts, seating, state.seats)
        with translating_rule_errors(state.names):
            deal = StoredDeal(number, used + 1, state.checked(number, seated))
        prepared.insert(Deal(sheet=state.sheet, **deal._asdict()))
        after = state.with_deal(number, deal)
        return after, Change(action=Action.ENTERED, score=after.score(number), **deal._asdict())

    return write(sheet, edit, author=author, key=key, body=[Action.ENTERED, number, facts])


def correct_deal(
    sheet: Sheet,
    *,
    author: Author,
    number: int,
    revision: int,
    key: str,
    facts: Facts,
    reason: str = "",
    force: bool = False,
) -> WriteResult:
    """`force` saves a correction even though later deals then no longer fit."""

    def edit(state: SheetState) -> tuple[SheetState, Change]:
        _check_current(state, number, revision)
        if number > state.counted + 1:
            raise _conflict_first(state)
        with translating_rule_errors(state.names):
            deal = StoredDeal(number, revision + 1, state.checked(number, facts))
        after = state.with_deal(number, deal)
        if after.counted < state.counted and not force:
            raise later_deals_conflict(after)
        state.sheet.deals.filter(number=number).update(revision=deal.revision, facts=deal.facts)
        return after, Change(
            action=Action.CORRECTED, score=after.score(number), note=reason, **deal._asdict()
        )

    return write(
        sheet, edit, author=author, key=key, body=[Action.CORRECTED, number, revision, facts, reason]
    )


def undo_deal(sheet: Sheet, *, author: Author, number: int, revision: int, key: str) -> WriteResult:
    """Takes back the last deal. Naming it keeps a second tap from taking the one before as well."""

    def edit(state: SheetState) -> tuple[SheetState, Change]:
        if number > len(state.deals):
            message = _("Deal %(number)s is not on the sheet, or has already been taken back.")
            raise Conflict("not_last", "number", message % {"number": number})
        _check_current(state, number, revision)
        if number < len(state.deals):
            raise Conflict("not_last", "number", _("Only the last deal can be taken back."))
        if state.sheet.closed and not state.conflict:
            raise closed(state.sheet)
        state.sheet.deals.filter(number=number).delete()
        change = Change(
            action=Action.UNDONE, number=number, revision=revision + 1, facts=state.deals[-1].facts
        )
        return state.with_deal(number, None), change

    return write(sheet, edit, author=author, key=key, body=[Action.UNDONE, number, revision])


def try_deal(state: SheetState, *, number: int, facts: Facts) -> SheetState:
    """Returns the state with this deal entered or corrected, and stores nothing."""
    if number > len(state.deals):
        _check_next(state, number)
    elif number > state.counted + 1:
        raise _conflict_first(state)
    with translating_rule_errors(state.names):
        return state.with_deal(number, StoredDeal(number, 0, state.checked(number, facts)))


def later_deals_conflict(after: SheetState) -> Conflict:
    message = _("With this correction, deal %(number)s no longer fits: %(why)s")
    values = {"number": after.counted + 1, "why": after.conflict_text}
    return Conflict("later_deals_conflict", "force", message % values)


def closed(sheet: Sheet) -> Conflict:
    if sheet.is_guest_list:
        return Conflict("closed", "sheet", _("This list was finished. Reopen it under “Options”."))
    return Conflict("closed", "sheet", _("This sheet is closed. Only an owner of the club can reopen it."))


def check_listed(state: SheetState, number: int) -> None:
    if 1 <= number <= len(state.deals):
        return
    if not 1 <= number <= MOST_DEALS or not state.sheet.changes.filter(number=number).exists():
        raise Http404
    message = _("Deal %(number)s has been taken back, so there is nothing to correct.")
    raise Conflict("taken_back", "number", message % {"number": number})


def check_counts_by_deals(sheet: Sheet) -> None:
    check_unsigned(sheet)
    if sheet.totals is not None:
        message = _("This sheet counts by the totals of a paper list. Correct or remove those.")
        raise Conflict("has_totals", "sheet", message)


def _check_next(state: SheetState, number: int) -> None:
    if number <= len(state.deals):
        message = _("Deal %(number)s has already been entered: %(deal)s")
        deal = state.summary(number) if number <= state.counted else state.conflict_text
        raise Conflict("number_taken", "number", message % {"number": number, "deal": deal})
    if state.conflict:
        raise _conflict_first(state)
    if state.finished:
        raise Refused("finished", "number", _("This sheet is finished and takes no further deal."))
    check_has_table(state)
    if number != state.next_number:
        message = _("The next deal is number %(number)s.")
        raise Refused("number_skipped", "number", message % {"number": state.next_number})


def _check_current(state: SheetState, number: int, revision: int) -> None:
    check_listed(state, number)
    check_counts_by_deals(state.sheet)
    if revision != state.deals[number - 1].revision:
        message = _("Somebody has changed deal %(number)s in the meantime. Please look at it again.")
        raise Conflict("stale_revision", "revision", message % {"number": number})


def _conflict_first(state: SheetState) -> Conflict:
    message = _("Deal %(number)s must be put right first: %(why)s")
    return Conflict(
        "open_conflict", "number", message % {"number": state.counted + 1, "why": state.conflict_text}
    )
