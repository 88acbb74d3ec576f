"""Reads and checks the foot. Forms differ in its rows, so each figure is sought where most seats have it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import prod
from typing import NamedTuple

from engine.skat.standings import Column, standings
from photos.reading.cells import Cells
from photos.reading.ink import Array
from photos.reading.odds import Cell
from photos.reading.result import RULES, FootColumn, Slip, SlipCode
from photos.reading.rows import SLIP, miscounted, miswritten

_CODES: dict[str, SlipCode] = {
    "points": "foot_points",
    "won": "foot_won",
    "lost": "foot_lost",
    "own_bonus": "foot_own_bonus",
    "others_bonus": "foot_others_bonus",
    "total": "foot_total",
}
_BONUSES, _OFTEN = (30, 40, 50), 15 * SLIP


class _Figure(NamedTuple):
    of: Callable[[int], float]
    likeliest: list[int]


class _Way(NamedTuple):
    odds: float
    figures: dict[tuple[str, int], int]  # by name and seat, as the writer has them
    slips: tuple[Slip, ...]


def _whole(cell: Cell) -> _Figure:
    return _Figure(lambda number: cell.of(number) + (number == 0) * cell.dash, cell.likeliest)


def _half(cell: Cell, side: int) -> _Figure:
    """One side of "won : lost"."""
    if not (pair := re.fullmatch(r"(\d+):(\d+)", cell.text)):
        return _Figure(lambda _number: 0, [])
    pattern = f"{pair[1]}:{{}}" if side else f"{{}}:{pair[2]}"
    return _Figure(lambda number: cell.says(pattern.format(number)), [int(pair[side + 1])])


def groups_of(cells: Cells) -> Iterator[list[Cell]]:
    """A figure stands under the seats' running totals, across all their columns, or under their counts."""
    seats = cells.columns.seats
    counts = tuple(at for seat in seats for at in seat[1:])
    for at in range(len(cells)):
        apart = cells.row(at)
        yield [apart[seat[0]] for seat in seats]
        yield cells.row(at, counts)[seats[0][0] :][: len(seats)]
        yield from ([apart[column] for column in counts[side::2]] for side in (0, 1) if counts)


class Foot:
    def __init__(self, groups: Iterable[list[Cell]]) -> None:
        """Each group has a cell for each seat."""
        self.groups = list(groups)

    def read_by(self, layer: Array) -> None:
        self.groups = [[Cell(cell.features, layer) for cell in group] for group in self.groups]

    def odds_of_points(self, points: tuple[int, ...]) -> float:
        """The first row repeats the last running totals, which no later row confirms."""
        return prod(
            max((group[seat].of(each) for group in self.groups[:2]), default=0) + 0.003
            for seat, each in enumerate(points)
        )

    def check(
        self, written: Sequence[Column], right: Sequence[Column]
    ) -> tuple[list[FootColumn], list[Slip]]:
        """`written` is where the writer's own columns end, with any slips in them."""
        seats, ways = range(len(right)), [_Way(1, {}, ())]
        true, read = standings(right, RULES), set()
        for name, code in _CODES.items():
            expected = [{*_due(name, seat, ways[0], written), getattr(true[seat], name)} for seat in seats]
            place = self._place(expected)
            for seat in seats:
                figure = place[seat] if place else _Figure(lambda _number: 0, [])
                if figure.likeliest:
                    read.add((name, seat))
                longer = []
                for way in ways:
                    due = [*_due(name, seat, way, written), getattr(true[seat], name)]
                    for odds, value, is_slip in _options(name, figure, due):
                        slips = (*way.slips, Slip(code, seat + 1, value, due[0])) if is_slip else way.slips
                        longer.append(_Way(way.odds * odds, way.figures | {(name, seat): value}, slips))
                ways = sorted(longer, key=lambda way: -way.odds)[:16]
        best = ways[0]
        columns = [{name: best.figures[name, at] for name, at in read if at == seat} for seat in seats]
        return [FootColumn(**column) for column in columns], list(best.slips)

    def _place(self, expected: list[set[int]]) -> list[_Figure] | None:
        def matches(place: list[_Figure]) -> float:
            odds = [max(map(figure.of, due)) for figure, due in zip(place, expected, strict=False)]
            return sum((each > 0.05) + each / 10 for each in odds)

        places = [[*map(_whole, group)] for group in self.groups]
        places += [[_half(cell, side) for cell in group] for group in self.groups for side in (0, 1)]
        best = max(places, key=matches, default=None)
        return best if best and matches(best) >= 2 else None


def proves_the_end(columns: Sequence[FootColumn], slips: Sequence[Slip]) -> bool:
    """Whether the foot goes on from the last line that was read. If not, deals may be missing there."""
    differs = any(slip.code in ("foot_points", "foot_won", "foot_lost") for slip in slips)
    return not differs and any(each.points is not None or each.total is not None for each in columns)


def _due(name: str, seat: int, way: _Way, written: Sequence[Column]) -> list[int]:
    """What the writer should get, from the figures above it in the foot, or else from the columns."""
    if name in ("points", "won", "lost"):
        return [getattr(written[seat], name)]
    footed = [
        Column(*(way.figures[part, at] for part in ("points", "won", "lost"))) for at in range(len(written))
    ]
    due = [getattr(standings(columns, RULES)[seat], name) for columns in (footed, written)]
    if name == "total":
        return [sum(way.figures[part, seat] for part in ("points", "own_bonus", "others_bonus")), *due]
    return due


def _options(name: str, figure: _Figure, due: list[int]) -> Iterator[tuple[float, int, bool]]:
    for value in dict.fromkeys(due):
        yield (figure.of(value) + 2e-5) * (1 if value == due[0] else 0.1), value, False
    # The total is the hardest sum of the list. Its slip has no later figure to bear it out, either,
    # and a missed one costs more than a needless look.
    often = _OFTEN if name == "total" else SLIP
    for value in miswritten(due[0], figure.likeliest, figure.of):
        if value not in due and (name not in ("won", "lost") or abs(value - due[0]) <= 3):
            # In the foot, a sum is often off by what one game adds.
            share = max(miscounted(value - due[0]), 0.1 * (abs(value - due[0]) in _BONUSES))
            yield often * share * figure.of(value), value, True
