"""What goes into the reading of a file, and what comes out."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from core.errors import Refused
from imports.reading import limits
from imports.reading.grid import Grid, Row
from imports.reading.meanings import ROLES
from imports.reading.rules import game_of_rules
from imports.reading.values import fold
from scoring.games import game_of
from scoring.models import Facts


@dataclass(frozen=True)
class Choices:
    """What a person has said about a file, and what the club knows. All the rest is worked out."""

    rules: Mapping[str, Any] = field(default_factory=dict)
    columns: Mapping[str, str] = field(default_factory=dict)
    worksheet: str = ""
    dates: str | None = None
    answers: Mapping[str, str] = field(default_factory=dict)
    read_name: Callable[[str], str] = str
    show_name: Callable[[str], str] = str  # the same, for a reading that is only tried
    is_member: Callable[[str], bool] = lambda name: False
    lengths: Mapping[int, int] = field(default_factory=dict)  # the club's usual one, by the table's size
    progress: Callable[[float], None] = lambda share: None
    season_game: str = ""  # settles a list that could be of either game

    @property
    def game(self) -> str:
        """The game that a person has named, by itself or by some of its rules."""
        return game_of_rules(self.rules) if self.rules else self.answer("other_game")

    def answer(self, question: str) -> str:
        return self._answers.get(_folded(question), "")

    def role(self, grid: Grid, row: Row) -> str:
        """A person may speak of one row, or of all with its label, which holds for the next file too."""
        role = self.answers and (self.answer(grid.row_question(row)) or self.answer(f"row:{row.label}"))
        return str(role) if role and role in ROLES else ""

    def for_a_trial(self, **answers: str) -> "Choices":
        """A reading that is only tried makes no players."""
        said = {**self.answers, **answers}
        return replace(self, answers=said, read_name=self.show_name, progress=lambda share: None)

    @cached_property
    def _answers(self) -> dict[str, str]:
        said = {f"column:{label}": meaning for label, meaning in self.columns.items()}
        said |= {"date_order": self.dates or "", **self.answers}
        return {_folded(question): answer for question, answer in said.items()}


def _folded(question: str) -> str:
    return ":".join(map(fold, question.split(":", 1)))


class Finding(NamedTuple):
    row: int
    code: str
    message: str
    blocks: bool = False  # the list cannot be stored like this
    right: int | None = None
    worksheet: str = ""
    question: str = ""  # under this name, `answers` takes a choice's value
    choices: Sequence[dict[str, Any]] = ()


class Place(NamedTuple):
    day: date | None = None
    series: str = ""
    table: str = ""

    @property
    def number(self) -> int | None:
        """The number of the series within its day."""
        found = re.fullmatch(r"(?:series?|runde|round|s)?\W*([0-9]{1,2})\W*(?:serie|runde)?", self.series)
        return (int(found[1]) or None) if found else None


class ScoredDeal(NamedTuple):
    facts: Facts
    score: int | None
    by_seat: tuple[str, ...] = ()  # in 31, what the deal was to each player


@dataclass
class ScoreList:
    """What becomes one sheet: a table's deals, a table's totals, or one player's result."""

    row: int
    place: Place
    names: list[str]
    rules: Any
    length: int | None
    standings: Sequence[Any]  # each has seat, rank, total, won, lost and points
    deals: list[ScoredDeal] = field(default_factory=list)  # none if it counts by its totals
    worksheet: str = field(default="", compare=False)
    is_open: bool = False
    is_day_loose: bool = False  # from a title, which may only say when the file was saved

    @property
    def game(self) -> str:
        return game_of(self.rules).key.value

    @property
    def seats(self) -> Iterator[tuple[str, Any]]:
        """Each name with its standing. A list that lacks a player has fewer names than standings."""
        return zip(self.names, self.standings, strict=False)


class Carried(NamedTuple):
    """What a player brings into a season from before."""

    row: int
    name: str
    series: int
    points: int


class Member(NamedTuple):
    name: str
    details: dict[str, Any]


@dataclass(eq=False)
class Report:
    """What one worksheet holds, or all that are read."""

    grids: list[Grid]
    rules: Any
    worksheets: list[str] = field(default_factory=list)
    lists: list[ScoreList] = field(default_factory=list)
    carried: list[Carried] = field(default_factory=list)
    members: list[Member] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    obstacles: list[Finding] = field(default_factory=list)  # to making sheets, but not to adding up
    assumed: list[Finding] = field(default_factory=list)  # what the file does not prove
    answered: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on how the file was read
    first_rows: dict[str, int] = field(default_factory=dict)  # of each name

    @property
    def grid(self) -> Grid:
        return self.grids[0]

    @property
    def game(self) -> str:
        return game_of(self.rules).key.value

    @property
    def results(self) -> list[tuple[str, date | None, int]]:
        return [(name, each.place.day, row.total) for each in self.lists for name, row in each.seats]

    @property
    def totals(self) -> dict[str, int]:
        """Each player's total, the best first."""
        totals: Counter[str] = Counter()
        for carried in self.carried:
            totals[carried.name] += carried.points
        for name, _day, total in self.results:
            totals[name] += total
        return dict(sorted(totals.items(), key=lambda each: (-each[1], each[0])))

    @property
    def shown_totals(self) -> dict[str, int]:
        return dict(list(self.totals.items())[: limits.MOST_SHOWN])

    @property
    def outcome(self) -> object:
        """What two readings must share to come to the same. A player without a point makes no difference."""
        return self.game, Counter(each[::2] for each in self.results if each[2]), self.carried, self.members

    @property
    def is_blocked(self) -> bool:
        """Says whether a row cannot be read at all, so that no answer would help."""
        return any(each.blocks and not each.question for each in self.findings)

    def add(self, lists: Sequence[ScoreList]) -> None:
        self.lists += lists
        if len(self.lists) > limits.MOST_LISTS:
            message = _("The file would make more than %(most)s sheets. Split it into several.")
            raise Refused("too_large", "file", message % {"most": limits.MOST_LISTS})

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)
