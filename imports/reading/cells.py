"""What every kind of list has: names, dates, and cells that cannot be read."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from clubs.errors import Refused
from engine.reasons import Reason, RuleError
from imports.reading.header import CATEGORIES, key
from imports.reading.limits import MOST_DEALS, MOST_FINDINGS, MOST_LISTS, MOST_NAMES, NAME_LENGTH
from imports.reading.report import Choices, Finding, Listed, Place, Report, Row
from imports.reading.values import date_order, day, figure, fold, is_blank, reads_as, remembered
from scoring.wording.reasons import word

Value = TypeVar("Value")

_TITLE = re.compile("([a-z]+)[0-9]+|[0-9]+([a-z]+)")
_PARTS = ("serie", "series", "liste", "runde", "tisch")
_SUMS = {"summe", "sum", "gesamt", "gesamtsumme", "insgesamt", "total", "totals", "zwischensumme", "subtotal"}


class Cells:
    def __init__(self, report: Report, choices: Choices) -> None:
        self.report, self.choices, self.grid = report, choices, report.grid
        self.order = choices.dates
        self._names: dict[str, str] = {}
        written = Counter(map(self.written_name, self.grid.rows))
        usual_first = sorted(written, key=lambda name: (-written[name], name.endswith(".")))
        self._usual = {_same(name): name for name in reversed(usual_first)}
        self._place = Place(choices.played_on, "", "")
        self._written_place = ("", "", "")
        if "date" in self.grid.at:
            self.settle_dates((row.number, self.grid.cell(row, "date")) for row in self.grid.rows)

    def find(
        self, row: int, code: str, message: str, *, blocks: bool = False, right: int | None = None
    ) -> None:
        self.report.findings.append(Finding(row, code, message, blocks, right))
        if len(self.report.findings) > MOST_FINDINGS:
            values = {"most": MOST_FINDINGS, "row": row, "message": message}
            text = _("The file has more than %(most)s faults, such as this in row %(row)s: %(message)s")
            raise Refused("too_large", "file", text % values)

    def rules(self, of_game: Callable[..., Value], **suggested: Any) -> Value:
        """What a person has said goes before what the list suggests."""
        try:
            return of_game(**suggested | dict(self.choices.rules))
        except RuleError as error:
            raise Refused(error.reason.code, "rules", word(error.reason)) from None

    def accepts(
        self, check: Callable[[], list[Reason]], names: Sequence[str], rows: Sequence[int], unless: str = ""
    ) -> bool:
        """Puts the engine's refusal of a table's totals, or its doubts, in the `rows` of their players."""
        try:
            doubts, blocks = [each for each in check() if each.code != unless], False
        except RuleError as error:
            doubts, blocks = [error.reason], True
        for doubt in doubts:
            self.find(rows[doubt.values.get("seat", 1) - 1], doubt.code, word(doubt, names), blocks=blocks)
        return not blocks

    def keep(self, listed: Listed) -> None:
        if max(listed.length or 0, len(listed.deals)) > MOST_DEALS:
            message = _("A sheet holds up to %(most)s deals. Add a column “Series”.") % {"most": MOST_DEALS}
            self.find(listed.row, "too_many_deals", message, blocks=True)
        self.report.lists.append(listed)
        if len(self.report.lists) > MOST_LISTS:
            message = _("The file would make more than %(most)s sheets. Split it into several.")
            raise Refused("too_large", "file", message % {"most": MOST_LISTS})

    def rows(self, share: float = 1) -> Iterator[Row]:
        """Going through them is this `share` of the work."""
        rows, width = self.grid.rows, len(self.grid.header.cells)
        is_ragged = self.grid.headings[width:] and not self.report.worksheet
        for at, row in enumerate(rows):
            if at % 1000 == 0:
                self.choices.progress(share * at / len(rows))
            if is_ragged and any(row.cells[width:]):
                message = _("This row has more cells than the header. Check that none has slipped.")
                self.find(row.number, "long_row", message)
            yield row

    def result_rows(self) -> Iterator[Row]:
        return (row for row in self.rows() if not (self.repeats_header(row) or any(map(is_sum, row.cells))))

    def named_rows(self, *results: str) -> Iterator[tuple[Row, str]]:
        """A row without a name is pointed out if it has a figure in one of the `results`."""
        columns = self.grid.all_of(*results)
        for row in self.result_rows():
            if not is_blank(name := self.written_name(row)):
                yield row, self.name(name, row.number)
                continue
            self.place(row)  # a line may hold nothing but the date
            if any(reads_as(figure, row.cells[at]) for at in columns):
                self.find(row.number, "name_missing", _("This row has no name, and is left out."))

    def read(
        self, row: Row, at: int | None, read: Callable[[str], Value], *, blocks: bool = True
    ) -> Value | None:
        if at is None or not row.cells[at]:
            return None
        try:
            return read(row.cells[at])
        except ValueError:
            message = _("“%(text)s” in the column “%(column)s” cannot be read.")
            values = {"text": row.cells[at][:40], "column": self.grid.headings[at].label}
            self.find(row.number, "unreadable_cell", message % values, blocks=blocks)
            return None

    def figure(self, row: Row, meaning: str, *, blocks: bool = True) -> int | None:
        return self.read(row, self.grid.at.get(meaning), figure, blocks=blocks)

    def name(self, text: str, row: int) -> str:
        """One spelling for each player: the commonest, whatever the letter case of the others."""
        if is_blank(text):
            return ""
        folded = _same(text)
        if folded not in self._names:
            text = self._usual.get(folded, text)
            if len(self._names) >= MOST_NAMES:
                message = _("The file has more than %(most)s names. Split it into several.")
                raise Refused("too_large", "file", message % {"most": MOST_NAMES})
            if len(text) > NAME_LENGTH:
                message = _("A name can be up to %(most)s characters long.") % {"most": NAME_LENGTH}
                self.find(row, "long_name", message, blocks=True)
            self.report.first_rows[text] = row
            self._names[folded] = self.choices.read_name(text)
        return self._names[folded]

    def written_name(self, row: Row) -> str:
        last = self.grid.cell(row, "declarer") or self.grid.cell(row, "name")
        return f"{self.grid.cell(row, 'first_name')} {last}".strip()

    def settle_dates(self, cells: Iterable[tuple[int, str]]) -> None:
        rows: dict[str, int] = {}
        for number, text in cells:
            rows.setdefault(text, number)
        proved, open_date = date_order(rows)
        self.order = proved or self.order
        if open_date and not self.order:
            message = _("Is the day or the month first in “%(date)s”? Choose the order of dates.")
            finding = Finding(rows[open_date], "date_order", message % {"date": open_date}, True)
            self.report.obstacles.append(finding)

    def day(self, text: str) -> date | None:
        found = day(text, self.order)
        self.report.has_dates |= found is not None
        return found

    def place(self, row: Row) -> Place:
        """Date, series and table are often written only where they change."""
        cell = self.grid.cell
        series, table = cell(row, "series"), f"{cell(row, 'table')} {cell(row, 'list')}".strip()
        written = (cell(row, "date"), series, table)
        if written != self._written_place:
            before, self._written_place = self._place, written
            is_remark = sum(map(bool, row.cells)) == 1
            played = self.read(row, self.grid.at.get("date"), self.day, blocks=not is_remark) or before.day
            self._place = Place(played, _label(series) or before.series, _label(table) or before.table)
        return self._place

    def repeats_header(self, row: Row) -> bool:
        pairs = zip(row.cells, self.grid.header.cells, self.grid.headings, strict=False)
        same = [
            cell == head for cell, head, about in pairs if head and not about.meaning.startswith("player")
        ]
        return all(same) if same else not any(is_blank(cell) or reads_as(figure, cell) for cell in row.cells)


def is_title(row: Row, *more: str) -> bool:
    """Such as "Serie 2", alone in its row. A game may have `more` words for it."""
    found = None if any(row.cells[1:]) else _TITLE.fullmatch(fold(row.cells[0]))
    return found is not None and (found[1] or found[2]) in (*_PARTS, *more)


def _same(name: str) -> str:
    return name.casefold().rstrip(".")


@remembered
def _label(text: str) -> str:
    return str(figure(text)) if reads_as(figure, text) else text.casefold()


@remembered
def is_sum(text: str) -> bool:
    return key(text) in _SUMS


@remembered
def category(text: str) -> str | None:
    """Which of a player's figures a row's label names."""
    return CATEGORIES.get(key(text)) or ("game_points" if is_sum(text) else None)
