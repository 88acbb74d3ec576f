"""Booking an event's fees and prizes in the club's cash book."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import User
from core.errors import Conflict
from tournaments.calculations.money import Fees, signed
from tournaments.cash.ledger import book, reversal_of
from tournaments.events.selectors.money import Account, accounts, paid_in
from tournaments.events.selectors.standings import standings_of
from tournaments.events.services.lock import event_lock
from tournaments.models import CashEntry, Entry, Event


def set_paid(
    payer: Entry | Event, kind: str, total: int, *, author: User | None, seen: int | None = None
) -> None:
    """Books what brings the amount paid to `total`. `seen` is the amount that the caller took to be paid."""
    entry, event = (payer, payer.event) if isinstance(payer, Entry) else (None, payer)
    with event_lock(payer, even_if_finished=True):
        paid = paid_in(event.payments.filter(entry=entry, kind=kind))[entry.pk if entry else None, kind]
        if paid.total == total:
            return
        if seen not in (None, paid.total):
            message = _("Another desk has changed this payment in the meantime. Please look at it again.")
            raise Conflict("stale_payment", f"{kind}_paid", message)
        line = _line(event, entry, kind, total - paid.total, author)
        line.reverses_id = paid.latest if total == paid.before_latest else None
        book([line])


def collect_entry_fees(event: Event, entries: Sequence[Entry], *, author: User | None) -> None:
    """Books what each still lacks of the fee. The caller holds the event's lock."""
    kind, fee = CashEntry.Kind.ENTRY, Fees(**event.fees).entry
    paid = paid_in(event.payments.filter(entry__in=entries, kind=kind))
    owed = ((each, fee - paid[each.pk, kind].total) for each in entries)
    book([_line(event, each, kind, cents, author) for each, cents in owed if cents > 0])


def reverse_payment(event: Event, number: int, *, author: User) -> CashEntry:
    """Returns the line that cancels the payment, and books it unless it exists."""
    with event_lock(event, even_if_finished=True):
        slip = event.payments.filter(number=number).first()
        if slip is None:
            raise Conflict("no_such_payment", "number", _("This event has no payment with that number."))
        return CashEntry.objects.filter(reverses=slip).first() or _reverse(event, [slip], author)[0]


def settle(
    event: Event,
    entry: Entry | None = None,
    *,
    author: User | None,
    seen: int | None = None,
    day: date | None = None,
) -> None:
    """Books all that one player, or everybody, still owes and is owed. `seen` is the sum on the screen.

    Prizes are included once the event is complete, since until then they may change.
    """
    with event_lock(event, even_if_finished=True):
        standings, day = standings_of(event), day or timezone.localdate()
        lines = [
            line_for(event, account, kind, cents, author=author, day=day)
            for account in accounts(standings).by_player
            if entry is None or account.entry == entry.pk
            for kind, cents in account.unsettled(with_prize=standings.is_complete).items()
        ]
        if lines and seen not in (None, sum(line.amount for line in lines)):
            message = _("The amount has changed in the meantime. Please look at it again.")
            raise Conflict("stale_payment", "amount", message)
        book(lines)


def take_back(event: Event, booking: int, entry: Entry | None = None, *, author: User) -> None:
    """Reverses what was booked together for one player, or for everybody."""
    with event_lock(event, even_if_finished=True):
        slips = event.payments.filter(booking=booking, reversal=None)
        _reverse(event, list(slips.filter(entry=entry) if entry else slips), author)


def line_for(event: Event, payer: Account, kind: str, amount: int, **details: Any) -> CashEntry:
    """Returns an unsaved line. The amount is the cash book's, and so negative for a prize."""
    who = {"entry_id": payer.entry, "player_id": payer.entrant.player}
    return CashEntry(club_id=event.club_id, event=event, kind=kind, amount=amount, **who, **details)


def _reverse(event: Event, slips: Sequence[CashEntry], author: User) -> list[CashEntry]:
    paid = paid_in(event.payments.all())
    for slip in slips:
        if slip.kind != CashEntry.Kind.EXTRA and slip.entry_id is None:
            raise Conflict("not_checked_in", "number", _("This player's check-in has been taken back."))
        if paid[slip.entry_id, slip.kind].total < signed(slip.kind, slip.amount):
            message = _("Some of this payment has been given back since. Reverse that line first.")
            raise Conflict("given_back", "number", message)
    return book([reversal_of(slip, author) for slip in slips])


def _line(event: Event, entry: Entry | None, kind: str, cents: int, author: User | None) -> CashEntry:
    payer = {"event": event, "entry": entry, "player_id": entry and entry.player_id}
    return CashEntry(club_id=event.club_id, kind=kind, amount=signed(kind, cents), author=author, **payer)
