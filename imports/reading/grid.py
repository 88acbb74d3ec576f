"""A worksheet as rows and columns, with what each is taken for."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from imports.reading.dates import sort_of
from imports.reading.headings import key, meaning_of, without_rank
from imports.reading.meanings import PLAYERS, REPEATABLE

Line = list[float | None]  # the figures along a row or down a column


class Row(NamedTuple):
    number: int  # as a spreadsheet counts, from 1
    cells: tuple[str, ...]

    @property
    def label(self) -> str:
        return next((cell for cell in self.cells if sort_of(cell) == "text"), "")

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def text(self) -> str:
        """That of a row with only one cell filled, such as a title."""
        return max(self.cells)

    def under(self, columns: Iterable["Column"]) -> tuple[str, ...]:
        return tuple(self.cells[each.at] for each in columns)


class Worksheet(NamedTuple):
    name: str
    rows: list[Row]
    is_hidden: bool = False
    spellings: Mapping[str, tuple[str, list[Row]]] = {}  # by another encoding, some words and all rows in it
    part: str = ""  # its columns, if the worksheet has several tables side by side


@dataclass(eq=False)
class Column:
    at: int
    label: str  # differs from all others in its worksheet
    head: str  # as it is written, in one row or two
    owner: str = ""  # whose column it would be
    cells: list[str] = field(default_factory=list)  # those of the usual rows that are not blank
    line: Line = field(default_factory=list)  # a figure or None for each usual row
    holds: str = "nothing"  # or mostly: "figures", "dates", "ticks", "text"
    meaning: str = ""  # empty while it is open

    @property
    def part(self) -> str:
        """Says which of its owner's columns it is."""
        return self.head.replace(self.owner, "").strip()

    @property
    def figures(self) -> list[float]:
        return [each for each in self.line if each is not None]

    @property
    def variety(self) -> int:
        return len(set(self.cells))

    def proposes(self, kind: str | None) -> str:
        """Returns the meaning that its heading has in this kind of list, if any."""
        is_number = kind == "results" and key(self.head).endswith(("nr", "nummer"))
        return meaning_of(self.head, kind or "deals") or ("ignore" if is_number else "")


@dataclass
class Grid:
    """The rows under a header. Each has a cell for every column."""

    header: Row
    columns: list[Column]
    rows: list[Row]
    name: str = ""  # of the worksheet
    above: list[Row] = field(default_factory=list)
    usual: list[Row] = field(default_factory=list)  # a sample of the rows, by which the columns are judged
    roles: dict[int, str] = field(default_factory=dict)  # by number, of the rows that do not simply count
    mark: str = ""  # stands in the place of a figure for somebody who sat out
    kind: str | None = None

    def copy(self) -> "Grid":
        return replace(self, columns=list(map(copy, self.columns)), roles=dict(self.roles))

    @cached_property
    def at(self) -> dict[str, int]:
        """The first column of each meaning. Ask only once all are settled."""
        return {each.meaning: each.at for each in reversed(self.columns)}

    @property
    def titles(self) -> list[Row]:
        """Those above the header."""
        return [row for row in self.above if self.role(row) == "title"]

    @property
    def names(self) -> list[Column]:
        return self.all_of("first_name", "name")

    @property
    def players(self) -> list[Column]:
        return self.all_of(*PLAYERS)

    def role(self, row: Row) -> str:
        return self.roles.get(row.number, "data")

    def cell(self, row: Row, meaning: str) -> str:
        return row.cells[self.at[meaning]] if meaning in self.at else ""

    def written_name(self, row: Row) -> str:
        last = self.cell(row, "declarer") or self.cell(row, "name")
        return without_rank(f"{self.cell(row, 'first_name')} {last}".strip())

    def head_in(self, header: Row, column: Column, usual: str) -> str:
        """Returns what a later header has over the column, or `usual` if that is what the first has."""
        own, first = (each.cells[column.at : column.at + 1] for each in (header, self.header))
        return own[0] if own != first else usual

    def row_question(self, row: Row) -> str:
        return f"line:{self.name} {row.number}".replace(": ", ":")

    def all_of(self, *meanings: str) -> list[Column]:
        return [each for each in self.columns if each.meaning in meanings]

    def open(self, *holding: str) -> list[Column]:
        return [each for each in self.all_of("") if each.holds in holding]

    def proposed(self, kind: str) -> set[str]:
        return {each.proposes(kind) for each in self.all_of("")}

    def give(self, column: Column, meaning: str) -> None:
        """Does nothing if the column has a meaning, or if another has this one and only one can."""
        if meaning and not column.meaning and (meaning in REPEATABLE or not self.all_of(meaning)):
            column.meaning = meaning
