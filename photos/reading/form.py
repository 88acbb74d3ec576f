"""Settles which way up the form lies, which of its columns is which, and which rows are the deals'."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from photos.reading.cells import Cells
from photos.reading.columns import Columns
from photos.reading.grid import Grid
from photos.reading.ink import Array
from photos.reading.result import NoList
from photos.reading.rows import Row

_MOST_TRIES, _SAMPLE = 5, 12
_GAME = 3  # what a row that agrees with the rules makes up for in a guess's cost
_FOOT_ROWS, _MOST_ROWS, _LONGEST_GAP = 8, 72, 4


class Form(NamedTuple):
    grid: Grid
    columns: Columns
    cells: Cells
    body: range  # the rows of `cells` that are for deals

    @property
    def is_numbered(self) -> bool:
        return bool(_numbered(self.cells))

    def foot_rulings(self) -> list[float]:
        edges, top = self.columns.edges, self.grid.rows[self.body.stop]
        return self.grid.rulings_below(top, edges[self.columns.ticks[-1]], edges[-1])[: _FOOT_ROWS + 1]


def find_form(photo: Image.Image, grid: Grid) -> Form:
    if not grid.layouts:
        raise NoList("unknown_form")
    tried: list[tuple[float, Grid, Columns, Cells]] = []
    written = _SAMPLE // 2
    layouts = grid.layouts[:_MOST_TRIES]
    if (finer := layouts[0][1].finer) is not None:
        layouts.insert(1, (layouts[0][0], replace(layouts[0][1], rows=finer)))
    for columns, way in layouts:
        # Another guess must make up for its cost with better games, and a good one leaves little room.
        if tried and max(each[0] for each in tried) > 0.85 * _GAME * written - columns.cost:
            break
        cells = Cells(photo, way, way.rows, columns)
        rows = [cells.line(at) for at in range(min(_SAMPLE, len(cells)))]
        written = max(written, sum(sum(row.written) >= 3 for row in rows))
        tried.append((_GAME * sum(row.agreement for row in rows) - columns.cost, way, columns, cells))
    _worth, way, columns, cells = max(tried, key=lambda each: each[0])
    above, below = (_lost_rulings(photo, way, columns, side) for side in (-1, 1))
    if len(above) or len(below):
        way = replace(way, rows=np.r_[above, way.rows, below])
        cells = Cells(photo, way, way.rows, columns)
    return Form(way, columns, cells, _body(cells))


def _lost_rulings(photo: Image.Image, grid: Grid, columns: Columns, way: int) -> Array:
    """The run of rulings can break off at a fold or in a shadow. The list goes on as long as its games do."""
    beyond = grid.rulings_beyond(_MOST_ROWS - len(grid.rows), way)[::way]
    if not len(beyond):
        return beyond
    cells = Cells(photo, grid, np.r_[grid.rows[::way][-1], beyond][::way], columns)
    reach = 0
    for count, at in enumerate(range(len(cells))[::way], 1):
        if count > reach + _LONGEST_GAP:
            break
        if cells.line(at).seems_a_game:
            reach = count
    # Passed deals and poor writing may lie beyond the outermost game.
    return beyond[: reach + _LONGEST_GAP if reach else 0][::way]


def _body(cells: Cells) -> range:
    """The rows of the head and the foot can be as high as the others, but they have no numbers."""
    ruled = cells.ruled()
    has_ticks = ruled > 0.3 * np.percentile(ruled, 70)

    def is_for_a_deal(at: int) -> bool:
        row = cells.line(at)
        is_labelled = any("?" in cell.text for cell in row.cells[: cells.columns.base + 2])
        return not is_labelled and (bool(has_ticks[at]) or all(row.written) or row.passed > 0.02)

    if numbered := _numbered(cells):
        if numbered.start < 0:
            raise NoList("cut_off")
        start, stop = numbered.start, numbered.stop
    else:
        written = [at for at in range(len(cells)) if is_for_a_deal(at) and _is_written(cells.line(at))]
        if not written:
            raise NoList("no_grid")  # neither numbers nor games: grain or gravel has passed for rulings
        start, stop = written[0], written[0] + 1
    # Any game that follows belongs to the list, even if a row before it has lost its number and its rulings.
    games = [at for at in range(stop, len(cells)) if cells.line(at).seems_a_game]
    stop = max([stop, *(at + 1 for at in games)])
    while stop < len(cells) and is_for_a_deal(stop):
        stop += 1
    return range(start, stop)


def _is_written(row: Row) -> bool:
    return row.is_plainly_a_game or sum(row.written) >= 3 or row.passed > 0.02


def _numbered(cells: Cells) -> range | None:
    """From the row with the number 1 to the last one whose number can be read."""
    if not (base := cells.columns.base):
        return None
    numbers = [cells.row(at)[base - 1] for at in range(len(cells))]
    matches = {
        first: [at for at, cell in enumerate(numbers) if at >= first and cell.of(at - first + 1) > 0.2]
        for first in range(-60, 8)
    }
    first = max(matches, key=lambda each: len(matches[each]))
    return range(first, matches[first][-1] + 1) if len(matches[first]) >= 6 else None
