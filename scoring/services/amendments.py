"""Correcting what was said when a sheet was opened: its date, length, seat order and money."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from clubs.access import require
from clubs.models import Role
from core.errors import Conflict, Refused
from scoring.dates import date_doubts
from scoring.models import Action, Change, Deal, Seat, Sheet
from scoring.seat_order import renumbered
from scoring.selectors import load
from scoring.services.deals import check_counts_by_deals
from scoring.services.journal import Author, check_unsigned, check_version, user_of, write_step
from scoring.services.seats import check_fits, resize
from scoring.signals import about_to_amend, about_to_reseat, sheet_amended
from scoring.state import SheetState
from scoring.wording.rules import figure

_MONEY = ("stake", "currency", "kitty")


class Amended(NamedTuple):
    state: SheetState
    warnings: list[str]


@transaction.atomic
def amend_sheet(
    sheet: Sheet,
    *,
    author: Author,
    version: int | None = None,
    key: str | None = None,
    force: bool = False,
    **wanted: Any,
) -> Amended:
    """`wanted` may hold `played_on`, `length`, `players`, `stake`, `currency` and `kitty`.

    `force` accepts an implausible date.
    """
    changes: dict[str, Any] = {}

    def edit(state: SheetState) -> tuple[SheetState, list[Change]] | None:
        changes.update(_differing(state, wanted))
        if not changes:
            return None
        check_unsigned(state.sheet)
        check_version(state.sheet, version)
        about_to_amend.send(Sheet, sheet=state.sheet, changes=changes)
        lines = []
        if "played_on" in changes:
            lines.append(_redate(state.sheet, changes["played_on"], force))
        if "length" in changes:
            check_fits(len(state.deals), changes["length"])
            lines.append(resize(state.sheet, changes["length"]))
        if "order" in changes:
            lines.append(_reorder(state, changes["order"]))
        if changes.keys() & _MONEY:
            lines.append(_set_money(state, changes))
        after = load(state.sheet)
        if after.counted < state.counted:
            message = _("In this order, deal %(number)s no longer fits: %(why)s Correct that deal first.")
            raise Conflict("does_not_fit", "players", after.about_conflict(message))
        if after.sheet.totals is not None:
            after.check_totals(after.sheet.totals)
        return after, lines

    written = write_step(sheet, edit, author=author, key=key, body=["amended", wanted, version])
    return _announce(written.state, changes)


@transaction.atomic
def add_round(sheet: Sheet, *, author: Author, version: int | None = None, key: str | None = None) -> Amended:
    """Lets a finished sheet go on until everybody has dealt once more."""
    changes: dict[str, Any] = {}

    def edit(state: SheetState) -> tuple[SheetState, Change] | None:
        sheet = state.sheet
        if not state.finished:
            return None
        check_counts_by_deals(sheet)
        check_version(sheet, version)
        if not state.takes_another_round:
            raise Refused("finished", "sheet", _("This sheet is finished and takes no further deal."))
        if sheet.closed and not (state.has_open_end or sheet.is_guest_list):
            require(sheet.club_id, user_of(author), Role.OWNER)  # it amounts to reopening
        changes["length"] = len(state.deals) + len(state.seats)
        about_to_amend.send(Sheet, sheet=sheet, changes=changes)
        sheet.length, sheet.closed = changes["length"], False
        return state, Change(action=Action.EXTENDED)

    written = write_step(sheet, edit, author=author, key=key, body=[Action.EXTENDED, version])
    return _announce(written.state, changes)


def _announce(state: SheetState, changes: dict[str, Any]) -> Amended:
    answers = sheet_amended.send(Sheet, sheet=state.sheet, changes=changes) if changes else []
    return Amended(state, [warning for _receiver, warning in answers if warning])


def _set_money(state: SheetState, changes: dict[str, Any]) -> Change:
    sheet = state.sheet
    if not state.takes_stakes:
        field = next(name for name in _MONEY if name in changes)
        raise Refused("invalid", field, _("The rules of this sheet do not have that."))
    rules = sheet.rules | {"stake": changes.get("stake", state.tally.rules.stake)}
    sheet.save_fields(rules=rules, **{name: changes[name] for name in changes.keys() & {"currency", "kitty"}})
    stake = _("%(stake)s ct a point") % {"stake": figure(sheet.rules["stake"])}
    return Change(action=Action.MONEY, note=", ".join([stake, sheet.currency, *[_("Kitty")] * sheet.kitty]))


def _differing(state: SheetState, wanted: dict[str, Any]) -> dict[str, Any]:
    now = vars(state.sheet) | {"stake": state.sheet.rules.get("stake", 0)}
    changes: dict[str, Any] = {
        name: wanted[name]
        for name in ("played_on", "length", *_MONEY)
        if name in wanted and wanted[name] != now[name]
    }
    if "players" in wanted and (order := _order(state.seats, wanted["players"])) != sorted(order):
        changes["order"] = order
    return changes


def _order(seats: list[Seat], players: Sequence[UUID | str]) -> list[int]:
    """Returns the seats' present numbers in their new order."""
    numbers = {str(seat.player_id): seat.number for seat in seats}
    if sorted(map(str, players)) != sorted(numbers):
        raise Refused("other_players", "players", _("Name each player of this sheet once."))
    return [numbers[str(player)] for player in players]


def _redate(sheet: Sheet, day: date, force: bool) -> Change:
    if not force and (doubts := date_doubts(day)):
        raise Conflict("implausible_date", "played_on", doubts[0])
    facts = {"was": sheet.played_on.isoformat(), "now": day.isoformat()}
    sheet.played_on = day
    return Change(action=Action.REDATED, facts=facts)


def _reorder(state: SheetState, order: list[int]) -> Change:
    sheet, count = state.sheet, len(order)
    about_to_reseat.send(Sheet, sheet=sheet)
    new_seats = {old: new for new, old in enumerate(order, 1)}
    sheet.seats.update(number=F("number") + count)  # out of the way, since no two may share a number
    for seat in state.seats:
        sheet.seats.filter(pk=seat.pk).update(number=new_seats[seat.number])
    deals = list(sheet.deals.all())
    for deal in deals:
        # A correction that was begun before names the old seats, and must be refused as stale.
        deal.facts, deal.revision = renumbered(deal.facts, new_seats, count), deal.revision + 1
    Deal.objects.bulk_create(
        deals, update_conflicts=True, update_fields=["facts", "revision"], unique_fields=["id"]
    )
    for unlisted in (*sheet.waiting, *sheet.set_aside):
        unlisted["facts"] = renumbered(unlisted["facts"], new_seats, count)
    if sheet.totals is not None:
        sheet.totals = [sheet.totals[old - 1] for old in order]
    return Change(action=Action.REORDERED, facts={"order": order})
