"""Finds the ruled grid in a photo. In the grid's own coordinates, every ruling is straight."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from PIL import Image

from photos.reading.bends import follow
from photos.reading.columns import Columns, guesses, our_frames
from photos.reading.ink import Array, averaged, paper_of, peaks, ridges, sample
from photos.reading.perspective import straight_view
from photos.reading.result import NoList

_AREA = 1_700_000  # pixels of the picture in which the lines are sought
_PITCHES = np.geomspace(9, 80, 45)
_FOLD, _MOST_FOLDING = 5, 7  # what a change of pitch costs, and by how many of these it can change
_FEWEST_ROWS, _FEWEST_COLUMNS = 4, 8
_WITHIN_A_ROW = np.array([0.5, 0.11, 0.22, 0.33, 0.67, 0.78, 0.89])
_NARROWEST, _NARROW = 21, 32  # a list's width in heights of a row

Place = Callable[[Array, Array], tuple[Array, Array]]


@dataclass(frozen=True)
class Grid:
    rows: Array  # the rulings of the longest run of equal rows
    columns: Array
    strengths: Array  # of the columns' rulings, where 1 is usual
    place: Place  # from the grid's coordinates to those of `ink`
    ink: Array
    finer: Array | None = None  # the rulings if each of the rows is several, whose hairlines have faded

    @property
    def pitch(self) -> float:
        return float(np.median(np.diff(self.rows)))

    def turned(self) -> Self:
        """The same grid upside down."""
        return replace(
            self,
            rows=-self.rows[::-1],
            columns=-self.columns[::-1],
            strengths=self.strengths[::-1],
            place=lambda x, y: self.place(-x, -y),
            finer=None if self.finer is None else -self.finer[::-1],
        )

    @cached_property
    def layouts(self) -> list[tuple[Columns, Self]]:
        """The guesses at the columns, upright and upside down. The likeliest is first."""
        ways = (self, self.turned())
        found = [(columns, way) for way in ways for columns in guesses(way.columns, way.strengths)]
        return sorted(found, key=lambda each: each[0].cost)

    def mesh(self, x: Array, y: Array) -> Array:
        """Where each pair of x and y lies, as shares of the photo's width and height."""
        across, down = self.place(*np.meshgrid(x, y))
        return np.stack([(across + 0.5) / self.ink.shape[1], (down + 0.5) / self.ink.shape[0]], axis=2)

    def ink_at(self, x: Array, y: Array) -> Array:
        return sample(self.ink, *self.place(*np.meshgrid(x, y)))

    def rulings_below(self, top: float, left: float, right: float) -> list[float]:
        """The rulings of the foot, whose rows have heights of their own."""
        y = top + np.arange(0, 14 * self.pitch)
        ink = self.ink_at(np.linspace(left, right, 160), y).T.reshape(20, 8, -1).mean(axis=1)
        places, heights = peaks(np.quantile(ridges(ink), 0.45, axis=0), int(0.3 * self.pitch))
        usual = np.median(self._across(np.linspace(left, right, 20)))
        found = [top]
        for place in top + places[heights > 0.2 * usual]:
            if 0.65 < (place - found[-1]) / self.pitch < 3:
                found.append(place)
        return found

    def rulings_beyond(self, count: int, way: int) -> Array:
        """Where the rows would go on, upwards for -1 and downwards for 1, as far as the picture does."""
        x, found = np.linspace(self.columns[0], self.columns[-1], 160), self.rows[::way].tolist()
        for _ in range(count):
            step = np.median(np.diff(found[-6:]))
            y = found[-1] + step + np.arange(-8, 8.1, 0.5)
            ink = self.ink_at(x, y).T.reshape(20, 8, -1).mean(axis=1)
            ruled = np.quantile(ridges(ink, 6), 0.45, axis=0).clip(0) + 1e-4
            best = y[(ruled * np.exp(-(((y - found[-1] - step) / (0.2 * step)) ** 2))).argmax()]
            if not self.shows(x[[0, -1]], np.array([best])):
                break
            found.append(best)
        return np.array(found[len(self.rows) :][::way])

    def shows(self, x: Array, y: Array) -> bool:
        mesh = self.mesh(x, y)
        return bool(((mesh > 0) & (mesh < 1)).all())

    def _across(self, x: Array) -> Array:
        """How plainly the rows are ruled at each x."""
        on, above, below = (self.ink_at(x, self.rows + step) for step in (0, -3.5, 3.5))
        plainly: Array = np.median(on - (above + below) / 2, axis=0)
        return plainly

    def runs_off(self) -> tuple[bool, bool]:
        """Whether the rows go on to the left and to the right of the columns that could be seen."""
        beyond = self._across(self.columns[[0, -1]] + np.array([-0.5, 0.5]) * self.pitch)
        within = np.median(self._across((self.columns[:-1] + self.columns[1:]) / 2))
        return bool(beyond[0] > 0.5 * within), bool(beyond[1] > 0.5 * within)

    def trimmed(self) -> Self:
        """Without the paper's edges and the table's grain, which the rows do not reach."""
        shares = np.array([0.3, 0.5, 0.7])[:, None]
        x = self.columns[:-1] + shares * np.diff(self.columns)
        plainly = np.median(self._across(x.ravel()).reshape(x.shape), axis=0)
        ruled = np.r_[0, plainly > 0.25 * np.percentile(plainly, 70), 0]
        starts, stops = np.flatnonzero(np.diff(ruled)).reshape(-1, 2).T
        if not len(starts) or (stops - starts).max() < _FEWEST_COLUMNS:
            raise NoList("no_grid")
        longest = (stops - starts).argmax()
        ends = [starts[longest], stops[longest]]
        # Dense writing can hide the hairlines of the outer columns, but not the heavy frame beyond them.
        for side, outwards in enumerate((-1, 1)):
            away = (self.columns - self.columns[ends[side]]) * outwards / self.pitch
            frames = np.flatnonzero((away > 0) & (away < 4.5) & (self.strengths > 2.5))
            if len(frames) and self.strengths[ends[side]] < 1.5:
                ends[side] = frames[away[frames].argmin()]
        kept = slice(ends[0], ends[1] + 1)
        return replace(self, columns=self.columns[kept], strengths=self.strengths[kept])


def find_grid(photo: Image.Image) -> Grid:
    """The grid may be upside down."""
    scale = (_AREA / (photo.width * photo.height)) ** 0.5
    small = photo.resize((round(photo.width * scale), round(photo.height * scale)), Image.Resampling.BICUBIC)
    paper = paper_of(small)
    ink = (paper - np.asarray(small)) / (paper + np.float32(0.15 * np.percentile(paper[::8, ::8], 95) + 1))
    view = straight_view(ink)
    level, plumb = follow(view.ink, *view.ruled.T), follow(view.ink.T, *view.ruled.T[::-1])

    def place(x: Array, y: Array) -> tuple[Array, Array]:
        down = y
        for _ in range(3):
            across = x + plumb.shift(down, x)
            down = y + level.shift(across, y)
        return view.in_picture(across, down)

    # The ticks' columns, or the grain of the table, also make a run of equal rows. So both ways are tried.
    ways: list[tuple[Array, Array, Place]] = [
        (level.profile(*view.ruled[:, 0]), np.arange(view.ink.shape[1]), place),
        (plumb.profile(*view.ruled[:, 1]), np.arange(-len(view.ink), 0), lambda x, y: place(y, -x)),
    ]
    grids: list[Grid] = []
    for profile, x, way in ways:
        if len(rows := _equal_rows(profile)) > _FEWEST_ROWS:
            with suppress(NoList):
                grid = _with_columns(rows, x, way, ink)
                if (width := np.ptp(grid.columns) / grid.pitch) < _NARROWEST and len(rows) <= 30:
                    grid = _with_columns(_divided(rows, profile), x, way, ink)
                elif width < _NARROW and len(rows) <= 32:
                    grid = replace(grid, finer=_divided(rows, profile))
                grids.append(grid)
    if not grids:
        raise NoList("no_grid")
    return min(grids, key=_oddness)


def _oddness(grid: Grid) -> float:
    return min((columns.cost for columns, _way in grid.layouts), default=30) - 0.15 * len(grid.rows)


def _divided(rows: Array, profile: Array) -> Array:
    """Rows that are too high for a list are rounds. The hairlines between their heavy rulings have faded."""
    near, at = np.arange(-2, 2.1, 0.5), np.arange(len(rows))

    def looked_for(parts: int) -> tuple[float, Array]:
        due = np.interp(np.arange(parts * at[-1] + 1) / parts, at, rows)
        seen = np.interp(due[:, None] + near, np.arange(len(profile)), profile) * (1 - near**2 / 16)
        between = np.delete(seen.max(axis=1), parts * at)
        return float(between.mean() * np.sqrt(parts - 1)), due + near[seen.argmax(axis=1)]

    plainly, divided = max(map(looked_for, (2, 3, 4)), key=lambda each: each[0])
    return divided if plainly > 0 else rows


def _with_columns(rows: Array, x: Array, place: Place, ink: Array) -> Grid:
    """A ruling darkens even the lightest places along it. A column of handwriting has gaps, however dense."""
    crossings = np.array(place(*np.meshgrid(x, rows)))[:, :, None]
    between = crossings[:, :-1] + np.diff(crossings, axis=1) * _WITHIN_A_ROW[:, None]
    thirds = []  # the foot lacks most rulings, and a fold may shift them
    for seen in np.array_split(averaged(sample(ink, *between), 3, 2), 3):
        lightest = np.quantile(seen[:, 1:], 0.12, axis=(0, 1))
        # Printed numbers have no gaps either, but they are darker in the middle of the row.
        thirds.append(ridges(lightest) - 0.3 * (np.quantile(seen[:, 0], 0.15, axis=0) - lightest).clip(0))
    places, strengths = _rulings(np.median(thirds, axis=0), 24)
    plain = strengths > 0.16
    if plain.sum() <= _FEWEST_COLUMNS:
        raise NoList("no_grid")
    grid = Grid(rows, x[0] + places[plain], strengths[plain], place, ink)
    return _within_our_frame(grid) or _within_our_frame(grid.turned()) or grid.trimmed()


def _within_our_frame(grid: Grid) -> Grid | None:
    """Where the hairlines of our own form have faded, its heavy rulings still show how wide it is."""
    frames = our_frames(grid.columns, grid.strengths)
    frame = max(frames, key=lambda each: grid.strengths[each].sum(), default=None)
    if not frame:
        return None
    left, right = grid.columns[frame[0]], grid.columns[frame[-1]]
    # Another form may have these proportions by chance, and more columns beyond them.
    with suppress(NoList):
        ruled = grid.trimmed().columns
        left, right = min(left, ruled[0]), max(right, ruled[-1])
    kept = (left <= grid.columns) & (grid.columns <= right)
    return replace(grid, columns=grid.columns[kept], strengths=grid.strengths[kept])


def _rulings(profile: Array, expected: int) -> tuple[Array, Array]:
    places, heights = peaks(profile)
    if len(places) <= _FEWEST_COLUMNS:
        return places[:0], heights[:0]
    return places, heights / np.median(np.sort(heights)[-expected:])


def _equal_rows(profile: Array) -> Array:
    """The best run of rulings at about equal distances. It passes over a crease or a stroke of the pen,
    and fills in a ruling that has faded. Beyond a fold, the distance may be another one."""
    found, strengths = _rulings(profile, 30)
    places, gains = found[strengths > 0.06], (strengths[strengths > 0.06] ** 0.5).clip(0, 1) - 0.3
    if not len(places):
        return places
    every = np.arange(len(_PITCHES))
    apart = np.abs(every[:, None] - every)
    folding = np.where(apart > _MOST_FOLDING, np.inf, _FOLD * (apart > 0))
    # By ruling and pitch: the best run that ends there, its ruling before, and the pitch that it came with.
    worth = np.repeat(gains[:, None], len(every), axis=1)
    before, came = np.full(worth.shape, -1), np.zeros(worth.shape, int)
    onward = np.zeros(worth.shape)
    for at, place in enumerate(places):
        if at:
            gaps = (place - places[:at, None]) / _PITCHES
            counts = np.rint(gaps).clip(1)
            longer = onward[:at] - 0.35 * (counts - 1) - 14 * counts * np.log(gaps / counts) ** 2
            longer[counts > 4] = 0
            before[at] = np.where(longer.max(axis=0) > 0, longer.argmax(axis=0), -1)
            worth[at] += longer.max(axis=0).clip(0)
        came[at], onward[at] = (worth[at] - folding).argmax(axis=1), (worth[at] - folding).max(axis=1)
    at, pitch = divmod(int(worth.argmax()), len(every))
    rows = [places[at]]
    while (at := before[at, pitch]) >= 0:
        count = max(round((rows[-1] - places[at]) / _PITCHES[pitch]), 1)
        rows += np.linspace(rows[-1], places[at], count + 1)[1:].tolist()
        pitch = came[at, pitch]
    return np.array(rows[::-1])
