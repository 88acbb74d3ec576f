"""Reads the cells of a list of deals in 31."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import Any

from imports.games.thirty_one import words
from imports.reading.deal_lists import DealList, DealRow, players_not_named
from imports.reading.grid import Row
from imports.reading.headings import is_sum
from imports.reading.reading import Reading
from imports.reading.values import attempt, figure, is_blank, tick

OF_SEVERAL = ("lowest", "highest", "thirty_one")
_TAPS = ("knocker", *OF_SEVERAL, "fire", "left")
_READERS: dict[str, Callable[[str], Any]] = {
    "player_hand": words.hand,
    "player_lives": words.lives,
    "player_points": figure,
}


@dataclass(slots=True, kw_only=True)
class ThirtyOneRow(DealRow):
    columns: dict[str, dict[str, Any]]  # by meaning, and then by name
    taps: dict[str, list[str | int]] = field(default_factory=dict)  # names, or seats
    drawn: bool = False

    @property
    def is_deal(self) -> bool:
        return bool(self.taps or self.columns["player_hand"] or self.drawn or self.broken)

    @property
    def is_empty(self) -> bool:
        return not (self.is_deal or any(self.columns.values()))


def players_of(listed: DealList[ThirtyOneRow]) -> list[str]:
    tapped = [who for deal in listed.rows for who in chain(*deal.taps.values()) if isinstance(who, str)]
    filled = {name for deal in listed.rows for each in deal.columns.values() for name in each}
    heads = [name for name in listed.heads if not filled or name in filled or name in tapped]
    return listed.seated or heads or list(dict.fromkeys(tapped))


class ThirtyOneParser:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.grid = reading, (grid := reading.grid)
        self.owners = {each.at: words.owned(each.head)[1] for each in grid.all_of(*_READERS)}
        self.seats = sorted((words.owned(each.label)[1], each.at) for each in grid.all_of("seat_name"))
        self.by_seat: dict[str, str] = {}  # names need be written only where they change
        self.heads, self.seated = list[str](), list[str]()
        cells = ((tap, grid.cell(row, tap)) for tap in grid.at.keys() & _TAPS for row in grid.rows)
        self.known = {text.casefold() for tap, text in cells if "," not in text or tap not in OF_SEVERAL}

    def take_header(self, row: Row) -> None:
        """A header that comes again may name other players."""
        self.owners = {at: words.owned(row.cells[at])[1] for at in self.owners}

    def parse(self, row: Row, role: str) -> ThirtyOneRow:
        name = partial(self.reading.name, row=row.number)
        if not (is_foot := role == "check" or any(map(is_sum, row.cells))):
            named = {seat: row.cells[at] for seat, at in self.seats if not is_blank(row.cells[at])}
            self.by_seat = named or self.by_seat
        heads = {
            at: name(self.by_seat.get(owner, "") if self.seats and owner.isdecimal() else owner)
            for at, owner in self.owners.items()
        }
        if is_foot:
            self.grid.roles[row.number] = "check"
            columns = self.grid.all_of("player_points")
            points = {each.at: heads[each.at] for each in columns if not is_sum(row.cells[each.at])}
            return ThirtyOneRow(row=row.number, columns=self._columns(row, points), foot="total")
        self.seated = list(map(name, self.by_seat.values()))
        self.heads = list(dict.fromkeys(filter(None, heads.values())))
        deal = ThirtyOneRow(row=row.number, columns=self._columns(row, heads), taps=self._taps(row))
        deal.drawn = bool(self.reading.read(row, self.grid.at.get("drawn"), tick))
        return deal

    def _columns(self, row: Row, heads: dict[int, str]) -> dict[str, dict[str, Any]]:
        columns: dict[str, dict[str, Any]] = {meaning: {} for meaning in _READERS}
        for at, name in heads.items():
            meaning = self.grid.columns[at].meaning
            value = self.reading.read(row, at, _READERS[meaning], blocks=meaning == "player_hand")
            if value is None:
                continue
            if not name or name.isdecimal():
                self.reading.find(row.number, "table_size", players_not_named(), blocks=True)
                break
            columns[meaning][name] = value
        return columns

    def _taps(self, row: Row) -> dict[str, list[str | int]]:
        seated = {name.casefold() for name in (self.by_seat or self.owners).values()}
        read = partial(words.names, seated=seated, known=self.known)

        def who(text: str) -> str | int:
            seat = None if text.casefold() in seated else attempt(figure, text)
            return seat or self.reading.name(text, row.number)

        taps = {tap: self.reading.read(row, self.grid.at.get(tap), read) for tap in _TAPS}
        return {tap: list(map(who, named)) for tap, named in taps.items() if named}
