"""Finds the likeliest legal series that a writer, who slips now and then, would have written like this.

It goes down the rows with a beam of states. A pass back up then says how sure each step of the best way is.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import log
from typing import NamedTuple

from engine.skat import table
from photos.reading.result import Slip
from photos.reading.rows import SLIP, Entry, Weighed, miscounted

_BEAM, _NEGLIGIBLE = 40, 1e-7
_CLOSING = 0.01  # the odds that a list ends at any one row
_DEALER_PLAYS = 1e-4


class State(NamedTuple):
    totals: tuple[int, ...]  # as the writer has them
    deals: int
    closed: bool = False


class Step(NamedTuple):
    """What one row is."""

    is_deal: bool
    declarer: int | None = None
    score: int = 0
    slips: tuple[Slip, ...] = ()


class Found(NamedTuple):
    steps: list[Step]
    sure: list[float]  # of each row's declarer and score
    sure_of_slips: list[float]
    sure_of_number: list[float]  # of how many deals there are down to each row
    states: list[State]  # after each row
    likelihood: float  # its logarithm

    @property
    def totals(self) -> tuple[int, ...]:
        return self.states[-1].totals


_Move = tuple[float, Step, int]  # with the declarer's total after it
_Edge = tuple[State, float, Step, State]
_Way = list[tuple[Step, State]]
_NO_DEAL, _PASSED = Step(False), Step(True)


def _totals(
    row: Weighed, seat: int, before: int, entry: Entry, least: float
) -> Iterator[tuple[float, int, Slip | None]]:
    """The ways in which the running total can have come about, and where the writer goes on from."""
    cell, right = row.row.points[seat], before + entry.figure
    left_out = row.habits.total * cell.nothing + (0.3 * cell.dash if right == 0 else 0)
    yield cell.of(right) + left_out, right, None
    if entry.figure != entry.score:
        # Whoever only takes the wrong column for a figure still adds it up rightly.
        often = 1 if entry.figure == -entry.score else 0.2
        yield often * cell.of(before + entry.score), before + entry.score, None
    for written, read in row.wrong_totals(seat, right):
        if SLIP * read > least and written != before + entry.score:
            share = 0.05 if written in (before - entry.figure, -right) else miscounted(written - right)
            if (odds := SLIP * share * read) > least:
                slip = Slip("running_total", seat + 1, written, right)
                yield odds, written, slip
                yield 0.1 * odds, right, slip


def _moves(row: Weighed, seat: int, before: int) -> list[_Move]:
    """The likeliest first."""
    implied = {row.entry(total - before) for total in row.row.points[seat].likeliest}
    weighed = [
        (entry.odds * row.declares[seat][entry.score > 0], entry) for entry in {*row.entries, *implied}
    ]
    moves, least = [], 0.0
    for odds, entry in sorted(weighed, reverse=True):
        if odds <= least:
            break
        wrong: tuple[Slip, ...] = ()
        if entry.figure != entry.score:
            is_mirrored = entry.figure == -entry.score
            wrong = (Slip("column" if is_mirrored else "score", seat + 1, entry.figure, entry.score),)
        for share, after, slip in _totals(row, seat, before, entry, least / odds):
            if odds * share > least:
                step = Step(True, seat + 1, entry.score, (*wrong, slip) if slip else wrong)
                moves.append((odds * share, step, after))
                least = max(least, 1e-5 * odds * share)
    return sorted(moves, key=lambda move: -move[0])[:20]


def _edges(row: Weighed, states: dict[State, float], seats: int) -> Iterator[_Edge]:
    """The states come with their odds, the likeliest first."""
    likeliest = max(map(max, row.declares[:seats]))
    declarers = [seat for seat in range(seats) if max(row.declares[seat]) > 1e-6 * likeliest]
    known: dict[tuple[int, int], list[_Move]] = {}
    best = 0.0
    for state, so_far in states.items():
        totals, deals, closed = state
        yield state, row.unused * (1 if closed else _CLOSING), _NO_DEAL, State(totals, deals, True)
        if closed:
            continue
        # A row that is struck out is written again below. Now and then it has used up its dealer's turn.
        yield state, row.struck + 1e-5 * row.unused * (not any(row.row.written)), _NO_DEAL, state
        yield state, row.passed + 0.002 * row.struck, _PASSED, State(totals, deals + 1)
        playing = table.playing(seats, deals + 1)
        for seat in declarers:
            if (seat, totals[seat]) not in known:
                known[seat, totals[seat]] = _moves(row, seat, totals[seat])
            for odds, step, total in known[seat, totals[seat]]:
                if so_far * odds < _NEGLIGIBLE * best:
                    break
                after = State((*totals[:seat], total, *totals[seat + 1 :]), deals + 1)
                if seat + 1 in playing:
                    best = max(best, so_far * odds)
                    yield state, odds / 3, step, after
                else:
                    slips = (Slip("sits_out", seat + 1, None, None), *step.slips)
                    yield state, odds * _DEALER_PLAYS, step._replace(slips=slips), after


def search(rows: Sequence[Weighed], seats: int, foot: Callable[[tuple[int, ...]], float]) -> Found:
    """`foot` gives the odds of the foot, if these are the last running totals."""
    start = State((0,) * seats, 0)
    forward, lattice, likelihood = [{start: 1.0}], [], 0.0
    for row in rows:
        edges, reached = list(_edges(row, forward[-1], seats)), defaultdict[State, float](float)
        for before, odds, _step, after in edges:
            reached[after] += forward[-1][before] * odds
        ranked = sorted(reached, key=lambda state: -reached[state])
        top = reached[ranked[0]]
        # A list that seems to be over may go on, so the best open states stay however unlikely they are.
        kept = [state for state in ranked[:_BEAM] if reached[state] > _NEGLIGIBLE * top]
        kept += [state for state in ranked if not state.closed and reached[state] > 1e-60 * top][:3]
        forward.append({state: reached[state] / top for state in kept})
        lattice.append([(a, odds / top, step, b) for a, odds, step, b in edges if b in forward[-1]])
        likelihood += log(top)
    last = {state: foot(state.totals) for state in forward[-1]}
    way = _best_way(lattice, start, last)
    steps, states = [step for step, _state in way], [state for _step, state in way]
    return Found(steps, *_certainties(lattice, forward, last, way), states, likelihood)


def _best_way(lattice: list[list[_Edge]], start: State, last: dict[State, float]) -> _Way:
    ways: dict[State, tuple[float, _Way]] = {start: (1, [])}
    for edges in lattice:
        longer: dict[State, tuple[float, _Way]] = {}
        for before, odds, step, after in edges:
            if after not in longer or ways[before][0] * odds > longer[after][0]:
                longer[after] = (ways[before][0] * odds, [*ways[before][1], (step, after)])
        ways = longer
    return ways[max(ways, key=lambda state: ways[state][0] * last[state])][1]


def _certainties(
    lattice: list[list[_Edge]],
    forward: list[dict[State, float]],
    backward: dict[State, float],
    way: _Way,
) -> tuple[list[float], list[float], list[float]]:
    sure, sure_of_slips, sure_of_number = [], [], []
    for edges, above, (chosen, reached) in reversed(list(zip(lattice, forward, way, strict=False))):
        earlier: dict[State, float] = defaultdict(float)
        everything, same, same_slips, same_number = 1e-300, 0.0, 0.0, 0.0
        for before, odds, step, after in edges:
            earlier[before] += (onward := odds * backward[after])
            everything += (share := above[before] * onward)
            same += share * (step[:3] == chosen[:3])
            same_slips += share * (step.slips == chosen.slips)
            same_number += share * (after.deals == reached.deals)
        sure.append(same / everything)
        sure_of_slips.append(same_slips / everything)
        sure_of_number.append(same_number / everything)
        backward = earlier
    return sure[::-1], sure_of_slips[::-1], sure_of_number[::-1]
