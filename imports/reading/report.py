"""What goes into the reading of a file, and what comes out."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any, Literal, NamedTuple

from engine.skat.rules import PRESETS, Rules
from engine.skat.standings import Standing
from engine.thirty_one import rules as thirty_one

Kind = Literal["members", "deals", "results", "deals_31", "results_31"]
DateOrder = Literal["day_first", "month_first"]
Facts = dict[str, Any]
AnyRules = Rules | thirty_one.Rules


def are_of_31(rules: Mapping[str, Any]) -> bool:
    """The two games share no name of a rule or of a preset."""
    return rules.get("preset") in tuple(thirty_one.PRESETS) or bool(rules.keys() & vars(thirty_one.Rules()))


def spelt_out(rules: Mapping[str, Any]) -> dict[str, Any]:
    """Without `preset`. One of 31 leaves the lives to the list."""
    said = dict(rules)
    if (name := said.pop("preset", None)) in thirty_one.PRESETS:
        return {each: getattr(thirty_one.PRESETS[name], each) for each in ("variant", "counters")} | said
    return (vars(PRESETS[name]) if name else {}) | said


class Row(NamedTuple):
    number: int  # as a spreadsheet counts, from 1
    cells: tuple[str, ...]


class Worksheet(NamedTuple):
    name: str
    rows: list[Row]


class Heading(NamedTuple):
    label: str  # differs from all others in its file
    meaning: str
    example: str


@dataclass
class Grid:
    """The rows under a header. Each has a cell for every heading."""

    header: Row
    headings: list[Heading]
    rows: list[Row]
    kind: Kind | None

    @cached_property
    def at(self) -> dict[str, int]:
        """The first column of each meaning."""
        return {each.meaning: at for at, each in reversed(list(enumerate(self.headings)))}

    def cell(self, row: Row, meaning: str) -> str:
        return row.cells[self.at[meaning]] if meaning in self.at else ""

    def head(self, at: int) -> str:
        """As it is written. Unlike its label, it may be empty or stand twice."""
        return self.header.cells[at] if at < len(self.header.cells) else ""

    def all_of(self, *meanings: str) -> list[int]:
        return [at for at, each in enumerate(self.headings) if each.meaning in meanings]


@dataclass(frozen=True)
class Choices:
    """What a person has said about a file. All the rest is worked out from it."""

    rules: Mapping[str, Any] = field(default_factory=dict)
    columns: Mapping[str, str] = field(default_factory=dict)
    worksheet: str = ""
    dates: DateOrder | None = None
    played_on: date | None = None  # for rows without a date
    read_name: Callable[[str], str] = str
    progress: Callable[[float], None] = lambda share: None
    season_of_31: bool = False  # settles a list that could be of either game

    @property
    def is_thirty_one(self) -> bool:
        return are_of_31(self.rules)


class Finding(NamedTuple):
    row: int
    code: str
    message: str
    blocks: bool = False  # the list cannot be stored like this
    right: int | None = None


class Place(NamedTuple):
    day: date | None
    series: str
    table: str


class Scored(NamedTuple):
    facts: Facts
    score: int | None
    by_seat: tuple[str, ...] = ()  # in 31, what the deal was to each player


class Outcome(NamedTuple):
    """A seat's result in 31, under the names that Skat's standings have."""

    seat: int
    rank: int
    total: int
    won: int
    lost: int
    points: int


@dataclass
class Listed:
    """What becomes one sheet: a table's deals, a table's totals, or one player's result."""

    row: int
    place: Place
    names: list[str]
    rules: AnyRules
    length: int | None
    standings: Sequence[Standing | Outcome]
    deals: list[Scored] = field(default_factory=list)  # none if it counts by its totals


class Member(NamedTuple):
    name: str
    details: dict[str, Any]


@dataclass
class Report:
    grid: Grid
    rules: AnyRules
    worksheet: str = ""
    worksheets: list[str] = field(default_factory=list)
    lists: list[Listed] = field(default_factory=list)
    members: list[Member] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    has_dates: bool = False  # of its own, and not only one that a person chose
    notes: list[str] = field(default_factory=list)  # on how the file was read
    first_rows: dict[str, int] = field(default_factory=dict)  # of each name
    obstacles: list[Finding] = field(default_factory=list)  # to making sheets, but not to adding up

    @property
    def totals(self) -> dict[str, int]:
        """The best first."""
        totals: Counter[str] = Counter()
        for each in self.lists:
            for name, row in zip(each.names, each.standings, strict=False):
                totals[name] += row.total
        return dict(sorted(totals.items(), key=lambda each: (-each[1], each[0])))

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)
