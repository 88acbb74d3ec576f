"""What each player owes the club: dues, and what is left open from evenings."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.core.cache import cache
from django.db import transaction
from django.db.models import Count, Sum
from django.utils import timezone

from clubs.models import Club, Player
from core.bulk import batches
from tournaments.cash.dues import DuesTable
from tournaments.events.selectors.money import accounts
from tournaments.events.selectors.standings import load_standings
from tournaments.models import CashEntry, Event

_CACHED_FOR = 7 * 24 * 3600  # seconds
_EVENTS_AT_A_TIME = 20


class OpenEvening(NamedTuple):
    event: Event
    amount: int  # negative if a prize is still to be paid out


class Balance(NamedTuple):
    """Amounts are in cents, and positive for what the player owes."""

    player: Player
    dues: dict[int, int]  # by year
    dues_paid: int
    evenings: list[OpenEvening]

    @property
    def dues_owed(self) -> int:
        return sum(self.dues.values()) - self.dues_paid

    @property
    def evenings_owed(self) -> int:
        return sum(each.amount for each in self.evenings)

    @property
    def owed(self) -> int:
        return self.dues_owed + self.evenings_owed

    @property
    def arrears(self) -> int:
        """The dues that are still open from earlier years. A payment settles the oldest first."""
        return max(self.dues_owed - self.dues.get(timezone.localdate().year, 0), 0)


def balances(club: Club, players: list[Player] | None = None, *, year: int | None = None) -> list[Balance]:
    """Returns everybody's balance today. With `year`, it is that of the dues alone as that year ended."""
    table, evenings = DuesTable(club), {} if year else _open_evenings(club)
    last_day = date(year, 12, 31) if year else date.max
    payments = club.cash_entries.filter(kind=CashEntry.Kind.DUES, day__lte=last_day)
    paid = dict(payments.order_by().values_list("player").annotate(Sum("amount")))
    until = year or timezone.localdate().year
    return [
        Balance(each, table.of(each, until), paid.get(each.pk, 0), evenings.get(each.pk, []))
        for each in (club.players.all() if players is None else players)
    ]


def balance_of(player: Player) -> Balance:
    return balances(player.owning_club, [player])[0]


def debtors(club: Club) -> list[Balance]:
    """Returns those who owe the club money, the largest debt first."""
    return sorted((each for each in balances(club) if each.owed > 0), key=lambda each: -each.owed)


def _open_evenings(club: Club) -> dict[UUID, list[OpenEvening]]:
    """Only a finished event with a payment counts: where nobody ticked one, the money was not kept here.

    Years of standings are slow to count, so each event's amounts are cached until its version changes.
    """
    events = club.events.filter(finished=True, pk__in=club.cash_entries.values("event")).order_by(
        "played_on", "created"
    )
    counted = events.annotate(lists=Count("series__tables"), changes=Sum("series__tables__sheet__version"))
    versions: dict[Event, tuple[object, ...]] = {
        each: (each.pk, each.version, each.lists, each.changes) for each in counted
    }
    known = cache.get(key := f"open-evenings:{club.pk}", {})
    amounts = {version: known[version] for version in versions.values() if version in known}
    changed = [each for each, version in versions.items() if version not in known]
    for some in batches(changed, _EVENTS_AT_A_TIME):
        for standings in load_standings(some):
            owed = {each.entrant.player: sum(each.balances) for each in accounts(standings).by_player}
            amounts[versions[standings.event]] = {player: cents for player, cents in owed.items() if cents}
    if amounts.keys() != known.keys():
        transaction.on_commit(lambda: cache.set(key, amounts, _CACHED_FOR))
    found = defaultdict(list)
    for event, version in versions.items():
        for player, cents in amounts[version].items():
            found[player].append(OpenEvening(event, cents))
    return found
