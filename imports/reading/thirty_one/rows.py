"""The rows of a list of 31, read but not yet judged, and sorted into their tables."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from imports.reading.cells import Cells, is_sum
from imports.reading.report import Place, Row
from imports.reading.thirty_one import words
from imports.reading.thirty_one.columns import head_of
from imports.reading.values import figure, is_blank, reads_as, tick

TAPS = ("knocker", "lowest", "highest", "thirty_one", "fire", "left")
_READERS: dict[str, Callable[[str], Any]] = {
    "player_hand": words.hand,
    "player_lives": words.lives,
    "player_points": figure,
}


@dataclass(slots=True)
class Said:
    """One row. Those with nothing but a `foot` of points are no deal."""

    row: int
    number: int | None
    taps: dict[str, list[str | int]]  # names, or seats
    drawn: bool
    columns: dict[str, dict[str, Any]]  # by meaning, and then by name
    broken: bool  # a cell could not be read, and that has been said
    foot: bool = False

    @property
    def hands(self) -> dict[str, words.Hand]:
        return self.columns["player_hand"]


@dataclass
class Table:
    place: Place
    seated: list[str]  # where the list names the seats
    heads: list[str]  # of the players' columns
    rows: list[Said] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        if self.seated:
            return self.seated
        tapped = [
            who for said in self.rows for each in said.taps.values() for who in each if isinstance(who, str)
        ]
        filled = {name for said in self.rows for each in said.columns.values() for name in each}
        if filled:
            return [name for name in self.heads if name in filled or name in tapped]
        return self.heads or list(dict.fromkeys(tapped))


def read_tables(cells: Cells) -> list[Table]:
    grid, tables = cells.grid, list[Table]()
    owners = {at: _owner(head_of(grid, at)) for at in grid.all_of(*_READERS)}
    seats = sorted((_owner(grid.headings[at].label), at) for at in grid.all_of("seat_name"))
    open_tables: dict[object, Table] = {}
    by_seat: dict[str, str] = {}
    table = None
    for row in cells.rows(share=0.4):
        if cells.repeats_header(row):
            owners, open_tables = {at: _owner(row.cells[at]) for at in owners}, {}
            continue
        is_foot = any(map(is_sum, row.cells))
        by_seat = {seat: row.cells[at] for seat, at in seats if not is_blank(row.cells[at])} or by_seat
        seated = list(by_seat.values())
        written = {
            at: by_seat.get(owner, "") if seats and owner.isdecimal() else owner
            for at, owner in owners.items()
        }
        heads = {at: cells.name(name, row.number) for at, name in written.items()}
        names = [cells.name(name, row.number) for name in seated]
        said = _said(cells, row, heads, {*seated, *written.values()}, is_foot=is_foot)
        if is_foot:
            if table:
                table.rows.append(said)
            continue
        place = cells.place(row)
        if not (said.taps or said.drawn or said.broken or any(said.columns.values())):
            continue
        table = open_tables.get(where := (place, *names))
        if table is None or (said.number == 1 and table.rows[-1].number not in (0, 1)):
            table = open_tables[where] = Table(
                place, names, list(dict.fromkeys(filter(None, heads.values())))
            )
            tables.append(table)
        table.rows.append(said)
    return tables


def _owner(head: str) -> str:
    meaning, owner = words.owned(head)
    return owner if meaning else head


def _said(cells: Cells, row: Row, heads: dict[int, str], known: Collection[str], *, is_foot: bool) -> Said:
    grid, findings = cells.grid, cells.report.findings
    before = len(findings)
    columns: dict[str, dict[str, Any]] = {meaning: {} for meaning in _READERS}
    for at, name in heads.items():
        meaning = grid.headings[at].meaning
        if is_sum(row.cells[at]) or (is_foot and meaning != "player_points"):
            continue
        value = cells.read(row, at, _READERS[meaning], blocks=meaning == "player_hand")
        if value is not None and name and not name.isdecimal():
            columns[meaning][name] = value
        elif value is not None:
            message = _(
                "This list does not name all its players. Add the columns “Seat 1”, “Seat 2” and so on."
            )
            cells.find(row.number, "table_size", message, blocks=True)
            break
    if is_foot:
        return Said(row.number, None, {}, False, columns, False, foot=True)
    taps = {
        name: [
            figure(who) or 0 if reads_as(figure, who) and who not in known else cells.name(who, row.number)
            for who in _several(text, known)
        ]
        for name in TAPS
        if not is_blank(text := grid.cell(row, name))
    }
    number, drawn = cells.figure(row, "number", blocks=False), cells.read(row, grid.at.get("drawn"), tick)
    return Said(
        row.number, number, taps, bool(drawn), columns, any(each.blocks for each in findings[before:])
    )


def _several(text: str, known: Collection[str]) -> list[str]:
    """A comma may be part of one name, so it parts only names that the list has."""
    for parts in ([text], text.split(" / "), re.split(", ?", text)):
        if all(part in known for part in parts):
            return parts
    return re.split(" ?[/;+&] ?| und | and ", text)
