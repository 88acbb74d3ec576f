"""Entering, correcting and taking back deals, and giving a sheet other deals all at once."""

from collections.abc import Sequence

from django.db.models import Max
from django.http import Http404
from django.utils.translation import gettext as _

from core import prepared
from core.errors import Conflict, Refused
from scoring.models import MOST_DEALS, Action, Change, Deal, Facts, Sheet
from scoring.seat_order import as_seated_now
from scoring.selectors import deals_of, last_revision, load
from scoring.services.journal import Author, WriteResult, check_has_table, check_unsigned, write
from scoring.state import SheetState, StoredDeal, translating_rule_errors


def enter_deal(
    sheet: Sheet, *, author: Author, number: int, key: str, facts: Facts, seating: str = ""
) -> WriteResult:
    """Enters the next deal. `seating` says which seat order the facts refer to, in case it has changed."""

    def edit(state: SheetState) -> tuple[SheetState, Change]:
        _check_next(state, number)
        revision = last_revision(state.sheet, number) + 1
        after = _with_checked(state, number, revision, as_seated_now(facts, seating, state.seats))
        prepared.insert(Deal(sheet=state.sheet, **after.deals[-1]._asdict()))
        return after, _history_line(Action.ENTERED, after, number)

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
        after = try_deal(state, number=number, facts=facts, revision=revision + 1)
        if after.counted < state.counted and not force:
            raise later_deals_conflict(after)
        change = _history_line(Action.CORRECTED, after, number, note=reason)
        state.sheet.deals.filter(number=number).update(revision=change.revision, facts=change.facts)
        return after, change

    body = [Action.CORRECTED, number, revision, facts, reason]
    return write(sheet, edit, author=author, key=key, body=body)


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
        return state.with_deal(number, None), _taken_back(state.deals[-1])

    return write(sheet, edit, author=author, key=key, body=[Action.UNDONE, number, revision])


def try_deal(state: SheetState, *, number: int, facts: Facts, revision: int = 0) -> SheetState:
    """Returns the state with this deal entered or corrected, and stores nothing."""
    if number > len(state.deals):
        _check_next(state, number)
    elif number > state.counted + 1:
        raise _conflict_first(state)
    return _with_checked(state, number, revision, facts)


def later_deals_conflict(after: SheetState) -> Conflict:
    message = _("With this correction, deal %(number)s no longer fits: %(why)s")
    return Conflict("later_deals_conflict", "force", after.about_conflict(message))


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
    return Conflict("open_conflict", "number", state.about_conflict(message))


def rewrite_deals(
    sheet: Sheet, wanted: Sequence[Facts], *, is_reseated: bool = False
) -> tuple[SheetState, list[Change]]:
    """Stores these deals, and returns the new state and history lines. Call it inside `journal.write`.

    Such a deal gets a new revision, so that a correction which was begun before is refused as stale. With
    other players in the seats, every deal is such a deal.
    """
    stored = deals_of(sheet)
    # A deal that was taken back has used up revisions, which a stale phone may still hold.
    used = dict(sheet.changes.exclude(number=None).order_by().values_list("number").annotate(Max("revision")))
    used |= {deal.number: deal.revision for deal in stored}
    kept = {} if is_reseated else {deal.number: deal.facts for deal in stored}
    placed = [
        StoredDeal(number, used.get(number, 0) + 1, facts)
        for number, facts in enumerate(wanted, 1)
        if kept.get(number) != facts
    ]
    gone = stored[len(wanted) :]
    sheet.deals.filter(number__in=[deal.number for deal in (*placed, *gone)]).delete()
    Deal.objects.bulk_create(Deal(sheet=sheet, **deal._asdict()) for deal in placed)
    after = load(sheet)
    # After a change of seats, the history would read the old deals' seats as the new players'.
    lines = [] if is_reseated else [_taken_back(deal) for deal in reversed(gone)]
    return after, lines + [_history_line(Action.PLACED, after, deal.number) for deal in placed]


def _with_checked(state: SheetState, number: int, revision: int, facts: Facts) -> SheetState:
    with translating_rule_errors(state.names):
        return state.with_deal(number, StoredDeal(number, revision, state.checked(number, facts)))


def _history_line(action: Action, after: SheetState, number: int, note: str = "") -> Change:
    score = after.score(number) if number <= after.counted else None
    return Change(action=action, score=score, note=note, **after.deals[number - 1]._asdict())


def _taken_back(deal: StoredDeal) -> Change:
    return Change(action=Action.UNDONE, number=deal.number, revision=deal.revision + 1, facts=deal.facts)
