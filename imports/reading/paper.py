"""Follows the players' columns of a paper list, so that one slip is one finding."""

from collections.abc import Iterable, Mapping


class PlayerColumn:
    """A wrong running total may be carried on, or be put right in the next line. Neither is a new slip."""

    def __init__(self, carried: int = 0) -> None:
        self.written = 0  # the latest running total
        self.carried = carried  # from the list before, which some lists go on from
        self.start = 0
        self.written_off = 0
        self.off = {0}  # by how much the next figure may differ from the right one

    def step(self, written: int) -> int:
        """What this running total says that the deal was worth."""
        return 0 if self.carried and written == self.carried else written - self.written

    def excuse(self, differences: Iterable[int]) -> None:
        """For a slip that has been reported."""
        self.off |= {off + difference for off in sorted(self.off, key=abs)[:8] for difference in differences}

    def agrees(self, written: int, right: int) -> bool:
        if self.carried and written - self.carried == right != written:
            self.start = self.carried
        off = written - self.start - right
        fits = off in self.off
        self.off = {0, off} if fits else {0, off, self.written_off}
        self.written, self.written_off, self.carried = written, off, 0
        return fits


def steps(
    columns: Mapping[str, PlayerColumn], figures: Mapping[str, int], *, running: bool
) -> dict[str, int]:
    """Whose points a row moves, and by how much."""
    moved = {
        name: columns[name].step(each) if running else each
        for name, each in figures.items()
        if name in columns
    }
    return {name: step for name, step in moved.items() if step}
