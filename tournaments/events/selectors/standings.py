"""Events' standings, read with the same few queries whatever the size of the field."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, QuerySet, Sum, TextField
from django.db.models.functions import Cast

from clubs.models import shown_name
from core.turns import give_way
from engine.ranking import ranks
from scoring.models import Seat
from tournaments.calculations.draw import SMALLEST_TABLE
from tournaments.calculations.knockout import rank_by_round
from tournaments.calculations.standings import (
    Line,
    Played,
    Ruling,
    player_lines,
    ranked,
    series_begun,
    team_lines,
)
from tournaments.common.wording import joined
from tournaments.models import Entry, Event, Lot, MemberClub, Penalty, Ranking, Series, Table, Team

# As the database has it: making a UUID of each seat's player would take longer than the query.
_PLAYER_KEY = Cast("player", TextField())


class Entrant(NamedTuple):
    """An entry with its player. A thousand of these load several times faster than the models."""

    name: str
    number: int
    player: UUID
    status: str
    team: UUID | None
    tandem: UUID | None
    home_club: str
    replaced_by: int | None
    substitute: bool

    @property
    def is_playing(self) -> bool:
        return self.status == Entry.Status.PLAYING


class Placed(NamedTuple):
    """A row of any of an event's rankings."""

    rank: int | None  # None for one who is excluded, and for a substitute without a result
    name: str
    line: Line[Any]
    members: Sequence[Entrant]  # the player, or the team's


class _TableResult(NamedTuple):
    number: int
    counts: bool
    seats: list[tuple[str, int, int, int]]  # player, total, won, lost


@dataclass
class Standings:
    event: Event
    entrants: dict[int, Entrant] = field(default_factory=dict)  # by start number
    series: list[Series] = field(default_factory=list)
    played: list[Played] = field(default_factory=list)
    # Start numbers, by series and table.
    tables: dict[int, dict[int, list[int]]] = field(default_factory=dict)
    rulings: dict[tuple[int, int], list[Ruling]] = field(default_factory=dict)
    # Who sat for a row of the standings, by that row's start number and the series.
    sat_for: dict[tuple[int, int], int] = field(default_factory=dict)
    lots: list[Lot] = field(default_factory=list)
    teams: list[Team] = field(default_factory=list)

    @cached_property
    def lines(self) -> dict[int, Line[int]]:
        """The players' lines by start number, the best first and those without a rank last."""
        lines = player_lines(self.entrants, self.played, self.rulings)
        give_way()
        if self.event.advancing:
            void = {key for key, rulings in self.rulings.items() if any(each.voids for each in rulings)}
            rank_by_round(lines, self.tables, void)
        apart = {at: line for at, line in lines.items() if not self._has_rank(line)}
        order = ranked((line for at, line in lines.items() if at not in apart), self._lots_in_force)
        for line in apart.values():
            line.rank = len(order) + 1  # for seating by the standings
        return {line.who: line for line in order} | apart

    def _has_rank(self, line: Line[int]) -> bool:
        entrant = self.entrants[line.who]
        return entrant.status != Entry.Status.EXCLUDED and (line.has_result or not entrant.substitute)

    @property
    def _lots_in_force(self) -> list[list[Any]]:
        """A lot settles the tie as it stood, and none that comes about in a later series."""
        return [lot.order for lot in self.lots if lot.after_series == len(self.series)]

    @cached_property
    def overall(self) -> list[Placed]:
        rows = ((line, self.entrants[number]) for number, line in self.lines.items())
        return [
            Placed(line.rank if self._has_rank(line) else None, each.name, line, (each,))
            for line, each in rows
        ]

    @property
    def playing(self) -> list[Entrant]:
        return [each for each in self.entrants.values() if each.is_playing]

    @cached_property
    def open_series(self) -> set[int]:
        return {each.series for each in self.played if not each.counts}

    @cached_property
    def columns(self) -> list[Series]:
        """The series that have results to show."""
        begun = series_begun(self.played)
        return [each for each in self.series if each.number in begun]

    @property
    def provisional(self) -> bool:
        return any(each.number in self.open_series for each in self.columns)

    @property
    def is_complete(self) -> bool:
        """Tells whether every series that was planned has been played and counts."""
        planned = self.event.series_planned
        played_out = self.final_played if self.event.advancing else planned and len(self.series) >= planned
        return not self.open_series and bool(self.event.finished or played_out)

    @property
    def final_played(self) -> bool:
        return bool(self.event.advancing and self.series and len(self.tables[self.series[-1].number]) == 1)

    @cached_property
    def lone_team(self) -> Team | None:
        """The only team that has come to a league match, if it has enough players to have played."""
        if self.series or not self.event.division_id:
            return None
        sizes = Counter(each.team for each in self.entrants.values() if each.is_playing)
        present = [team for team in self.teams if sizes[team.pk]]
        return present[0] if len(present) == 1 and sizes[present[0].pk] >= SMALLEST_TABLE else None

    @property
    def walkover(self) -> Team | None:
        """The team that wins every planned series, because the match was finished without an opponent."""
        return self.lone_team if self.event.finished else None

    @property
    def has_results(self) -> bool:
        return bool(self.series or self.walkover)

    @cached_property
    def rankings(self) -> list[Ranking]:
        return list(self.event.rankings.all())

    @cached_property
    def names_clubs(self) -> bool:
        """A federation's players come from several clubs, and may be namesakes."""
        return MemberClub.objects.filter(club=self.event.club_id).exists()

    def club_of(self, entrant: Entrant) -> str:
        return entrant.home_club if entrant.home_club and self.names_clubs else ""

    def with_club(self, entrant: Entrant) -> str:
        return joined(entrant.name, self.club_of(entrant))

    def side(self, ranking: Ranking | None) -> list[Placed]:
        if ranking is None:
            return self.overall
        if ranking.of_teams:
            return self.of_teams(ranking.kind)
        numbers = set(ranking.entries.values_list("number", flat=True))
        rows = [row for row in self.overall if row.rank and row.line.who in numbers]
        places = ranks([(-row.line.rank,) for row in rows])
        return [row._replace(rank=rank) for row, rank in zip(rows, places, strict=True)]

    def of_teams(self, kind: str = Team.Kind.TEAM) -> list[Placed]:
        teams = {str(team.pk): team for team in self.teams if team.kind == kind}
        members: dict[str, list[Entrant]] = {pk: [] for pk in teams}
        for entrant in self.entrants.values() if teams else ():
            if team := getattr(entrant, kind):
                members[str(team)].append(entrant)
        finished = [series.number for series in self.series if series.number not in self.open_series]
        winner = self.walkover if kind == Team.Kind.TEAM else None
        lines = team_lines(
            {pk: [self.lines[each.number] for each in own] for pk, own in members.items()},
            range(1, (self.event.series_planned or 1) + 1) if winner else finished,
            by_match_points=self.event.by_match_points and kind == Team.Kind.TEAM,
            unopposed=str(winner.pk) if winner else None,
        )
        order = ranked(lines, self._lots_in_force)
        return [Placed(line.rank, teams[line.who].name, line, members[line.who]) for line in order]

    @property
    def ties(self) -> list[list[Line[Any]]]:
        """The groups of players or teams who have played and share a rank."""
        tables = [self.overall, *map(self.of_teams, Team.Kind.values)]
        by_rank = (group for table in tables for group in groupby(table, lambda row: row.rank))
        groups = ([row.line for row in rows] for rank, rows in by_rank if rank)
        return [tie for tie in groups if len(tie) > 1 and any(line.series for line in tie)]

    @property
    def substitutions(self) -> list[tuple[int, Entrant, Entrant, int]]:
        """Each substitution as its series, the seat's holder, the substitute and the first deal."""
        seats = Seat.objects.filter(sheet__table__series__event=self.event, substitute__isnull=False)
        found = seats.values_list("sheet__table__series__number", "player", "substitute", "substitute_from")
        by_id = {each.player: each for each in self.entrants.values()} if found else {}
        on_the_way = [
            (series, by_id[player], by_id[substitute], deal or 1)
            for series, player, substitute, deal in found
            if player in by_id and substitute in by_id  # or checked in since the entries were read
        ]
        whole = [
            (series, self.entrants[at], self.entrants[by], 1) for (at, series), by in self.sat_for.items()
        ]
        return sorted(on_the_way + whole, key=lambda each: (each[0], each[1].name, each[3]))

    def succession(self, number: int) -> Iterator[Entrant]:
        """Yields the entrant, and then each substitute who has taken the place of the one before."""
        entrant, seen = self.entrants.get(number), set()
        while entrant and entrant.number not in seen:
            yield entrant
            seen.add(entrant.number)
            has_gone = entrant.status == Entry.Status.LEFT
            entrant = self.entrants.get(entrant.replaced_by or 0) if has_gone else None

    def successor(self, number: int) -> Entrant | None:
        """Returns who plays on in that place: the entrant, a substitute who stays, or nobody."""
        return next((each for each in self.succession(number) if each.is_playing), None)

    def stand_ins(self, series: int) -> dict[int, int]:
        """Maps each substitute in that series, or the next to be seated, to whose result it is."""
        if series <= len(self.series):
            return {int(at): holder for at, holder in self.series[series - 1].stand_ins.items()}
        last = self.stand_ins(len(self.series)) if self.series else {}
        return {
            at: holder for at, holder in last.items() if (now := self.successor(holder)) and now.number == at
        }

    def up_to(self, series: int) -> "Standings":
        """Returns the standings after that series, by the results as they are now."""
        return replace(
            self,
            series=self.series[:series],
            played=[each for each in self.played if each.series <= series],
            tables={number: tables for number, tables in self.tables.items() if number <= series},
            rulings={key: rulings for key, rulings in self.rulings.items() if key[1] <= series},
        )

    def player_ids(self, numbers: Iterable[int]) -> list[UUID]:
        return [self.entrants[number].player for number in numbers]


@dataclass
class Rows:
    """What `load_standings` has read of an event. While only deals come in, most of it can be used again."""

    series: dict[UUID, tuple[tuple[int, int], list[_TableResult]]] = field(default_factory=dict)
    entries: list[tuple[Any, ...]] | None = None
    # By series: the results that it was made from, its seats, and its tables.
    played: dict[UUID, tuple[object, list[Played], dict[int, list[int]]]] = field(default_factory=dict)


def standings_of(event: Event, *, public: bool = False, rows: Rows | None = None) -> Standings:
    """`rows` must be from this `version` of the event, or new."""
    return load_standings([event], public=public, rows=rows)[0]


def load_standings(
    events: Sequence[Event], *, public: bool = False, rows: Rows | None = None
) -> list[Standings]:
    """With `public`, players go by their public names."""
    loaded = {event.pk: Standings(event) for event in events}
    tables = Table.objects.filter(series__event__in=events)
    # Seats are read first and entries last: what a desk adds in between is then never missing.
    results = _changed_results(tables, rows) if rows else _load_results(tables)
    penalties = Penalty.objects.filter(event__in=loaded, withdrawn_by=None)
    rulings = list(penalties.values_list("event", "entry__number", "series__number", "points", "voids"))
    give_way()
    numbers = _load_entrants(loaded, public, rows := rows or Rows())
    give_way()
    for series in Series.objects.filter(pk__in=results):
        _add_series(loaded[series.event_id], series, results[series.pk], numbers[series.event_id], rows)
    for event, player, number, points, voids in rulings:
        lines = (at for (at, series), by in loaded[event].sat_for.items() if (by, series) == (player, number))
        loaded[event].rulings.setdefault((next(lines, player), number), []).append(Ruling(points, voids))
    for lot in Lot.objects.filter(event__in=loaded):
        loaded[lot.event_id].lots.append(lot)
    for team in Team.objects.filter(event__in=loaded):
        loaded[team.event_id].teams.append(team)
    return list(loaded.values())


def _load_entrants(loaded: dict[UUID, Standings], public: bool, rows: Rows) -> dict[UUID, dict[str, int]]:
    """Fills in the entrants, and returns each event's start numbers by player."""
    numbers: dict[UUID, dict[str, int]] = {pk: {} for pk in loaded}
    names = ("player__name", "player__namesake", "player__public_name")
    details = ("number", "player", "status", "team", "tandem", "player__home_club", "replaced_by__number")
    columns = ("event", _PLAYER_KEY, *names, *details, "substitute")
    if rows.entries is None:
        rows.entries = list(Entry.objects.filter(event__in=loaded).values_list(*columns))
    for event, key, name, namesake, public_name, *rest in rows.entries:
        entrant = Entrant((public and public_name) or shown_name(name, namesake), *rest)
        loaded[event].entrants[entrant.number] = entrant
        numbers[event][key] = entrant.number
    return numbers


def _changed_results(tables: QuerySet[Table], rows: Rows) -> dict[UUID, list[_TableResult]]:
    """Reads only those series again in which a sheet has changed."""
    counted = tables.order_by().values_list("series").annotate(Count("pk"), Sum("sheet__version"))
    versions = {series: (count, total) for series, count, total in counted}
    changed = [
        pk for pk, version in versions.items() if pk not in rows.series or rows.series[pk][0] != version
    ]
    read = _load_results(tables.filter(series__in=changed))
    entered = {entry[1] for entry in rows.entries or ()}
    if any(seat[0] not in entered for results in read.values() for table in results for seat in table.seats):
        rows.entries, rows.played = None, {}  # the desk has seated somebody new since the event was read
    rows.series = {
        pk: (version, read[pk]) if pk in changed else rows.series[pk] for pk, version in versions.items()
    }
    return {pk: results for pk, (_version, results) in rows.series.items() if results}


def _load_results(tables: QuerySet[Table]) -> dict[UUID, list[_TableResult]]:
    """Returns the tables' results by series."""
    seats = defaultdict(list)
    stored = Seat.objects.filter(sheet__table__in=tables).order_by()
    for seat in stored.values_list("sheet__table", _PLAYER_KEY, "total", "won", "lost"):
        seats[seat[0]].append(seat[1:])
    results = defaultdict(list)
    columns = ("pk", "series", "number", "sheet__finished", "sheet__pending")
    for pk, series, number, finished, pending in tables.order_by("part").values_list(*columns):
        if pk in seats:
            results[series].append(_TableResult(number, finished and not pending, seats[pk]))
    return results


def _add_series(
    standings: Standings, series: Series, results: list[_TableResult], numbers: dict[str, int], rows: Rows
) -> None:
    series.event = standings.event
    standings.series.append(series)
    if series.stand_ins:
        numbers = _credited(standings, series, results, numbers)
    made_from, played, tables = rows.played.get(series.pk, (None, [], {}))
    if made_from is not results:
        played, tables = [], {}
        for table, counts, seats in results:
            own = [Played(numbers[seat[0]], series.number, *seat[1:], counts) for seat in seats]
            played += own
            tables.setdefault(table, []).extend(each.player for each in own)
        rows.played[series.pk] = results, played, tables
    standings.played += played
    standings.tables[series.number] = tables


def _credited(
    standings: Standings, series: Series, results: list[_TableResult], numbers: dict[str, int]
) -> dict[str, int]:
    """Maps players to start numbers, and a substitute to the number that the seat counts for."""
    seated = {numbers[seat[0]] for each in results for seat in each.seats}
    for at, holder in series.stand_ins.items():
        if int(at) in seated and holder in standings.entrants and holder not in seated:
            standings.sat_for.setdefault((holder, series.number), int(at))
    rows = {by: holder for (holder, number), by in standings.sat_for.items() if number == series.number}
    return {player: rows.get(at, at) for player, at in numbers.items()}


def live_version(events: Sequence[Event]) -> str:
    """Returns a version that changes whenever these events' pages do."""
    tables = Table.objects.filter(series__event__in=events)
    count, versions = tables.aggregate(Count("pk"), Sum("sheet__version")).values()
    return f"{sum(event.version for event in events)}.{count}.{versions or 0}"
