"""What a club's own page shows: tonight, who leads, who won last, and what waits."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import time
from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from clubs.models import Club, Player
from publishing.tables import ResultRow, ResultTable, main_table
from scoring.models import Deal, Sheet
from scoring.selectors import with_results
from tournaments.cash.balances import balance_of, debtors
from tournaments.models import Event, Season, Series, Table
from tournaments.seasons.selectors.dates import RegularDate, coming_dates

_MOST_SHEETS = 50
_MOST_LEADERS = 4  # seasons; the others are only named
_SETTLED = Q(finished=True, pending=False, waiting=[])


class Winner(NamedTuple):
    event: Event
    table: ResultTable


def next_dates(events: QuerySet[Event]) -> QuerySet[Event]:
    coming = events.filter(played_on__gte=timezone.localdate(), finished=False)
    return coming.order_by("played_on", F("starts_at").asc(nulls_last=True), "created")


def in_order(events: Iterable[Event], regular: Iterable[RegularDate]) -> list[Event | RegularDate]:
    dates: list[Event | RegularDate] = [*events, *regular]
    return sorted(dates, key=lambda each: (each.played_on, each.starts_at or time.max))


def last_winner(events: QuerySet[Event], *, public: bool) -> Winner | None:
    """An event is over once it is finished, or its day has passed with every list in."""
    open_lists = Table.objects.filter(
        Q(sheet__finished=False) | Q(sheet__pending=True), series__event=OuterRef("pk")
    )
    over = Q(finished=True) | Q(~Exists(open_lists), played_on__lt=timezone.localdate(), advancing=None)
    event = events.filter(over, Exists(Series.objects.filter(event=OuterRef("pk")))).first()
    return Winner(event, main_table(event, public=public)) if event else None


@dataclass
class Overview:
    club: Club
    player: Player | None = None  # the one to whom the viewer's account is tied

    @cached_property
    def today(self) -> list[Event]:
        return list(
            self.club.events.filter(played_on=timezone.localdate()).order_by("finished", "created")[:20]
        )

    @cached_property
    def running(self) -> Event | None:
        """Today's event, if there is just one that is not finished."""
        unfinished = [event for event in self.today if not event.finished]
        return unfinished[0] if len(unfinished) == 1 else None

    @cached_property
    def dates(self) -> list[Event | RegularDate]:
        events = next_dates(self._events).exclude(played_on=timezone.localdate())
        return in_order(events[:3], coming_dates(self.club))[:3]

    @cached_property
    def past_events(self) -> list[Event]:
        past = Q(played_on__lt=timezone.localdate()) | Q(played_on__gt=timezone.localdate(), finished=True)
        return list(self._events.filter(past)[:3])

    @cached_property
    def open_sheets(self) -> list[Sheet]:
        sheets = self.club.sheets.filter(table=None, finished=False, waiting=[])
        return list(with_results(sheets)[:_MOST_SHEETS])

    @cached_property
    def waiting_sheets(self) -> list[Sheet]:
        """These need a scorekeeper: to be confirmed, or to have their deals lined up."""
        sheets = self.club.sheets.filter(Q(finished=True, pending=True) | ~Q(waiting=[]))
        return list(with_results(sheets)[:_MOST_SHEETS])

    @cached_property
    def unfinished_events(self) -> list[Event]:
        begun = self.club.events.filter(Exists(Series.objects.filter(event=OuterRef("pk"))))
        return list(begun.filter(finished=False, played_on__lt=timezone.localdate())[:3])

    @cached_property
    def finished_sheets(self) -> list[Sheet]:
        return list(with_results(self.club.sheets.filter(_SETTLED, table=None))[:3])

    @cached_property
    def leaders(self) -> list[tuple[Season, ResultTable]]:
        seasons = self.club.seasons.filter(finished=False, source=None)[:_MOST_LEADERS]
        return [(season, main_table(season, public=False)) for season in seasons]

    @cached_property
    def other_seasons(self) -> list[Season]:
        seasons = self.club.seasons.filter(category="")
        return list(seasons.exclude(pk__in=[season.pk for season, _table in self.leaders]))

    @cached_property
    def winner(self) -> Winner | None:
        return last_winner(self._events, public=False)

    @cached_property
    def own_places(self) -> list[tuple[Event | Season, ResultRow]]:
        tables: list[tuple[Event | Season, ResultTable]] = [*self.leaders, *filter(None, [self.winner])]
        own = self.player and self.player.pk
        return [(thing, row) for thing, table in tables for row in table.rows if own in row.players]

    @cached_property
    def own_debt(self) -> int:
        return balance_of(self.player).owed if self.player else 0

    @cached_property
    def to_collect(self) -> int:
        """What all players together owe the club, in cents."""
        return sum(each.owed for each in debtors(self.club))

    @cached_property
    def first_steps(self) -> dict[str, bool]:
        """Says of each step toward a new club's first table whether it is done."""
        sheets = self.club.sheets
        has_result = (
            sheets.filter(finished=True).exists() or Deal.objects.filter(sheet__club=self.club).exists()
        )
        return {
            "players": self.club.players.exists(),
            "sheet": sheets.exists() or self.club.events.exists(),
            "deal": has_result,
        }

    @property
    def _events(self) -> QuerySet[Event]:
        return self.club.events.filter(division=None)
