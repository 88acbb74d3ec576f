"""Deals that differ from the list wait beside it, until a person says how all of them were played."""

from collections.abc import Sequence
from contextlib import suppress

from django.utils.translation import gettext as _

from core.errors import Conflict
from engine.reasons import RuleError
from scoring.lineup.draft import Draft
from scoring.models import MOST_LOOSE_DEALS, Action, Change, Facts, Sheet
from scoring.seat_order import as_seated_now
from scoring.services.deals import check_counts_by_deals, closed, rewrite_deals
from scoring.services.journal import (
    Author,
    WriteResult,
    check_has_table,
    check_unsigned,
    check_version,
    write,
    write_step,
)
from scoring.signals import about_to_reseat
from scoring.state import SheetState, UnlistedDeal, as_sent, translating_rule_errors

# After one of these, the list from before a lining up would overwrite somebody's work.
_REWRITING = (
    *(Action.CORRECTED, Action.UNDONE, Action.PLACED, Action.REORDERED, Action.RESEATED),
    *(Action.LINED_UP, Action.LINE_UP_UNDONE),
)


def hand_in(
    sheet: Sheet, *, author: Author, key: str, deals: Sequence[UnlistedDeal], seating: str = ""
) -> WriteResult:
    """Stores deals to be lined up later. A deal replaces one that waits under the same key."""

    def edit(state: SheetState) -> tuple[SheetState, list[Change]]:
        sheet, lines = state.sheet, []
        check_counts_by_deals(sheet)
        check_has_table(state)
        if sheet.closed:
            raise closed(sheet)
        sheet.waiting = [each for each in sheet.waiting if each["key"] not in {deal["key"] for deal in deals}]
        for deal in sorted(deals, key=lambda deal: deal["number"]):
            seated = as_seated_now(deal["facts"], seating, state.seats)
            with translating_rule_errors(state.names):
                facts = _with_who_played(state, deal | {"facts": seated})
            sheet.waiting.append(deal | {"facts": facts})
            lines.append(Change(action=Action.HANDED_IN, facts={"number": deal["number"], "deal": facts}))
        _check_room(sheet.waiting)
        return state, lines

    return write(sheet, edit, author=author, key=key, body=[Action.HANDED_IN, deals])


def withdraw(sheet: Sheet, *, author: Author, key: str, entry: str) -> WriteResult:
    """Takes back the deal that waits under the key `entry`."""

    def edit(state: SheetState) -> tuple[SheetState, Change]:
        deal = next((each for each in state.sheet.waiting if each["key"] == entry), None)
        if deal is None:
            message = _("This deal has been lined up meanwhile. If it is on the list, take it off there.")
            raise Conflict("lined_up", "number", message)
        state.sheet.waiting.remove(deal)
        return state, Change(action=Action.WITHDRAWN, facts={"number": deal["number"], "deal": deal["facts"]})

    return write(sheet, edit, author=author, key=key, body=[Action.WITHDRAWN, entry])


def line_up(
    sheet: Sheet, *, author: Author, version: int, order: Sequence[str], key: str, force: bool = False
) -> WriteResult:
    """The rows in `order` become the list, and the others are set aside."""

    def edit(state: SheetState) -> tuple[SheetState, list[Change]] | None:
        sheet = state.sheet
        check_unsigned(sheet)
        check_version(sheet, version)
        draft = Draft.of(state, order)
        if draft.problem and not (force and draft.problem.code == "later_deals_conflict"):
            raise draft.problem
        if not sheet.waiting and draft.is_the_list:
            return None
        listed = [deal.facts for deal in state.deals]
        after, lines = _rewrite(state, draft.deals)
        first = min((line.number for line in lines if line.number), default=len(listed) + 1)
        facts = {
            "first": first,
            "listed": listed[first - 1 :],
            "waiting": sheet.waiting,
            "set_aside": sheet.set_aside,
            "left_out": [row.facts for row in draft.left_out if row.origin != "set_aside"],
        }
        sheet.waiting, sheet.set_aside = [], [_unlisted(row.number, row.facts) for row in draft.left_out]
        _check_room(sheet.set_aside)
        return after, [*lines, Change(action=Action.LINED_UP, facts=facts)]

    return write_step(sheet, edit, author=author, key=key, body=[Action.LINED_UP, version, order, force])


def undo_line_up(sheet: Sheet, *, author: Author, version: int, key: str) -> WriteResult:
    """Restores the list from before it was lined up. What waited waits again, as do the deals since."""

    def edit(state: SheetState) -> tuple[SheetState, list[Change]]:
        sheet = state.sheet
        check_unsigned(sheet)
        check_version(sheet, version)
        if not (change := undoable_line_up(sheet)):
            message = _("The deals have been changed since they were lined up. Line them up anew instead.")
            raise Conflict("not_last", "sheet", message)
        before = change.facts
        since = sheet.changes.filter(pk__gt=change.pk, action=Action.ENTERED).count()
        later = [_unlisted(deal.number, deal.facts) for deal in state.deals[len(state.deals) - since :]]
        sheet.waiting, sheet.set_aside = [*before["waiting"], *later, *sheet.waiting], before["set_aside"]
        _check_room(sheet.waiting)
        deals = [deal.facts for deal in state.deals[: before["first"] - 1]] + before["listed"]
        if len(deals) > state.length:
            message = _("The list has only %(count)s deals.") % {"count": state.length}
            raise Conflict("too_many_deals", "sheet", message)
        after, lines = _rewrite(state, deals)
        return after, [*lines, Change(action=Action.LINE_UP_UNDONE)]

    return write(sheet, edit, author=author, key=key, body=[Action.LINE_UP_UNDONE, version])


def undoable_line_up(sheet: Sheet) -> Change | None:
    change = sheet.changes.filter(action__in=_REWRITING).last()
    return change if change and change.action == Action.LINED_UP else None


def _unlisted(number: int, facts: Facts) -> UnlistedDeal:
    return UnlistedDeal(number=number, facts=facts, key="", source="")


def _check_room(deals: list[UnlistedDeal]) -> None:
    if len(deals) > MOST_LOOSE_DEALS:
        message = _("At most %(most)s deals can wait, and as many be set aside.") % {"most": MOST_LOOSE_DEALS}
        raise Conflict("too_many_deals", "deals", message)


def _with_who_played(state: SheetState, deal: UnlistedDeal) -> Facts:
    """Adds who was still in, judging by the deals that the same phone handed in before this one."""
    own = [each for each in state.sheet.waiting if each["source"] == deal["source"]]
    own = sorted((each for each in own if each["number"] < deal["number"]), key=lambda each: each["number"])
    tally = state.tallies[min((own or [deal])[0]["number"] - 1, state.counted)]
    for each in own:
        with suppress(RuleError):
            tally = tally.add(as_sent(each["facts"]))
    facts = state.context(tally) | deal["facts"]
    try:
        state.read_alone(deal["number"], facts)
    except RuleError:  # it names somebody who would be out by then, so one of those deals is in doubt
        facts = state.context(state.tallies[0]) | deal["facts"]
        state.read_alone(deal["number"], facts)
    return facts


def _rewrite(state: SheetState, wanted: list[Facts]) -> tuple[SheetState, list[Change]]:
    sheet = state.sheet
    if wanted == [deal.facts for deal in state.deals]:
        return state, []
    check_counts_by_deals(sheet)
    if sheet.closed and len(wanted) != len(state.deals):
        raise closed(sheet)
    about_to_reseat.send(Sheet, sheet=sheet)
    return rewrite_deals(sheet, wanted)
