"""Follows the players' columns of a paper list, so that one slip is one finding."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.skat.tally import Tally
from imports.reading.deal_rows import Said

_SLIPS_REMEMBERED = 8


class Habit(NamedTuple):
    """How a list fills in its players' columns."""

    running: bool = False  # with totals so far, and not each deal's score
    bonuses: bool = False  # which most lists add only at the foot


class Slip(NamedTuple):
    name: str
    right: int
    written: int


class PlayerColumn:
    """A wrong running total may be carried on, or be put right in the next line. Neither is a new slip."""

    def __init__(self, carried: int) -> None:
        self.written = 0  # the latest running total
        self.written_off = 0  # by how much it was wrong
        self.carried = carried  # from the list before, which some lists go on from
        self.start = 0
        self.off = {0}  # by how much the next figure may be wrong

    def step(self, written: int) -> int:
        """What this running total says that the deal was worth."""
        return 0 if self.carried and written == self.carried else written - self.written

    def excuse(self, difference: int) -> None:
        """For a slip that has been reported."""
        self.off |= {off + difference for off in sorted(self.off, key=abs)[:_SLIPS_REMEMBERED]}

    def agrees(self, written: int, right: int) -> bool:
        if self.carried and written - self.carried == right != written:
            self.start = self.carried
        off = written - self.start - right
        fits = off in self.off
        self.off = {0, off} if fits else {0, off, self.written_off}
        self.written, self.written_off, self.carried = written, off, 0
        return fits


class Paper:
    def __init__(self, names: Sequence[str], habit: Habit, carried: Mapping[str, int]) -> None:
        self.habit = habit
        self.columns = {name: PlayerColumn(carried.get(name, 0)) for name in names}

    def steps(self, said: Said) -> dict[str, int]:
        """Whose points a row moves, and by how much."""
        figures = ((name, each) for name, each in said.figures.items() if name in self.columns)
        moved = {
            name: self.columns[name].step(each) if self.habit.running else each for name, each in figures
        }
        return {name: step for name, step in moved.items() if step}

    def is_running(self, said: Said) -> bool:
        return self.habit.running or not said.figures

    def follow(
        self, said: Said, before: Tally, after: Tally, scorers: Sequence[str], *, is_off: bool
    ) -> list[Slip]:
        """`is_off`: the row's value is wrong, and its scorers' figures may go on from that."""
        figures = said.figures or ({} if said.running is None else dict.fromkeys(scorers, said.running))
        scores, slips = {}, []
        for name, old, new in zip(self.columns, self._points(before), self._points(after), strict=False):
            column, written, scores[name] = self.columns[name], figures.get(name), new - old
            if is_off and name in scorers:
                column.excuse((said.written or 0) - scores[name])
            if written is None:
                continue
            if self.is_running(said) and not column.agrees(written, new):
                slips.append(Slip(name, column.start + new, written))
            elif not self.is_running(said) and written != new - old:
                column.excuse(written - scores[name])
                slips.append(Slip(name, scores[name], written))
        for name in scores.keys() - figures.keys() if slips else ():
            self.columns[name].excuse(-scores[name])  # it may have gone into somebody else's column
        return slips

    def foot(self, said: Said, tally: Tally) -> list[Slip]:
        rows, slips = tally.standings, []
        lost = sum(row.lost for row in rows)
        for (name, column), row in zip(self.columns.items(), rows, strict=False):
            counts = {"games_won": row.won, "games_lost": row.lost, "others_lost": lost - row.lost}
            right = counts.get(said.foot or "", row.total if said.foot == "total" else row.points)
            written = said.figures.get(name, right)
            # "Summe" is written under the game points as well as under the total.
            sums = () if said.foot in counts else (row.points, row.total)
            if written != right and not any(written - column.start - each in column.off for each in sums):
                slips.append(Slip(name, right, written))
                if said.foot == "game_points":
                    column.excuse(written - right)
        return slips

    def _points(self, tally: Tally) -> list[int]:
        if self.habit.bonuses:
            return [row.total for row in tally.standings]
        return [column.points for column in tally.columns]
