"""What the deals' numbers say about their order, and about where a list begins."""

from collections.abc import Sequence
from typing import Protocol, TypeVar


class Numbered(Protocol):
    @property
    def number(self) -> int | None: ...

    @property
    def foot(self) -> object: ...


Line = TypeVar("Line", bound=Numbered)


def runs(rows: Sequence[Line]) -> list[list[Line]]:
    """Where the numbers start again, so does the list."""
    found: list[list[Line]] = [[]]
    last = None
    for row in _in_order(rows):
        if row.number == 1 and last not in (None, 0, 1):
            found.append([])
        found[-1].append(row)
        last = last if row.number is None else row.number
    return found


def _in_order(rows: Sequence[Line]) -> Sequence[Line]:
    """A list that has each number once may have been sorted by something else."""
    deals = [row for row in rows if not row.foot]
    numbers = [row.number for row in deals if row.number is not None]
    is_complete = len(numbers) == len(deals) == len(set(numbers)) == max(numbers) - min(numbers) + 1
    if is_complete and numbers != sorted(numbers):
        return sorted(rows, key=lambda row: (bool(row.foot), row.number or 0))
    return rows
