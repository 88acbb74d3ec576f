"""The hall during a series: who sits where, how far each table is, and who plays next."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.errors import Conflict
from core.names import alphabetical
from scoring.games import CARD_GAMES
from scoring.models import Seat
from tournaments.calculations.draw import Draw, Findings, SeatingCosts
from tournaments.calculations.fixtures import LINE_UP
from tournaments.calculations.seating import findings
from tournaments.events.selectors.knockout import mismatches, qualifiers
from tournaments.events.selectors.standings import Entrant, Standings
from tournaments.models import Event, Series, Table

TABLE_STATES = ("open", "playing", "submitted", "confirmed")
_NAMED = 30  # open tables in one message


class TableView(NamedTuple):
    """One list of a table, with its players and the number of deals entered."""

    table: Table
    players: list[Entrant]  # by seat
    substitutes: dict[int, tuple[Entrant, int]]  # by the start number replaced, with the first deal
    deals: int

    @property
    def numbers(self) -> list[int]:
        return [player.number for player in self.players]

    @property
    def seats(self) -> list[tuple[Entrant, tuple[Entrant, int] | None]]:
        return [(player, self.substitutes.get(player.number)) for player in self.players]

    @property
    def at_the_table(self) -> list[Entrant]:
        """The players by seat, with each substitute in the place of the player replaced."""
        return [substitute[0] if substitute else player for player, substitute in self.seats]

    @property
    def has_begun(self) -> bool:
        sheet = self.table.sheet
        return bool(self.deals or sheet.totals or sheet.waiting or self.substitutes or self.table.part > 1)

    @property
    def state(self) -> str:
        sheet = self.table.sheet
        if sheet.finished:
            return "submitted" if sheet.pending else "confirmed"
        return "playing" if self.deals else "open"


@dataclass
class Hall:
    """All the tables of one series."""

    series: Series
    standings: Standings
    tables: list[TableView]

    @cached_property
    def current(self) -> list[TableView]:
        """Each table's latest list."""
        return [each for each in self.tables if each.table.sequel_id is None]

    @cached_property
    def table_of(self) -> dict[int, TableView]:
        return {number: each for each in self.current for number in each.numbers}

    @cached_property
    def substituting(self) -> dict[int, TableView]:
        return {
            substitute.number: each for each in self.tables for substitute, _deal in each.substitutes.values()
        }

    @property
    def waiting(self) -> list[Entrant]:
        """The players who could play in this series, and have no seat."""
        if self.standings.event.advancing and self.series.number > 1:
            return mismatches(self.standings, self.series).left_out
        busy = self.table_of.keys() | self.substituting.keys()
        return [
            each
            for each in self.standings.entrants.values()
            if each.is_playing and each.number not in busy and self.has_room_in_team(each)
        ]

    def has_room_in_team(self, player: Entrant) -> bool:
        """In a league, one who is lined up for the next series is no fifth player in this one."""
        if not self.standings.event.division_id:
            return True
        seated = [each for table in self.current for each in table.players if each.team == player.team]
        return player.team is not None and len(seated) < LINE_UP

    @property
    def missing(self) -> list[TableView]:
        return [each for each in self.tables if not each.table.sheet.finished]

    @property
    def submitted(self) -> list[TableView]:
        return [each for each in self.tables if each.table.sheet.submitted]

    @property
    def to_line_up(self) -> list[TableView]:
        """The lists for which a phone has deals that differ."""
        return [each for each in self.tables if each.table.sheet.waiting]

    @property
    def gone(self) -> list[tuple[Entrant, TableView]]:
        """The players who have left before this series, but whose table cannot do without their seat."""
        if self.under_way or self.series.number - 1 not in self.standings.open_series:
            return []
        return [
            (player, each) for each in self.current for player in each.at_the_table if not player.is_playing
        ]

    @property
    def under_way(self) -> bool:
        """Tells whether the series has begun. One quick table is not enough for that."""
        most_have_begun = 2 * sum(each.has_begun for each in self.current) > len(self.current)
        one_has_finished = any(each.table.sheet.finished for each in self.current)
        return bool(self.series.started) or most_have_begun or one_has_finished

    @property
    def by_name(self) -> list[tuple[Entrant, int, int]]:
        """Every seated player with table and seat, in alphabetical order."""
        seats = [
            (player, each.table.number, at)
            for each in self.current
            for at, player in enumerate(each.at_the_table, 1)
        ]
        return sorted(seats, key=lambda seat: alphabetical(seat[0].name))

    @property
    def findings(self) -> Findings:
        """The flaws of the seating as it is now."""
        draw = self._draw([player for each in self.current for player in each.players])
        by_standing = self.series.seating in (Series.Seating.STANDINGS, Series.Seating.SEASON)
        tables = [each.numbers for each in self.current]
        return findings(replace(draw, method="standings") if by_standing else draw, tables)

    def room_for(self, number: int) -> TableView | None:
        """Returns the short table that suits a latecomer best."""
        joinable = [
            each
            for each in self.current
            if len(each.players) < self.standings.event.table_size and not each.table.sheet.finished
            if each.table.sheet.length or not each.deals
        ]
        cost = self._costs().to_company
        return min(joinable, key=lambda each: (cost(number, each.numbers, number), each.deals), default=None)

    def with_exchanged(self, numbers: Mapping[int, int]) -> dict[int, list[int]]:
        return {each.table.number: [numbers.get(at, at) for at in each.numbers] for each in self.current}

    def without(self, number: int) -> dict[int, list[int]] | None:
        """The seating without that player, if there is one that leaves alone the tables that have begun.

        A table that gets too small takes a player from a larger one, or else is shared out among the others.
        """
        own, sizes = self.table_of[number], CARD_GAMES[self.standings.event.game].seats
        if own.has_begun:
            return None
        tables = self.with_exchanged({})
        (short := tables[own.table.number]).remove(number)
        if len(short) in sizes:
            return tables
        others = [tables[each.table.number] for each in self.current if each != own and not each.has_begun]
        cost = self._costs().to_company
        if spare := [(table, at) for table in others[::-1] if len(table) > sizes[0] for at in table[::-1]]:
            table, mover = min(spare, key=lambda each: cost(each[1], short, each[1]))
            table.remove(mover)
            short.append(mover)
            return tables
        for mover in tables.pop(own.table.number):
            if not (roomy := [table for table in others if len(table) < sizes[-1]]):
                return None
            min((len(table), cost(mover, table, mover), table) for table in roomy)[2].append(mover)
        return tables

    def _costs(self) -> SeatingCosts:
        return SeatingCosts(self._draw(list(self.standings.entrants.values())))

    def _draw(self, players: Sequence[Entrant]) -> Draw:
        return draw_for(self.standings, players, seed=0, before=self.series.number)


def hall_of(series: Series, standings: Standings) -> Hall:
    by_id = {each.player: each for each in standings.entrants.values()}
    players, substitutes = defaultdict(list), defaultdict(dict)  # type: ignore[var-annotated]
    seats = Seat.objects.filter(sheet__table__series=series)
    columns = ("sheet__table", "player", "substitute", "substitute_from")
    for table, player, substitute, deal in seats.values_list(*columns):
        if player in by_id:  # or seated since the standings were read
            players[table].append(by_id[player])
            if substitute in by_id:
                substitutes[table][by_id[player].number] = (by_id[substitute], deal)
    tables = series.tables.select_related("sheet").defer("sheet__rules").order_by("number", "part")
    counted = tables.annotate(entered=Count("sheet__deals"))
    views = [TableView(each, players[each.pk], substitutes[each.pk], each.entered) for each in counted]
    return Hall(series, standings, views)


def next_field(standings: Standings) -> list[Entrant]:
    """Returns the players of the next series."""
    if not (standings.event.advancing and standings.series):
        return standings.playing
    through = qualifiers(standings, standings.series[-1].number).values()
    return sorted(set(through), key=lambda each: each.number)


def draw_for(
    standings: Standings, players: Sequence[Entrant], *, seed: int, before: int | None = None
) -> Draw:
    def groups(key: Callable[[Entrant], Hashable]) -> list[list[int]]:
        found = defaultdict(list)
        for each in players:
            if key(each):
                found[key(each)].append(each.number)
        return [group for group in found.values() if len(group) > 1]

    event, numbers = standings.event, {each.number for each in players}
    # A substitute has met those whom the seat has met.
    stand_ins = standings.stand_ins(before or len(standings.series) + 1)
    now = {holder: at for at, holder in stand_ins.items() if holder not in numbers}
    return Draw(
        method="draw",
        seed=seed,
        players=[each.number for each in players],
        table_size=event.table_size,
        even_turns=not event.advancing,  # who goes on is not known, so no turn can be promised
        teams=groups(lambda each: each.team) + groups(lambda each: each.tandem),
        clubs=groups(lambda each: each.home_club.casefold()) if event.clubs_apart else [],
        earlier=[
            [sorted({now.get(each, each) for each in tables[at]}) for at in sorted(tables)]
            for number, tables in standings.tables.items()
            if before is None or number < before
        ],
    )


def check_all_count(events: Sequence[Event], field: str) -> None:
    uncounted = Table.objects.filter(
        Q(sheet__finished=False) | Q(sheet__pending=True) | ~Q(sheet__waiting=[]), series__event__in=events
    )
    if not (count := uncounted.count()):
        return
    first = uncounted.select_related("series__event").order_by("series__created", "number", "part")[:_NAMED]
    parts = []
    for series, tables in groupby(first, lambda table: table.series):
        labels = [table.label for table in tables]
        text = ngettext(
            "table %(tables)s of series %(series)s", "tables %(tables)s of series %(series)s", len(labels)
        )
        where = f" ({series.event})" if len(events) > 1 else ""
        parts.append(text % {"tables": ", ".join(labels), "series": series.number} + where)
    if count > _NAMED:
        parts.append(_("%(count)s more") % {"count": count - _NAMED})
    message = _("Still open or not confirmed: %(tables)s.") % {"tables": "; ".join(parts)}
    raise Conflict("tables_open", field, message)
