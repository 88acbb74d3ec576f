"""Follows one family of ruled lines across the folds and the curl of the paper.

The picture is cut into narrow strips across the lines. From the middle outwards, each strip is shifted,
a little differently at each height, until its lines meet those of the strips before it.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from photos.reading.ink import Array, averaged, ridges, sample

STRIP = 14
_SHIFTS = np.arange(-3, 3.1, 0.5)[:, None]  # from one strip to the next
_SLOPES = np.arange(-3, 4)  # from one half of a strip to the next
_STEEP = 0.5  # lines with more of such a slope are smeared within a strip
_BLOCK = 8  # heights that are shifted alike


class Bends(NamedTuple):
    shifts: Array  # by strip and height
    lines: Array  # how much each strip looks like a line at each height, once it is shifted

    def shift(self, along: Array, height: Array) -> Array:
        return sample(self.shifts, height, (along + 0.5) / STRIP - 0.5)

    def profile(self, start: float, stop: float) -> Array:
        """High where a line runs through most of this stretch. Handwriting never does."""
        profile: Array = np.quantile(averaged(self.lines, 3, 0)[_strips(start, stop)], 0.35, axis=0)
        return profile


def _strips(start: float, stop: float) -> slice:
    return slice(max(int(start / STRIP), 0), int(stop / STRIP) + 1)


def follow(ink: Array, along: Array, across: Array) -> Bends:
    """The lines run from left to right. The ruled part reaches at least this far along and across them."""
    count, high, ruled = ink.shape[1] // STRIP, len(ink) // _BLOCK * _BLOCK, _strips(*along)
    halves = ink[:high, : count * STRIP].reshape(high, 2 * count, STRIP // 2).mean(axis=2).T
    halves, middle = ridges(averaged(halves, 3, 1)), (ruled.start + ruled.stop) // 2
    plain, slopes = _followed(_in_pairs(halves), ruled), _slopes(halves)
    within = ruled, slice(int(across[0]), int(across[1]))
    if np.percentile(np.abs(_in_pairs(slopes)[within]), 99) < _STEEP:
        return plain
    # Where the paper is sharply bent, the slopes take out most of it first. They may be a table's, though.
    rough, heights = np.zeros(halves.shape), np.arange(high)
    for way, stop in ((1, len(halves)), (-1, -1)):
        for at in range(2 * middle + way, stop, way):
            slope = np.interp(heights + rough[at - way], heights, slopes[at] + slopes[at - way]) / 2
            rough[at] = rough[at - way] + way * slope
    rest = _followed(_in_pairs(_shifted(halves, rough)), ruled)
    steep = Bends(rest.shifts + _shifted(_in_pairs(rough), rest.shifts), rest.lines)
    return max(plain, steep, key=lambda each: (each.lines[within].mean(axis=0).clip(0) ** 1.5).sum())


def _in_pairs(halves: Array) -> Array:
    pairs: Array = (halves[::2] + halves[1::2]) / 2
    return pairs


def _slopes(halves: Array) -> Array:
    """How steeply the lines run in each half of a strip and at each height."""
    high, reach = halves.shape[1], _SLOPES[-1]
    root = np.pad(np.sqrt(halves.clip(0)), ((1, 1), (reach, reach)))
    match = np.array(
        [
            _in_blocks(
                root[:-2, reach - by :][:, :high]
                * root[1:-1, reach:-reach]
                * root[2:, reach + by :][:, :high]
            )
            for by in _SLOPES
        ]
    )
    best, trust = _best(averaged(match @ _smoothing(high, 91, 61), 3, 1), _SLOPES[:, None, None])
    wide = _smoothing(high, 121, 61)
    slopes = (best * trust) @ wide / (trust @ wide + 0.05 * np.percentile(trust, 80) + 1e-12)
    return averaged(np.repeat(slopes, _BLOCK, axis=1), 2 * _BLOCK + 1, 1)


def _followed(lines: Array, ruled: slice) -> Bends:
    padded = np.pad(lines, ((1, 1), (0, 0)), mode="edge")
    # The root gives a hairline nearly the say of a heavy line.
    clean = np.sqrt(np.median([padded[:-2], lines, padded[2:]], axis=0).clip(0))
    middle = (ruled.start + ruled.stop) // 2
    shifts = _track(clean, middle, clean[middle], memory=0.8)
    # The second time, the lines are known from the whole sheet, and one bad strip cannot lead astray.
    known = np.quantile(_shifted(clean, shifts)[ruled], 0.4, axis=0)
    shifts = averaged(_track(clean, middle, known, memory=1), 3, 0)
    return Bends(shifts, _shifted(lines, shifts))


def _shifted(strips: Array, shifts: Array) -> Array:
    heights = np.arange(strips.shape[1])
    return np.array([np.interp(heights + by, heights, each) for each, by in zip(strips, shifts, strict=True)])


def _in_blocks(values: Array) -> Array:
    blocks: Array = values.reshape(*values.shape[:-1], -1, _BLOCK) @ np.ones(_BLOCK, values.dtype)
    return blocks


@lru_cache(maxsize=12)
def _smoothing(high: int, *windows: int) -> Array:
    """The matrix that averages blocks over each of these windows in turn, which are in pixels."""
    matrix: Array = np.eye(high // _BLOCK, dtype=np.float32)
    for window in windows:
        matrix = averaged(matrix, window // _BLOCK | 1, 1)
    return matrix


def _best(match: Array, tried: Array) -> tuple[Array, Array]:
    """Which of the things tried matches best, and by how much."""
    top = (match - 0.85 * match.max(axis=0)).clip(0)
    return (top * tried).sum(axis=0) / (top.sum(axis=0) + 1e-12), match.max(axis=0) - match.mean(axis=0)


def _track(strips: Array, middle: int, known: Array, memory: float) -> Array:
    high, shifts = strips.shape[1], np.zeros(strips.shape)
    heights, blocks = np.arange(high), np.arange((_BLOCK - 1) / 2, high, _BLOCK)
    matching, near, narrow, wide = (_smoothing(high, *each) for each in ((91, 61), (61,), (25,), (121,)))
    line = np.c_[np.ones(len(blocks)), blocks / high]
    for way in (range(middle, len(strips)), range(middle, -1, -1)):
        expected, shift, slope = known, np.zeros(len(blocks)), np.zeros(len(blocks))
        for at in way:
            ahead = heights + np.interp(heights, blocks, shift + slope)
            tried = _in_blocks(np.interp(ahead + _SHIFTS, heights, strips[at]) * expected**2)
            best, trust = _best(tried @ matching * (1 - 0.02 * _SHIFTS**2), _SHIFTS)
            doubt = 0.03 * float(trust.max()) + 1e-12
            # A fold turns all lines at once, the outer ones most. So the plain lines speak for the faint.
            weighted = line.T * (trust.clip(0) + 1e-6 * doubt)
            turn = line @ np.linalg.solve(weighted @ line, weighted @ best)
            step = slope + turn + ((best - turn) * trust) @ near / (trust @ near + doubt)
            shift, slope = (shift + step) @ narrow, 0.4 * slope + 0.55 * step @ wide
            shifts[at] = np.interp(heights, blocks, shift)
            if memory < 1:
                seen = np.interp(heights + shifts[at], heights, strips[at])
                expected = memory * expected + (1 - memory) * seen
    return shifts
