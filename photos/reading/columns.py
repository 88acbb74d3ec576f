"""Guesses from the rulings' distances which column is which. What is written in them then decides.

Every usual form has, from the left: the number, the base value, matadors with and without, some ticks, the
figure under won and lost, and then the same columns for each seat. Widths are free within reason.
"""

from collections.abc import Iterator
from itertools import combinations, product
from math import log
from typing import NamedTuple

import numpy as np

from photos.reading.ink import Array

LEVELS = ("hand", "schneider", "schneider_announced", "schwarz", "schwarz_announced", "ouvert")
_DEAREST = 22  # a guess that costs more is not worth reading
_MISSING = 3.0  # the cost of a ruling that is assumed but not seen
# The columns before the seats on our own form, in millimetres. Version 0.1.0 ruled them with hairlines.
_OURS = np.cumsum([0, 6, 7, 4.5, 4.5, *[4.2] * 7, 9, 9])
_OUR_WIDTH, _OUR_SEAT = 190, (0, 0.56, 0.78)  # in millimetres, and in shares of a seat


class Columns(NamedTuple):
    """Each column is named by its place among the edges."""

    cost: float
    edges: tuple[float, ...]
    base: int  # the matadors with and without follow it, and the number stands before it
    ticks: range
    figures: range  # won and lost, or one column for both
    seats: tuple[range, ...]  # the running total, and then the games won and lost if the form has them
    passed: tuple[int, ...]


class _Block(NamedTuple):
    cost: float
    first: int  # among the rulings
    edges: list[float]
    seats: int
    parts: int
    beyond: list[float]


def guesses(rulings: Array, strengths: Array) -> list[Columns]:
    """The likeliest first."""
    found: dict[object, Columns] = {}
    # In a grainy photo, specks pass for faint rulings. So it is also tried without all that are faint.
    is_plain = strengths > 0.35
    extra = 0.5 * sum(map(_ignoring, strengths[~is_plain]))
    every = [*_guesses(rulings, strengths, 0)]
    every += _guesses(rulings[is_plain], strengths[is_plain], extra) if extra else ()
    every += [_ours(frame, rulings, strengths) for frame in our_frames(rulings, strengths)]
    for each in sorted(every, key=lambda each: each.cost):
        found.setdefault((tuple(np.rint(np.array(each.edges) / 2)), *each[2:]), each)
    return list(found.values())


def our_frames(rulings: Array, strengths: Array) -> Iterator[list[int]]:
    """The heavy rulings of our own form: its left edge and those around the seats. They outlast hairlines."""
    heavy = np.flatnonzero(strengths >= np.sort(strengths)[-10:].min(initial=np.inf))
    for (left, right), seats in product(combinations(heavy, 2), (3, 4)):
        millimetre = (rulings[right] - rulings[left]) / _OUR_WIDTH
        due = rulings[left] + millimetre * np.r_[0, np.linspace(_OURS[-1], _OUR_WIDTH, seats + 1)]
        frame = heavy[np.abs(rulings[heavy, None] - due).argmin(axis=0)]
        others = np.delete(strengths[left : right + 1], frame - left)
        stands_out = len(others) > 4 and strengths[frame].min() > 2.5 * np.percentile(others, 80)
        if stands_out and np.allclose(np.diff(rulings[frame]), np.diff(due), rtol=0.12):
            yield frame.tolist()


def _ours(frame: list[int], rulings: Array, strengths: Array) -> Columns:
    heavy, seats = rulings[frame], len(frame) - 2
    parts = heavy[1:-1, None] + np.diff(heavy[1:])[:, None] * _OUR_SEAT
    edges = np.r_[heavy[0] + _OURS[:-1] / _OURS[-1] * (heavy[1] - heavy[0]), parts.ravel(), heavy[-1]]
    misses = rulings[np.abs(rulings[:, None] - edges).argmin(axis=0)] - edges
    is_seen = np.abs(misses) < 1.1 * (heavy[-1] - heavy[0]) / _OUR_WIDTH
    edges += np.interp(edges, edges[is_seen], misses[is_seen])
    is_stray = np.abs(rulings[:, None] - edges).min(axis=1) > 1
    cost = 0.2 * np.sum(~is_seen) + sum(map(_ignoring, strengths[is_stray] / strengths[frame].mean()))
    places = tuple(range(at, at + 3) for at in range(13, 13 + 3 * seats, 3))
    return Columns(float(cost), tuple(edges.tolist()), 1, range(4, 10), range(11, 13), places, (10,))


def _guesses(rulings: Array, strengths: Array, extra: float) -> Iterator[Columns]:
    for block in sorted(_seat_blocks(rulings, strengths))[:4]:
        for cost, left in _repairs(rulings[: block.first + 1].tolist(), strengths):
            for base, figures in product((1, 0, 2), (2, 1)) if block.cost + cost < _DEAREST else ():
                if (each := _columns(block, cost + extra, left, base, figures)) and each.cost < _DEAREST:
                    yield each


def _ignoring(strength: float) -> float:
    return 4 * min(float(strength), 1)


def _seat_blocks(rulings: Array, strengths: Array) -> Iterator[_Block]:
    """Each seat in turn may be the pattern, so that any one ruling can be missing or a crease."""
    seen = set()
    for at in range(6, len(rulings) - 1):
        for parts in (3, 1):
            if at + parts >= len(rulings):
                continue
            pattern = rulings[at : at + parts + 1] - rulings[at]
            widths = np.diff(pattern)
            if parts == 3 and (
                widths[0] < 1.1 * widths[1:].max() or widths[1:].max() > 1.7 * widths[1:].min()
            ):
                continue
            for seats, before in ((count, each) for count in (3, 4) for each in range(count)):
                block = _block(rulings, strengths, rulings[at] - before * pattern[-1], pattern, seats)
                if block and (key := (block.first, seats, parts, round(block.cost))) not in seen:
                    seen.add(key)
                    yield block


def _block(rulings: Array, strengths: Array, start: float, pattern: Array, seats: int) -> _Block | None:
    first, parts = int(np.abs(rulings - start).argmin()), len(pattern) - 1
    if first < 7 or abs(rulings[first] - start) > 0.2 * pattern[-1]:
        return None
    edges, used, cost = [float(rulings[first])], {first}, 0.0 if parts == 3 else 6.0
    scale = 1.0  # the seats narrow where the paper bends away
    for share in np.tile(np.diff(pattern), seats):
        width = scale * share
        nearest = int(np.abs(rulings - edges[-1] - width).argmin())
        if abs(miss := (rulings[nearest] - edges[-1]) / width - 1) < 0.3:
            edges.append(float(rulings[nearest]))
            used.add(nearest)
            cost += 15 * miss**2
            scale *= 1 + 0.6 * miss * share / pattern[-1]
        else:
            edges.append(edges[-1] + width)
            cost += _MISSING
    others = [at for at in range(first, len(rulings)) if at not in used]
    # A column for passed deals is narrow. One as wide as a seat is a seat whose inner rulings have faded.
    widest = 0.7 if parts == 3 else 2
    beyond = [at for at in others if 0.1 < (rulings[at] - edges[-1]) / pattern[-1] < widest][:1]
    cost += sum(_ignoring(strengths[at]) for at in others if at not in beyond)
    return _Block(cost, first, edges, seats, parts, rulings[beyond].tolist())


def _repairs(edges: list[float], strengths: Array) -> Iterator[tuple[float, list[float]]]:
    """The rulings before the seats as they were found, with a few left out, or with one more."""
    yield _as_ours(np.array(edges))
    if len(edges) > 19:
        return
    for count in range(4):
        weakest = sorted(range(len(edges) - 1), key=lambda at: strengths[at])[: (20, 20, 6, 4)[count]]
        for dropped in combinations(weakest, count):
            cost = sum(_ignoring(strengths[at]) for at in dropped)
            yield cost, [edge for at, edge in enumerate(edges) if at not in dropped]
    for at in range(1, len(edges)):
        yield _MISSING, [*edges[:at], (edges[at - 1] + edges[at]) / 2, *edges[at:]]


def _as_ours(found: Array) -> tuple[float, list[float]]:
    """Our own form is known well enough to do without the rulings that have faded."""
    millimetre = (found[-1] - found[0]) / _OURS[-1]
    edges = found[0] + _OURS * millimetre
    nearest = found[np.abs(found[:, None] - edges).argmin(axis=0)]
    is_seen = np.abs(nearest - edges) < 1.1 * millimetre
    edges += np.interp(edges, edges[is_seen], (nearest - edges)[is_seen])
    return 0.5 * float(len(found) + len(edges) - 2 * is_seen.sum()), edges.tolist()


def _columns(block: _Block, cost: float, left: list[float], base: int, figures: int) -> Columns | None:
    widths = np.diff(left).tolist()
    ticks = range(base + 3, len(widths) - figures)
    if not 2 <= len(ticks) <= 9:
        return None
    tick = sorted(widths[at] for at in ticks)[len(ticks) // 2]

    def odd(width: float, usual: float, spread: float) -> float:
        return (log(width / usual) / spread) ** 2 / 2

    cost += block.cost + (2, 0, 3)[base] + (4, 0)[figures - 1] + {6: 0, 7: 0.5}.get(len(ticks), 2.5)
    cost += sum(odd(widths[at], tick, 0.16) for at in ticks) + odd(widths[base], 1.7 * tick, 0.35)
    cost += odd(widths[base + 1], 1.1 * tick, 0.3) + odd(widths[base + 2], widths[base + 1], 0.2)
    cost += odd(widths[-1], 2.1 * tick, 0.35) + odd(widths[-figures], widths[-1], 0.2)
    cost += odd(widths[base - 1], 1.3 * tick, 0.4) if base else 0
    edges = (*left[:-1], *block.edges, *block.beyond)
    starts = range(len(widths), len(widths) + block.seats * block.parts, block.parts)
    seats = tuple(range(at, at + block.parts) for at in starts)
    # Our own form has the tick for a passed deal behind the other ticks, and the usual one at the far end.
    passed = (len(edges) - 2,) if block.beyond else tuple(ticks[len(LEVELS) :])
    return Columns(cost, edges, base, ticks[: len(LEVELS)], range(ticks.stop, len(widths)), seats, passed)
