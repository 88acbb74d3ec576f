"""What a corrected result overturns: a seat in a knock-out, a place in the next stage, or a prize."""

from typing import NamedTuple

from django.db.models import Q

from tournaments.events.selectors.knockout import mismatches
from tournaments.events.selectors.money import Accounts, accounts
from tournaments.events.selectors.series import hall_of
from tournaments.events.selectors.stages import qualified_now
from tournaments.events.selectors.standings import Entrant, Standings, standings_of
from tournaments.events.wording import describe_mismatches, describe_prizes, describe_stage
from tournaments.models import CashEntry, Entry, Event, NextStage, Series, Table


class Round(NamedTuple):
    series: Series
    gained: list[Entrant]  # they go on, and have no seat
    lost: list[Entrant]
    swaps: list[tuple[Entrant, Entrant]]  # one of each, where the table has not begun
    begun: list[Table]  # the lists of the others who have lost their place

    def __str__(self) -> str:
        return describe_mismatches(self.series, self.gained, self.lost)


class Stage(NamedTuple):
    link: NextStage
    gained: list[Entrant]
    lost: list[Entrant]

    def __str__(self) -> str:
        return describe_stage(self.link.stage, self.gained, self.lost)


class Overturned(NamedTuple):
    event: Event
    rounds: list[Round]
    stages: list[Stage]
    money: Accounts | None  # if prizes have changed

    def __bool__(self) -> bool:
        return bool(self.rounds or self.stages or self.money)

    @property
    def sentences(self) -> list[str]:
        prizes = [describe_prizes(self.money.changed)] if self.money else []
        return [*map(str, self.rounds), *map(str, self.stages), *prizes]


def overturned(event: Event, standings: Standings | None = None) -> Overturned:
    """Reads the standings only if the event has a knock-out, a next stage or prizes."""
    links = list(event.next_stages.select_related("stage", "ranking"))
    has_won = Q(prize_awarded__isnull=False) | Q(payments__kind=CashEntry.Kind.PRIZE)
    has_prizes = event.entries.filter(has_won).exists()
    if not (event.advancing or links or has_prizes):
        return Overturned(event, [], [], None)
    standings = standings or standings_of(event)
    rounds = (_round(standings, series) for series in standings.series[1:])
    money = accounts(standings) if has_prizes else None
    return Overturned(
        event,
        [each for each in rounds if each],
        [each for link in links if (each := _stage(standings, link))],
        money if money and money.changed else None,
    )


def _round(standings: Standings, series: Series) -> Round | None:
    gained, lost = mismatches(standings, series)
    if not (gained or lost):
        return None
    tables = {at: each for each in hall_of(series, standings).tables for at in each.numbers}
    seated = [each for each in lost if each.number in tables]
    movable = [each for each in seated if not tables[each.number].has_begun]
    begun = dict.fromkeys(tables[each.number].table for each in seated if each not in movable)
    return Round(series, gained, lost, list(zip(gained, movable, strict=False)), list(begun))


def _stage(standings: Standings, link: NextStage) -> Stage | None:
    now, then = set(qualified_now(standings, link)), set(link.qualified)
    if now == then:
        return None
    there = set(link.stage.entries.filter(status=Entry.Status.PLAYING).values_list("player", flat=True))
    entrants = standings.entrants.items()
    gained = [each for at, each in entrants if at in now and at not in then and each.player not in there]
    lost = [each for at, each in entrants if at in then and at not in now and each.player in there]
    return Stage(link, gained, lost) if gained or lost else None
