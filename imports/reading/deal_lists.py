"""Sorts the rows of a list of deals into the lists of their tables, in either game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Protocol, TypeVar

from django.utils.translation import gettext as _

from imports.reading.grid import Row
from imports.reading.places import Places
from imports.reading.reading import Reading
from imports.reading.report import Place
from imports.reading.values import has_digit


@dataclass(slots=True, kw_only=True)
class DealRow:
    """A row that is read, but not yet judged."""

    row: int
    number: int | None = None
    foot: str = ""  # if the row is no deal: which of the players' figures it holds
    broken: bool = False  # a cell could not be read, and that has been reported

    @property
    def is_empty(self) -> bool:
        """A form's unused lines have a number at most."""
        raise NotImplementedError


Parsed = TypeVar("Parsed", bound=DealRow)
Made = TypeVar("Made", bound=DealRow, covariant=True)


@dataclass
class DealList(Generic[Parsed]):
    place: Place
    seated: list[str]  # where the list names the seats
    heads: list[str]  # of the players' columns
    rules: Any
    planned: int | None
    rows: list[Parsed] = field(default_factory=list)


class Parser(Protocol[Made]):
    seated: list[str]
    heads: list[str]

    def take_header(self, row: Row) -> None: ...

    def parse(self, row: Row, role: str) -> Made: ...


def read_lists(reading: Reading, parser: Parser[Parsed]) -> list[DealList[Parsed]]:
    lists, places, findings = dict[object, DealList[Parsed]](), Places(reading), reading.report.findings
    latest, section, last = None, 0, 0
    for row, role in places.rows(share=0.4):
        is_apart, last, before = row.number > last + 1, row.number, len(findings)
        if role == "heading":
            parser.take_header(row)
            section += bool(parser.heads)
        elif role == "title":
            section += is_apart or has_digit(row.text)
        elif (parsed := parser.parse(row, role)).foot:
            if latest:
                latest.rows.append(parsed)
        else:
            parsed.number, place = reading.figure(row, "number", blocks=False), places.of(row)
            parsed.broken = any(each.blocks for each in findings[before:])
            if parsed.is_empty and not parsed.broken:
                continue
            # Without numbers, a foot and an empty row are all that shows where a list ends.
            section += bool(latest and latest.rows[-1].foot and parsed.number is None and is_apart)
            if not (latest := lists.get(where := (place, section, *parser.seated))):
                own = reading.own_rules(row), reading.figure(row, "planned", blocks=False)
                latest = lists[where] = DealList(place, parser.seated, parser.heads, *own)
            latest.rows.append(parsed)
    parts = (replace(each, rows=rows) for each in lists.values() for rows in _runs(each.rows))
    return sorted(parts, key=lambda each: each.rows[0].row)


def players_not_named() -> str:
    return _("This list does not name all its players. Add the columns “Seat 1”, “Seat 2” and so on.")


def _runs(rows: Sequence[Parsed]) -> Iterator[list[Parsed]]:
    """Where the numbers start again, so does the list. One that has each number once may be in any order."""
    numbers = [row.number or 0 for row in rows if not row.foot]
    has_each_once = len(set(numbers)) == len(numbers) == max(numbers) - min(numbers) + 1
    if has_each_once and 0 not in numbers and numbers != sorted(numbers):
        rows = sorted(rows, key=lambda row: (bool(row.foot), row.number or 0))
    run, last = list[Parsed](), None
    for row in rows:
        if row.number == 1 and last not in (None, 0, 1):
            yield run
            run = []
        run.append(row)
        last = last if row.number is None else row.number
    yield run
