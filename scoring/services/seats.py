"""Changes to who sits at a sheet, and for how long."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from clubs.models import User
from core.errors import Conflict
from engine.reasons import RuleError
from scoring.models import Action, Change, Facts, Seat, Sheet
from scoring.seat_order import renumbered
from scoring.selectors import load
from scoring.services.deals import rewrite_deals
from scoring.services.journal import check_nothing_waits, check_players, check_unsigned, write
from scoring.services.sheets import seats_for
from scoring.signals import about_to_reseat
from scoring.state import SheetState, Totals, UnlistedDeal

Substitutes = Mapping[UUID, tuple[UUID, int]]  # by the seat's holder: who plays it, and from which deal


class Dealt(NamedTuple):
    """A deal together with its list's players, so that it can move to another list."""

    players: Sequence[UUID]
    facts: Facts


def deals_on(sheet: Sheet) -> list[Dealt]:
    players = list(sheet.seats.values_list("player", flat=True))
    return [Dealt(players, facts) for facts in sheet.deals.values_list("facts", flat=True)]


def reseat(
    sheet: Sheet,
    *,
    author: User,
    players: Sequence[UUID],
    length: int | None,
    substitutes: Substitutes | None = None,
    deals: Sequence[Dealt] | None = None,
    taken_from: Sheet | None = None,
) -> None:
    """Sets the players, length and substitutes, if the results still fit. A printed code keeps working.

    Results follow their players, and a new player takes over those of one who is no longer there.
    `deals` replace the sheet's own. If some are `taken_from` another list, so is that list's state.
    """

    def edit(state: SheetState) -> tuple[SheetState, list[Change]] | None:
        sheet, seated = state.sheet, [seat.player_id for seat in state.seats]
        wanted = [Dealt(seated, deal.facts) for deal in state.deals] if deals is None else deals
        check_fits(len(wanted), length)
        facts = [_facts_for(players, deal, number) for number, deal in enumerate(wanted, 1)]
        is_reseated = seated != list(players)
        is_replayed = is_reseated or facts != [deal.facts for deal in state.deals]
        lines = []
        if is_replayed:
            about_to_reseat.send(Sheet, sheet=sheet)
            check_nothing_waits(sheet)
        if is_reseated:
            lines.append(_seat(sheet, seated, players))
        elif length != sheet.length:
            is_cut = length and sheet.length and length < sheet.length
            lines.append(Change(action=Action.SHORTENED) if is_cut else resize(sheet, length))
        sheet.length = length
        if is_replayed:
            lines += rewrite_deals(sheet, facts, is_reseated=is_reseated)[1]
        lines += _name_substitutes(sheet, substitutes or {})
        if not lines:
            return None
        check_unsigned(sheet)
        if taken_from:
            sheet.pending, sheet.closed = sheet.pending or taken_from.pending, taken_from.closed
        after = load(sheet)
        if is_replayed and after.conflict:
            message = _("Deal %(number)s would no longer fit: %(why)s Correct that deal first.")
            raise Conflict("does_not_fit", "players", after.about_conflict(message))
        if sheet.totals is not None:
            after.check_totals(sheet.totals)
        return after, lines

    write(sheet, edit, author=author)


def _new_seats(before: Sequence[UUID], after: Sequence[UUID]) -> dict[int, int]:
    gone, new = [each for each in before if each not in after], [each for each in after if each not in before]
    heirs = dict(zip(gone, new, strict=True)) if len(gone) == len(new) else {}
    now = (heirs.get(each, each) for each in before)
    return {seat: after.index(each) + 1 for seat, each in enumerate(now, 1) if each in after}


def _facts_for(players: Sequence[UUID], deal: Dealt, number: int) -> Facts:
    if list(deal.players) == list(players):
        return deal.facts
    try:
        return renumbered(deal.facts, _new_seats(deal.players, players), len(players))
    except KeyError:
        message = _("Deal %(number)s names a player who would have no seat. Correct that deal first.")
        raise Conflict("does_not_fit", "players", message % {"number": number}) from None


def _totals_for(before: Sequence[UUID], after: Sequence[UUID], totals: Totals) -> Totals:
    """Reorders the totals. A column of zeros may be dropped, since it stands for an absent player."""
    new_seats = _new_seats(before, after)
    dropped = [column for seat, column in enumerate(totals, 1) if seat not in new_seats]
    if len(new_seats) < len(after) or any(any(column.values()) for column in dropped):
        message = _("Its totals were entered for %(count)s players. Remove them first.")
        raise Conflict("has_totals", "players", message % {"count": len(before)})
    return [totals[seat - 1] for seat in sorted(new_seats, key=new_seats.__getitem__)]


def _seat(sheet: Sheet, before: Sequence[UUID], after: Sequence[UUID]) -> Change:
    check_players(sheet.game, after)
    if sheet.totals is not None:
        sheet.totals = _totals_for(before, after, sheet.totals)
    sheet.seats.all().delete()
    Seat.objects.bulk_create(seats_for(sheet, after))
    sheet.set_aside = list(_still_aside(load(sheet, untouched=True), _new_seats(before, after)))
    return Change(action=Action.RESEATED)


def _still_aside(state: SheetState, new_seats: Mapping[int, int]) -> Iterator[UnlistedDeal]:
    """Keeps the set-aside deals that the new players can have played. The rest stay in the history."""
    for unlisted in state.sheet.set_aside:
        with suppress(KeyError, RuleError):
            facts = renumbered(unlisted["facts"], new_seats, len(state.seats))
            state.read_alone(unlisted["number"], facts)
            yield unlisted | {"facts": facts}


def _name_substitutes(sheet: Sheet, substitutes: Substitutes) -> list[Change]:
    """Stores the substitutes and returns the history lines. The points stay with the seat."""
    lines = []
    for seat in sheet.seats.all():
        substitute, from_deal = substitutes.get(seat.player_id, (None, None))
        if (seat.substitute_id, seat.substitute_from) != (substitute, from_deal):
            seat.substitute_id, seat.substitute_from = substitute, from_deal
            seat.save(update_fields=["substitute", "substitute_from"])
            facts = {"seat": seat.number, "substitute": str(substitute), "from_deal": from_deal}
            removed = Change(action=Action.SUBSTITUTE_REMOVED, facts={"seat": seat.number})
            lines.append(Change(action=Action.SUBSTITUTED, facts=facts) if substitute else removed)
    return lines


def check_fits(deals: int, length: int | None) -> None:
    if length and deals > length:
        message = _("The list already has %(count)s deals.") % {"count": deals}
        raise Conflict("too_many_deals", "deals", message)


def resize(sheet: Sheet, length: int | None) -> Change:
    facts, sheet.length = {"was": sheet.length, "now": length}, length
    return Change(action=Action.RESIZED, facts=facts)
