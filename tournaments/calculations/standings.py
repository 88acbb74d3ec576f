"""An event's standings: players by start number, and teams."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from engine.ranking import ranks

Who = TypeVar("Who", bound=Hashable)
Merit = tuple[float, ...]  # what lines are ranked by; the greater is the better


class Score(NamedTuple):
    total: int = 0
    won: int = 0
    lost: int = 0

    @property
    def merit(self) -> tuple[int, int, int]:
        """Tournament order 6.3.1: more points, then more games won, then fewer lost."""
        return self.total, self.won, -self.lost


_score = partial(tuple.__new__, Score)  # a third of the time of Score(), for each of a hall's seats


def add(scores: Iterable[Sequence[int]]) -> Score:
    return Score(*map(sum, zip(*scores, strict=True)))


class Played(NamedTuple):
    """A seat's result. A table that changed on the way gives a player two in one series."""

    player: int
    series: int
    total: int
    won: int
    lost: int
    counts: bool  # finished, and confirmed


class Ruling(NamedTuple):
    """What a penalty does to a player's series."""

    points: int  # taken off
    voids: bool = False  # the series counts zero


def after(score: Score, rulings: Iterable[Ruling]) -> Score:
    """Returns a series' score after its penalties. Points come off a voided series too."""
    points, voids = add(rulings)[:2]
    return Score(-points) if voids else score._replace(total=score.total - points)


@dataclass(slots=True)
class Line(Generic[Who]):
    """A player's or a team's figures in the standings."""

    who: Who  # a player's start number, or what identifies a team
    series: dict[int, Score] = field(default_factory=dict)  # by number; zero if seated but not begun
    score: Score = field(default_factory=Score)  # the sum of the series
    merit: Merit = ()
    rank: int = 1
    has_result: bool = False  # set only for players: has a penalty, or a seat in a series that has begun
    provisional: bool = False
    by_lot: bool = False  # a lot has broken its tie
    match_points: float = 0
    match_points_against: float = 0

    def totals(self, series: Iterable[int]) -> list[int | None]:
        """Returns the total in each of these series, or None where there is no score."""
        return [self.series[number].total if number in self.series else None for number in series]


def series_begun(played: Iterable[Played]) -> set[int]:
    """Returns the series that have a result. The others do not show in the standings yet."""
    return {each.series for each in played if each.counts or each.total or each.won or each.lost}


def player_lines(
    players: Iterable[int], played: Sequence[Played], rulings: Mapping[tuple[int, int], Sequence[Ruling]]
) -> dict[int, Line[int]]:
    """Adds up each player's series. `rulings` are keyed by player and series."""
    lines = {player: Line(player) for player in players}
    begun = series_begun(played)
    for player, series, total, won, lost, counts in played:
        line, score = lines[player], _score((total, won, lost))
        line.series[series] = add([score, line.series[series]]) if series in line.series else score
        if series in begun:
            line.has_result = True
            if not counts:
                line.provisional = True
    for (player, series), each in rulings.items():
        lines[player].series[series] = after(lines[player].series.get(series, Score()), each)
        lines[player].has_result = True
    for line in lines.values():
        line.score = add(line.series.values())
        line.merit = (line.has_result, *line.score.merit)
    return lines


def team_lines(
    teams: Mapping[Who, Sequence[Line[int]]],
    finished: Collection[int],
    *,
    by_match_points: bool,
    unopposed: Who | None = None,
) -> list[Line[Who]]:
    """A team that is `unopposed` is present in each series, and scores nothing in it."""
    lines = []
    for team, members in teams.items():
        numbers = sorted({number for member in members for number in member.series})
        series = {n: add(member.series[n] for member in members if n in member.series) for n in numbers}
        if team == unopposed:
            series = dict.fromkeys(finished, Score())
        provisional = any(member.provisional for member in members)
        lines.append(Line(team, series, add(series.values()), provisional=provisional))
    for number in finished:
        _award_match_points(lines, number)
    for line in lines:
        line.merit = (line.match_points if by_match_points else 0, bool(line.series), *line.score.merit)
    return lines


def _award_match_points(teams: Sequence[Line[Who]], series: int) -> None:
    """Gives a point for each team beaten and half for a tie. An absent team gets none."""
    present = [team for team in teams if series in team.series]
    places = ranks([team.series[series].merit for team in present])
    sharing = Counter(places)
    for team in teams:
        team.match_points_against += len(teams) - 1
    for team, place in zip(present, places, strict=True):
        points = len(teams) - place - (sharing[place] - 1) / 2
        team.match_points += points
        team.match_points_against -= points


def ranked(lines: Iterable[Line[Who]], lots: Sequence[Sequence[Who]] = ()) -> list[Line[Who]]:
    """Sorts the best first. Equals share a rank, unless a lot among all of them decides."""
    ties: dict[Merit, list[Line[Who]]] = defaultdict(list)
    for line in lines:
        ties[line.merit].append(line)
    order: list[Line[Who]] = []
    for merit in sorted(ties, reverse=True):
        tie, rank = ties[merit], len(order) + 1
        lot = _lot_among(tie, lots) if len(tie) > 1 else None
        if lot:
            tie.sort(key=lambda line: lot[line.who])
        for at, line in enumerate(tie):
            line.rank, line.by_lot = rank + at if lot else rank, bool(lot)
        order += tie
    return order


def _lot_among(tie: Sequence[Line[Who]], lots: Sequence[Sequence[Who]]) -> dict[Who, int] | None:
    for lot in reversed(lots):
        places = {who: at for at, who in enumerate(lot)}
        if all(line.who in places for line in tie):
            return places
    return None
