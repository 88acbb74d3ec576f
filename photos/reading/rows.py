"""What one row of a list may say, before the rows above it are known."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import log10, prod
from typing import Any, NamedTuple

import numpy as np

from engine.skat.figures import possible_figures
from engine.skat.games import NULL_VALUES, Game, most_matadors
from photos.reading.columns import LEVELS, Columns
from photos.reading.games import writings
from photos.reading.ink import Array
from photos.reading.odds import FLOOR, LEAST, MOST, Cell

SLIP = 0.02  # how often a writer gets one figure wrong
# Higher than it happens, or a game with one matador more would too often explain a wrong figure away.
_MISVALUING = 3 * SLIP
_RARELY = 0.002
_OFF_BY = {10: 0.12, 100: 0.06, 1: 0.06, 2: 0.03, 20: 0.03, 50: 0.02, 30: 0.01, 40: 0.01}
_MASKS = np.arange(1 << len(LEVELS))[:, None] >> np.arange(len(LEVELS)) & 1
_FIGURES = np.array(sorted(possible_figures(0)))


class Habits(NamedTuple):
    """How often this writer leaves out each part of a line."""

    game: float
    figure: float
    total: float
    counts: float


class Entry(NamedTuple):
    odds: float
    score: int
    figure: int  # as it is written


def miscounted(by: int) -> float:
    """The share of all slips in adding that are off by this much."""
    return _OFF_BY.get(abs(by), 0.006 if abs(by) < 10 else 0.002)


def miswritten(right: int, likeliest: Sequence[int], odds_of: Callable[[int], float]) -> list[int]:
    """The wrong sums that are worth trying. A usual slip is, even where it is not the likeliest reading."""
    usual = (right + sign * by for by in _OFF_BY for sign in (1, -1))
    found = [*likeliest, *(each for each in usual if odds_of(each) > max(3e-4, odds_of(right) / 30))]
    return [each for each in dict.fromkeys(found) if each != right]


def _misvalued(figure: int, score: int, base: int) -> float:
    """The share of all wrong figures that this one has."""
    if figure in (score / 2, -score, -score / 2):
        return 0.3 if figure == score / 2 else 0.05
    if figure * score < 0:
        return 1e-4
    if base in NULL_VALUES.values() and abs(figure) // (1 if score > 0 else 2) in NULL_VALUES.values():
        return 0.15
    step = base * (1 if score > 0 else 2)
    return 0.15 if abs(figure - score) == step else 0.005 + miscounted(figure - score) / 4


class Row:
    def __init__(self, cells: Sequence[Cell], columns: Columns, usual_ink: float = 0) -> None:
        """`usual_ink` is the `ink` of a game in this list, once that is known."""
        self.cells, self.columns, self.usual_ink = cells, columns, usual_ink
        self.base, self.held, self.lacking = cells[columns.base : columns.base + 3]
        self.figures = [cells[at] for at in columns.figures]
        self.ticks = [cells[at] for at in columns.ticks]
        self.points = [cells[seat[0]] for seat in columns.seats]
        self.counts = [[cells[at] for at in seat[1:]] for seat in columns.seats]  # won and lost, or none
        self._entries = cells[columns.base : columns.seats[-1][0] + 1]

    def read_by(self, layer: Array, usual_ink: float) -> "Row":
        cells = [
            cell if cell.blank > 0.9999 else Cell(cell.features, layer, cell.struck, cell.ink)
            for cell in self.cells
        ]
        return Row(cells, self.columns, usual_ink)

    def _of_others(self, seat: int | None) -> list[Cell]:
        """The cells of all seats but this one, which counts from 0."""
        return [
            self.cells[at] for other, each in enumerate(self.columns.seats) if other != seat for at in each
        ]

    @cached_property
    def written(self) -> tuple[bool, ...]:
        """Which of the parts in `Habits` seem to be there."""
        counts = [cell for cells in self.counts for cell in cells]
        parts = ([self.base], self.figures, self.points, counts)
        return tuple(any(cell.nothing < 0.3 for cell in part) for part in parts)

    @property
    def is_plainly_a_game(self) -> bool:
        """A quick sign that the columns are the right ones."""
        figures = {abs(int(cell.likeliest[0])) for cell in self.figures if cell.likeliest}
        bases = [base for base in self.base.likeliest[:1] if base in writings().base and base]
        return any(figure % base == 0 for figure in figures for base in bases) and self.written[2]

    @property
    def agreement(self) -> float:
        """From 0 to 1, how well the game gives the figure beside it, with a total to follow."""
        if not all(self.written[:3]):
            return 0
        odds = self.games @ self.written_figures()[writings().score - LEAST]
        return min(max(log10(odds + 1e-30) + 8, 0) / 5, 1)

    @property
    def seems_a_game(self) -> bool:
        """Whether figures stand where a game has them, even if they do not agree."""
        has_figures = self.base.text.isdigit() and any(cell.text.isdigit() for cell in self.figures)
        # The labels of the foot can pass for figures too, but there every seat has a number.
        totals = sum(any(map(str.isdigit, cell.text)) for cell in self.points)
        return self.is_plainly_a_game or (has_figures and len(self.base.text) <= 2 and totals == 1)

    @cached_property
    def games(self) -> Array:
        """The odds of each of the writings, from the base value, the matadors and the ticks."""
        known, most = writings(), most_matadors(Game.CLUBS)
        bases = np.r_[self.base.nothing, self.base.numbers[1 - LEAST : 60 - LEAST]] + 30 * FLOOR
        held, lacking = (
            each.numbers[1 - LEAST : most + 1 - LEAST] + 50 * FLOOR for each in (self.held, self.lacking)
        )
        none = self.held.nothing * self.lacking.nothing
        matadors = np.r_[none, held * self.lacking.nothing, lacking[::-1] * self.held.nothing]
        odds: Array = known.odds * bases[known.base] * matadors[known.matadors] * self._tick_sets[known.ticks]
        return odds

    @cached_property
    def _tick_sets(self) -> Array:
        """The odds of each set of ticks. On a form with other columns for them, only their number counts."""
        odds = [(max(cell.blank + 0.05 * cell.dash, cell.hidden) + 2e-5, cell.ticked) for cell in self.ticks]
        if self._strokes < 1.5:  # a lone scrawl is more often a hasty tick than one that was struck out
            odds = [
                (without * (1 - 0.85 * cell.struck), ticked + 0.4 * cell.struck)
                for cell, (without, ticked) in zip(self.ticks, odds, strict=True)
            ]
        by_number = np.array([1.0])
        for each in odds:
            by_number = np.convolve(by_number, each)
        any_order: Array = np.r_[by_number, [FLOOR] * len(LEVELS)][_MASKS.sum(axis=1)]
        if len(odds) != len(LEVELS):
            return any_order
        exact: Array = np.array(odds)[np.arange(len(LEVELS)), _MASKS].prod(axis=1)
        return exact + _RARELY * any_order

    def scores(self, habits: Habits) -> Array:
        """The odds of each score from LEAST to MOST, by what stands before the figure."""
        odds = np.bincount(writings().score - LEAST, self.games, MOST + 1 - LEAST)
        odds[_FIGURES - LEAST] += self._figure_only(habits)
        return odds

    def _figure_only(self, habits: Habits) -> float:
        no_game = self.base.nothing * self.held.nothing * self.lacking.nothing * self._tick_sets[0]
        return float(no_game) * habits.game / 60

    def facts(self, score: int, habits: Habits) -> tuple[dict[str, Any], float]:
        """The likeliest game with this score, and how sure that is."""
        known, bare = writings(), self._figure_only(habits)
        odds = np.bincount(known.game, self.games * (known.score == score))
        if bare >= odds.max():
            return {"figure": score}, bare / (bare + odds.sum())
        return known.facts[int((known.game == odds.argmax()).argmax())], odds.max() / (bare + odds.sum())

    def written_figures(self) -> Array:
        """The odds of each figure from LEAST to MOST. What stands under lost is negative."""
        won, lost = self.figures[0], self.figures[-1]
        negative, positive = lost.numbers[:-LEAST], lost.numbers[1 - LEAST : 1 - 2 * LEAST][::-1]
        if won is lost:
            return np.concatenate([negative + positive, [FLOOR], won.numbers[1 - LEAST :]])
        below = (negative + positive) * won.nothing + 0.1 * won.numbers[:-LEAST] * lost.nothing
        return np.concatenate([below, [0], won.numbers[1 - LEAST :] * lost.nothing])

    def declares(self, seat: int, won: bool, habits: Habits) -> float:
        """The odds of all the seats' cells but the declarer's total."""
        # The odds that the row counts, for all that seems to run through it.
        stands: float = 10 ** -min(0.4 * self._strokes, 1.5)
        odds = stands * prod(cell.nothing for cell in self._of_others(seat))
        if not (counts := self.counts[seat]):
            return odds
        own, other = counts if won else counts[::-1]
        marked = (own.marked + habits.counts * own.nothing) * other.nothing
        return odds * (marked + _RARELY * other.marked * own.nothing)

    def has_entry_for(self, seat: int) -> bool:
        return any(self.cells[at].nothing < 0.7 for at in self.columns.seats[seat])

    @cached_property
    def _passed_tick(self) -> float:
        cells = [self.cells[at] for at in self.columns.passed]
        marks = [(1 - cell.blank - 0.7 * cell.dash) * (1 - cell.struck) for cell in cells]
        return min(max([0, *marks, *(cell.ticked for cell in cells)]), 1)

    @cached_property
    def _dashed(self) -> bool:
        return sum(cell.dash > 0.5 for cell in (self.base, *self.figures, *self.points)) >= 2

    @cached_property
    def passed(self) -> float:
        """A passed deal has a tick, dashes, a stroke through the row, some word, or nothing at all."""
        others = [cell.nothing + 0.01 * (cell.text in ("0", "?")) for cell in self._entries]
        unticked = 0.2 if self._dashed else 0.001 if self._strokes > 3 and not self.is_bare else 0.03
        ticked = self._passed_tick ** (2 if self.is_covered else 1)
        return 0.05 * prod(min(each, 1) for each in others) * (ticked + unticked)

    @cached_property
    def _strokes(self) -> float:
        """How many cells are struck through. A row of crosses looks much the same."""
        return sum(cell.struck * (0.25 if cell in self.ticks else 1) for cell in self._entries)

    @cached_property
    def is_covered(self) -> bool:
        """Whether the strokes are still there once a straight line is taken out, as a crease would not be."""
        return sum(cell.hidden > 0.5 for cell in self._entries) >= 8

    @cached_property
    def ink(self) -> float:
        """How much darker the base value or the figure is than the ticks, whatever runs through them all."""
        ticks = np.median([cell.ink for cell in self.ticks])
        return max(cell.ink for cell in (self.base, *self.figures)) - float(ticks)

    @property
    def is_bare(self) -> bool:
        """Whether no game can stand under the strokes. A line through an empty row is a passed deal."""
        return self.usual_ink > 0 and self.ink < 0.35 * self.usual_ink

    def strays(self, declarer: int | None) -> int:
        """How many of the other seats' cells seem to hold figures, as they do in a very grainy picture."""
        others = self._of_others(None if declarer is None else declarer - 1)
        return sum(cell.text.isdigit() and cell.struck < 0.5 for cell in others)

    @cached_property
    def struck(self) -> float:
        """Writers strike out games. A line through a row without one is more often a crease."""
        has_digits = sum(any(map(str.isdigit, cell.text)) for cell in self._entries) >= 2
        hides_a_game = has_digits or (self.is_covered and self._passed_tick < 0.5)
        odds = 1e-7 if self.is_bare else 0.005 if hides_a_game else 2e-5
        return float(odds * 10 ** (-1.5 * max(5 - self._strokes, 0) ** 2))

    @property
    def is_plainly_passed(self) -> bool:
        return self.passed > 1e-4 and (self._passed_tick > 0.5 or self._strokes < 1.5 or self.is_bare)

    @property
    def is_void(self) -> bool:
        """Whether the row can be passed over without a word."""
        return self._strokes > 3 or self.unused > 2e-6

    @cached_property
    def unused(self) -> float:
        """The odds of this row below the last deal, where strokes and signatures may cross it."""
        odds = prod(min(cell.nothing + 0.02, 1) for cell in self._entries)
        if self._strokes > 3:
            return max(odds, 0.3)
        odds *= 1e-2 if sum(self.written) >= 3 else 1
        return odds * (1.001 - self._passed_tick) * (0.1 if self._dashed else 1)


class Weighed:
    """A row's likely scores and figures, for a writer with known habits."""

    def __init__(self, row: Row, habits: Habits) -> None:
        self.row, self.habits = row, habits
        self._wrong_totals: dict[tuple[int, int], list[tuple[int, float]]] = {}
        self.scores, self.figures = row.scores(habits), row.written_figures()
        no_figure = prod(cell.nothing for cell in row.figures)
        self.agreeing = self.scores * (self.figures + habits.figure * no_figure)
        self.entries = [self.entry(score) for score in _best(self.agreeing, 8, 1e-6)]
        for score in _best(self.scores, 6, 1e-3):
            base = int(writings().base[(row.games * (writings().score == score)).argmax()])
            written = {*_best(self.figures, 4, 1e-3), -score, score // 2 if score < 0 else score}
            for figure in written - {score}:
                odds = self.scores[score - LEAST] * self.figures[figure - LEAST]
                odds *= _MISVALUING * _misvalued(figure, score, base)
                self.entries.append(Entry(float(odds), score, figure))
        # What stands under a stroke was a game too. Poor writing there must not speak for the stroke,
        # nor for a passed deal.
        beneath = min(20 * max(self.entries).odds, 1) if sum(row.written) >= 3 else 1
        self.struck, self.unused, self.passed = (
            beneath * each for each in (row.struck, row.unused, row.passed)
        )
        seats = range(len(row.points))
        self.declares = [[row.declares(seat, won, habits) for won in (False, True)] for seat in seats]

    def wrong_totals(self, seat: int, right: int) -> list[tuple[int, float]]:
        """What the seat's total may say in place of this one, with the odds of each reading."""
        if (seat, right) not in self._wrong_totals:
            cell = self.row.points[seat]
            wrong = miswritten(right, cell.likeliest, cell.of)
            self._wrong_totals[seat, right] = [(each, cell.of(each)) for each in wrong]
        return self._wrong_totals[seat, right]

    def entry(self, score: int) -> Entry:
        return Entry(float(self.agreeing[score - LEAST]) if LEAST <= score <= MOST else 0, score, score)


def _best(odds: Array, count: int, share: float) -> list[int]:
    best = np.argpartition(-odds, count)[:count]
    return [int(at) + LEAST for at in best if odds[at] > share * odds[best].max()]


def habits_of(rows: Sequence[Row]) -> Habits:
    games = [row.written for row in rows if sum(row.written) >= 2]
    parts = range(len(Habits._fields))
    missing = [sum(not each[part] for each in games) / max(len(games), 1) for part in parts]
    return Habits(*(share if share > 0.15 else _RARELY for share in missing))
