"""Appending to a club's cash book. Every line goes through `book`."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from clubs.models import Club, User
from clubs.services import lock_club
from tournaments.models import CashEntry


def closed_until(club: Club) -> int:
    """Returns the last year that is closed, or 0."""
    return int(club.closed_years.aggregate(last=Max("year"))["last"] or 0)


def first_open_day(club: Club) -> date:
    return date(closed_until(club) + 1, 1, 1)


@transaction.atomic
def book(lines: Sequence[CashEntry]) -> list[CashEntry]:
    """Saves lines of one club under its next numbers. An event's lock must be taken before this one.

    A reversal gets the day of its slip, so that the slip leaves that year's report. Nothing is dated in a
    closed year: an evening can go on after the books are closed, and then counts in the next.
    """
    if not lines:
        return []
    lock_club(club := lines[0].club)
    last, earliest = club.cash_entries.aggregate(last=Max("number"))["last"] or 0, first_open_day(club)
    for number, line in enumerate(lines, last + 1):
        if slip := line.reverses:
            line.account, line.day = slip.account, slip.day if slip.day >= earliest else timezone.localdate()
        line.number, line.booking, line.day = number, last + 1, max(line.day, earliest)
    return CashEntry.objects.bulk_create(lines)


def reversal_of(slip: CashEntry, author: User | None) -> CashEntry:
    names = ("club_id", "kind", "purpose", "event_id", "entry_id", "season_id", "player_id")
    same = {name: getattr(slip, name) for name in names}
    return CashEntry(amount=-slip.amount, reverses=slip, author=author, **same)
