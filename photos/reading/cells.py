"""Flattens the grid cell by cell, and has the network read each row."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from photos.reading.columns import Columns
from photos.reading.grid import Grid
from photos.reading.ink import Array, ink_of
from photos.reading.network import OVERHANG, PITCH, STEP, features_of, last_layer, strip
from photos.reading.odds import Cell
from photos.reading.rows import Row

_LEAST_WIDTH, _LEAST_CELL = 860, 6 * STEP  # the network needs some steps for each sign


def pixels_a_row(photo: Image.Image, grid: Grid) -> float:
    corners = grid.mesh(grid.columns[[len(grid.columns) // 2]], grid.rows)[:, 0] * photo.size
    return float(np.median(np.linalg.norm(np.diff(corners, axis=0), axis=1)))


def flatten(photo: Image.Image, mesh: Array, x: Sequence[int], y: Sequence[int]) -> Image.Image:
    """Puts the points of the mesh at these x and y."""
    corners = mesh * photo.size
    quads = np.concatenate([corners[:-1, :-1], corners[1:, :-1], corners[1:, 1:], corners[:-1, 1:]], axis=2)
    pieces = [
        ((left, top, right, bottom), quad)
        for (top, bottom), row in zip(pairwise(y), quads.tolist(), strict=True)
        for (left, right), quad in zip(pairwise(x), row, strict=True)
    ]
    paper = int(np.percentile(np.asarray(photo)[::16, ::16], 70))
    return photo.transform(
        (x[-1], y[-1]), Image.Transform.MESH, pieces, Image.Resampling.BICUBIC, fillcolor=paper
    )


def _read(seen: Array, x: list[int]) -> list[Cell]:
    """A crease looks like a stroke of the pen. So a row that seems struck out is read again without it."""
    steps = [slice(left // STEP, right // STEP) for left, right in pairwise(x)]
    features, along = features_of(seen), seen[OVERHANG + 3 : -OVERHANG - 3, :, 0].mean(axis=0)
    inks = [float(along[left + 4 : right - 4].mean()) for left, right in pairwise(x)]
    cells = [Cell(features[each], last_layer(), 0, ink) for each, ink in zip(steps, inks, strict=True)]
    if sum(cell.struck for cell in cells) < 1:
        return cells
    inside = seen[OVERHANG + 1 : -OVERHANG - 1, :, 0]
    around = sliding_window_view(np.pad(inside, ((0, 0), (25, 25)), "reflect"), 51, axis=1)
    inside -= np.median(around[:, STEP // 2 :: STEP], axis=2).repeat(STEP, axis=1)
    features = features_of(seen)
    return [
        Cell(features[each], last_layer(), cell.struck, cell.ink)
        for each, cell in zip(steps, cells, strict=True)
    ]


class Cells:
    """The cells between some rulings. A row is read when it is first asked for."""

    def __init__(self, photo: Image.Image, grid: Grid, rows: Array, columns: Columns) -> None:
        self.columns, edges = columns, columns.edges
        scale = max(PITCH / grid.pitch, _LEAST_WIDTH / (edges[-1] - edges[0]))
        widths = np.maximum(np.rint(np.diff(edges) * scale / STEP).astype(int) * STEP, _LEAST_CELL)
        self.x: list[int] = np.cumsum([0, *widths]).tolist()
        mesh = grid.mesh(np.array(edges), np.r_[rows[0] - grid.pitch, rows, rows[-1] + grid.pitch])
        self.ink = ink_of(flatten(photo, mesh, self.x, range(0, PITCH * len(mesh), PITCH)))
        middles = (mesh[1:-2] + mesh[2:-1]) / 2
        ends = np.array([share * middles[:, :-1] + (1 - share) * middles[:, 1:] for share in (0.15, 0.85)])
        self.visible = np.asarray(((ends > 0) & (ends < 1)).all(axis=(0, 3)))
        self._read: dict[tuple[int, tuple[int, ...]], list[Cell]] = {}

    def __len__(self) -> int:
        return len(self.visible)

    def row(self, at: int, joined: tuple[int, ...] = ()) -> list[Cell]:
        """Each column in `joined` is read as a part of the one before it."""
        if (at, joined) not in self._read:
            x = [edge for column, edge in enumerate(self.x) if column not in joined]
            self._read[at, joined] = _read(strip(self.ink, (at + 1) * PITCH, x), x)
        return self._read[at, joined]

    def line(self, at: int) -> Row:
        return Row(self.row(at), self.columns)

    def ruled(self) -> Array:
        """How plainly each row has the left rulings of the ticks' columns."""
        rows = self.ink[PITCH:-PITCH].reshape(len(self), PITCH, -1)[:, 4:-4].mean(axis=1)
        found = [
            rows[:, x - 1 : x + 1].mean(axis=1) - rows[:, [x - 5, x + 4]].mean(axis=1) for x in self.x[1:-1]
        ]
        plainly: Array = np.median([found[column - 1] for column in self.columns.ticks], axis=0)
        return plainly
