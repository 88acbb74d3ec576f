"""Checks a seat's counts of games won and lost, once it is known which games those were."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from photos.reading.odds import Cell
from photos.reading.result import Slip, SlipCode
from photos.reading.rows import SLIP


class Game(NamedTuple):
    """One of the seat's games, with its cells in the column that is checked and in the other one."""

    row: int
    belongs: bool  # in this column
    cell: Cell
    other: Cell


_Way = tuple[float, dict[int, Slip]]


def are_numbered(columns: Sequence[Sequence[Game]]) -> bool:
    """Some writers count 1, 2, 3, and others make a cross or a stroke for each game."""
    later = [game for games in columns for game in [each for each in games if each.belongs][1:]]
    return 2 * sum(game.cell.text.isdigit() and game.cell.text != "1" for game in later) > len(later)


def check(code: SlipCode, seat: int, games: Sequence[Game], numbered: bool) -> tuple[int, dict[int, Slip]]:
    """The count at which the writer ends, and the slips by row."""
    ways: dict[int, _Way] = {0: (1, {})}
    for game in games:
        longer: dict[int, _Way] = {}
        for count, (so_far, slips) in ways.items():
            for odds, after, is_slip, written in _steps(game, count, numbered):
                if after not in longer or so_far * odds > longer[after][0]:
                    slip = {game.row: Slip(code, seat, written, count + 1)} if is_slip else {}
                    longer[after] = (so_far * odds, slips | slip)
        ways = longer
    end = max(ways, key=lambda count: ways[count][0])
    return end, ways[end][1]


def _steps(game: Game, count: int, numbered: bool) -> Iterator[tuple[float, int, bool, int | None]]:
    cell = game.cell
    if not game.belongs:
        # A game in the wrong column is named where it is missing.
        yield 1, count, False, None
        yield 2 * cell.marked * game.other.nothing, count + 1, False, None
        return
    as_due = cell.of(count + 1) + 1e-4 if numbered else cell.marked
    yield as_due + 0.01 * cell.nothing * game.other.nothing, count + 1, False, None
    misplaced = SLIP * cell.nothing * game.other.marked
    yield misplaced, count, True, None
    yield misplaced / 2, count + 1, True, None
    if numbered:
        yield SLIP * 0.2 * cell.nothing * game.other.nothing, count, True, None
        for written in set(cell.likeliest) - {count + 1}:
            odds = SLIP * (0.2 if abs(written - count - 1) == 1 else 0.01) * cell.of(written)
            yield odds, written, True, written
            yield odds / 10, count + 1, True, written
