"""The rows of a list of deals, read but not yet judged, and sorted into their tables."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import partial

from django.utils.translation import gettext as _

from engine.skat.line import PASSED, RAMSCH
from imports.reading import meanings, words
from imports.reading.cells import Cells, category, is_title
from imports.reading.header import is_surname, player_name
from imports.reading.limits import MOST_DEALS
from imports.reading.numbering import runs
from imports.reading.report import Facts, Place, Row
from imports.reading.values import figure, is_blank, reads_as, tick

_SHORTEST_MATCH = 9
_PART = 960  # whole rounds at any table
_AUDITED_ONLY = ("points", "tricks", "bid")
_NO_FIGURES: dict[str, int] = {}


@dataclass(slots=True)
class Said:
    """One row."""

    row: int
    facts: Facts
    number: int | None = None
    name: str = ""
    seat: int | None = None
    tied: str = ""  # who lost a Ramsch together with `name`
    written: int | None = None  # the deal's value
    running: int | None = None  # the declarer's total after it
    figures: dict[str, int] = field(default_factory=dict)  # in the players' columns
    foot: str | None = None  # which of their figures these are, if the row is no deal
    broken: bool = False  # a cell could not be read, and that has been said


@dataclass
class Table:
    place: Place
    rows: list[Said]
    seated: list[str]  # where the list names the seats
    heads: list[str]  # of the players' columns
    first_number: int = 1


def _flag(name: str, text: str) -> Facts:
    is_set = words.phrase(text).get(name) if not reads_as(tick, text) else tick(text)
    if is_set is None and not is_blank(text):
        raise ValueError(text)
    return {name: True} if is_set else {}


def _marked(facts: Facts, text: str) -> Facts:
    return facts if (tick(text) if reads_as(tick, text) else words.phrase(text)) else {}


def _count(name: str, text: str) -> Facts:
    return {} if figure(text) is None else {name: figure(text)}


def _matadors(sign: int, text: str) -> Facts:
    return {"matadors": sign * abs(figure(text) or 0)} if figure(text) else {}


def _seats_or_names(text: str) -> list[int] | list[str]:
    return (
        [seat for seat in words.figures(text) if seat] if reads_as(words.figures, text) else text.split(" / ")
    )


_READERS: dict[str, Callable[[str], Facts]] = {
    "game": words.game,
    "level": lambda text: {} if text == "0" else words.phrase(text),
    "matadors": words.matadors,
    "with": partial(_matadors, 1),
    "without": partial(_matadors, -1),
    "outcome": words.outcome,
    "won": partial(_marked, {"won": True}),
    "lost": partial(_marked, {"won": False}),
    "passed": partial(_marked, {"game": PASSED}),
    "ending": lambda text: {} if is_blank(text) else words.ending(text),
    "card_points": lambda text: {} if is_blank(text) else {"card_points": words.figures(text)},
    "no_trick": lambda text: {} if is_blank(text) else {"no_trick": _seats_or_names(text)},
    **{name: partial(_flag, name) for name in (*meanings.TICKS, "overbid")},
    **{name: partial(_count, name) for name in (*_AUDITED_ONLY, "pushes")},
}


class _Reader:
    def __init__(self, cells: Cells) -> None:
        self.cells, grid = cells, cells.grid
        self.readers = [
            (at, _READERS[each.meaning], each.meaning not in _AUDITED_ONLY, dict[str, Facts]())
            for at, each in enumerate(grid.headings)
            if each.meaning in _READERS
        ]
        self.players = grid.all_of(*meanings.PLAYERS)
        self.seats = [grid.at[name] for name in meanings.SEATS if name in grid.at]
        # Mr Schneider keeps his name where the column for the tick has the same.
        heads = [
            grid.head(at) if is_surname(grid.head(at)) else grid.headings[at].label for at in self.players
        ]
        self.heads = [cells.name(player_name(head), grid.header.number) for head in heads]
        self.labels = grid.all_of(
            "number", "date", "series", "table", "game", "declarer", "score"
        ) or grid.all_of("ignore")
        self.labels += [at for at in (0, len(grid.headings) - 1) if grid.headings[at].meaning == "ignore"]
        # Where no value is negative, "lost" gives the sign; and a lone column "won" is left empty if lost.
        self.has_signs = any(grid.cell(row, "score").startswith(("-", "−")) for row in grid.rows)
        outcomes = grid.at.keys() & {"won", "lost", "outcome"}
        self.if_blank = {"won": "lost" in outcomes} if outcomes in ({"won"}, {"lost"}) else {}

    def take_header(self, row: Row) -> None:
        """A header that comes again may name other players."""
        self.heads = [self.cells.name(player_name(row.cells[at]), row.number) for at in self.players]

    def foot(self, row: Row) -> str | None:
        for at in self.labels:
            if found := category(row.cells[at]):
                return None if reads_as(words.game, self.cells.grid.cell(row, "game")) else found
        return None

    def figures(self, row: Row) -> dict[str, int]:
        if not self.players:
            return _NO_FIGURES
        read = [self.cells.read(row, at, _players_figure) for at in self.players]
        return {name: each for name, each in zip(self.heads, read, strict=True) if name and each is not None}

    def deal(self, row: Row) -> Said:
        cells, findings = self.cells, self.cells.report.findings
        before = len(findings)
        said = Said(row.number, self._facts(row), figures=self.figures(row))
        said.number, said.seat = cells.figure(row, "number", blocks=False), cells.figure(row, "seat")
        said.running = cells.figure(row, "running", blocks=False)
        who = cells.written_name(row)
        if reads_as(figure, who):
            said.seat = figure(who)
        elif not said.facts.get("game") and reads_as(words.game_name, who) and words.game_name(who) == PASSED:
            said.facts["game"] = PASSED
        elif said.facts.get("game") == RAMSCH:
            self._ramsch(row, said, who)
        else:
            said.name = cells.name(who, row.number)
        if self.if_blank and said.facts and not said.facts.keys() & {"won", "points", "tricks", "ending"}:
            said.facts |= self.if_blank
        said.written = self._written(row, said.facts)
        said.broken = any(each.blocks for each in findings[before:])
        return said

    def _ramsch(self, row: Row, said: Said, who: str) -> None:
        cells, facts = self.cells, said.facts
        said.name, said.tied = (cells.name(name, row.number) for name in who.partition(" / ")[::2])
        by_seat = [cells.figure(row, name) for name in meanings.CARD_POINTS]
        if any(by_seat):
            facts["card_points"] = by_seat
        if "no_trick" in facts:
            facts["no_trick"] = [
                cells.name(each, row.number) if isinstance(each, str) else each for each in facts["no_trick"]
            ]

    def _facts(self, row: Row) -> Facts:
        facts: Facts = {}
        for at, read, blocks, known in self.readers:
            if not (text := row.cells[at]):
                continue
            if text not in known:
                if (found := self.cells.read(row, at, read, blocks=blocks)) is None:
                    continue
                known[text] = {
                    name: value for name, value in found.items() if value or name in ("won", *_AUDITED_ONLY)
                }
            for name, value in known[text].items():
                if facts.setdefault(name, value) != value:
                    message = _("The column “%(column)s” contradicts another in this row.")
                    values = {"column": self.cells.grid.headings[at].label}
                    self.cells.find(row.number, "contradiction", message % values, blocks=True)
        return facts

    def _written(self, row: Row, facts: Facts) -> int | None:
        score, plus, minus = (
            self.cells.figure(row, name, blocks=False) for name in ("score", "plus", "minus")
        )
        if plus or minus:
            return (plus or 0) - abs(minus or 0)
        if score and facts.get("won") is False and not self.has_signs:
            return -abs(score)
        return score


def _players_figure(text: str) -> int | None:
    return None if text.casefold() == "x" else figure(text)  # the dealer's line is crossed out


def read_tables(cells: Cells) -> list[Table]:
    reader, section = _Reader(cells), 0
    tables: dict[tuple[Place, tuple[str, ...], int], Table] = {}
    table, seated = None, tuple[str, ...]()
    for row in cells.rows(share=0.4):
        if cells.repeats_header(row):
            reader.take_header(row)
            section += bool(reader.players)
        elif is_title(row):
            section += 1
        elif foot := reader.foot(row):
            if table:
                table.rows.append(Said(row.number, {}, figures=reader.figures(row), foot=foot))
        elif _is_deal(said := reader.deal(row)):
            named = (cells.name(row.cells[at], row.number) for at in reader.seats)
            seated = tuple(filter(None, named)) or seated
            where = (cells.place(row), seated, section)
            table = tables.get(where) or tables.setdefault(
                where, Table(where[0], [], list(seated), reader.heads)
            )
            table.rows.append(said)
        else:
            cells.place(row)  # a line may hold nothing but the date
    _find_strays(cells, tables.values())
    return _numbered([part for table in tables.values() for part in _parts(table)])


def _find_strays(cells: Cells, tables: Collection[Table]) -> None:
    """A mistyped date or series would make a sheet of one deal."""
    if any(len(table.rows) >= _SHORTEST_MATCH for table in tables):
        for table in tables:
            if len(table.rows) == 1:
                message = _("This deal makes a list by itself. Check its date, series and table.")
                cells.find(table.rows[0].row, "stray_deal", message)


def _is_deal(said: Said) -> bool:
    """A form's unused lines have a number at most."""
    return bool(said.facts or said.name or said.written or said.figures or said.running or said.broken)


def _parts(table: Table) -> Iterator[Table]:
    for rows in runs(table.rows):
        size = _PART if len(rows) > MOST_DEALS else MOST_DEALS
        for start in range(0, len(rows), size):
            if any(not said.foot for said in rows[start : start + size]):
                yield Table(table.place, rows[start : start + size], table.seated, table.heads)


def _numbered(tables: list[Table]) -> list[Table]:
    """Some lists count their deals through the whole year."""
    last = None
    for table in tables:
        numbers = [said.number for said in table.rows if said.number is not None]
        if numbers and (not 1 <= numbers[0] <= 4 or numbers[0] - 1 == last):
            table.first_number = numbers[0]
        last = numbers[-1] if numbers else None
    return tables
