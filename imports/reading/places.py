"""When and where each row was played: its date, series and table, from a column, a heading or a title."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from itertools import accumulate, pairwise

from django.utils.translation import gettext as _

from imports.reading.dates import date_in, date_order, day, in_year, is_written_date
from imports.reading.grid import Row
from imports.reading.headings import meaning_of
from imports.reading.reading import LIKELY, Reading
from imports.reading.report import Place
from imports.reading.values import attempt, figure, has_digit, reads_as

_SERIES_IN = re.compile(r"(?i)(?:serie|series|runde|round) ?([0-9]{1,2})\b|\b([0-9]{1,2})\. ?(?:serie|runde)")
_SAVED = re.compile(  # the word before a file's own date, where no colon shows it
    r"(?i)\b(?:(?:export|print|creat|generat|sav|updat|download)ed|as of|stand"
    r"|exportiert|(?:aus)?gedruckt|erstellt|gespeichert|aktualisiert)(?: on| at| am| vom)?\s+$"
)
_YEARS_OFFERED = 4


class Places:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.grid = reading, reading.grid
        self.place, self.written = Place(), ("", "", "", "")
        self.order: str | None = None
        self.dates: dict[str, str] = {}  # each as it is written, with its year
        dates = self._written_dates()
        self.settle_order(dates)
        self._settle_years({text: row for text, row in dates.items() if text})
        # A title's date gives way to any other, except to a note at the very end.
        grid, last = self.grid, self.grid.rows[-3:][0].number if self.grid.rows else 0
        is_dated = any(text and (row < last or row not in grid.roles) for text, row in dates.items())
        is_loose = not (is_dated or "date" in grid.at or date_in(grid.name))
        self._take_title(" ".join(_without_stamp("\t".join(row.cells)) for row in grid.titles))
        reading.loose_day = self.place.day if is_loose else None
        self._take_title(grid.name)

    def rows(self, share: float = 1) -> Iterator[tuple[Row, str]]:
        """Yields each row with its role. Going through them is this `share` of the work."""
        grid, width = self.grid, len(self.grid.header.cells)
        is_ragged = width < len(grid.columns) and any(each.head for each in grid.columns) and not grid.name
        for at, row in enumerate(grid.rows):
            if at % 1000 == 0:
                self.reading.choices.progress(share * at / len(grid.rows))
            role = grid.role(row)
            if role == "title":
                self._take_title(row.text)
            elif is_ragged and any(row.cells[width:]):
                message = _("This row has more cells than the header. Check that none has slipped.")
                self.reading.find(row.number, "long_row", message)
            if role != "ignore":
                yield row, role

    def day(self, text: str) -> date | None:
        return day(self.dates.get(date_in(text)) or date_in(text) or text, self.order)

    def of(self, row: Row) -> Place:
        """Date, series and table are often written only where they change."""
        cell, before = partial(self.grid.cell, row), self.place
        if (written := (cell("date"), cell("series"), cell("table"), cell("list"))) != self.written:
            series, table, number = (self._label(row, each) for each in ("series", "table", "list"))
            played = self.reading.read(row, self.grid.at.get("date"), self.day) or before.day
            table = " ".join(filter(None, (table, number))) or before.table
            self.place = Place(played, series or ("" if number else before.series), table)
            self.written = written
        return self.place

    def _label(self, row: Row, meaning: str) -> str | None:
        """Among numbers, a word or a spreadsheet's error would begin a list of its own."""

        def read(text: str) -> str:
            is_word = not has_digit(text) or bool(re.match("#.*!", text))
            if is_word and self.grid.columns[self.grid.at[meaning]].holds == "figures":
                raise ValueError(text)
            return str(figure(text)) if reads_as(figure, text) else text.casefold()

        return self.reading.read(row, self.grid.at.get(meaning), read)

    def _take_title(self, text: str) -> None:
        """Reads a title such as "Spielabend am 17.01.2025, 2. Serie"."""
        if has_digit(dated := date_in(text)) and (played := attempt(self.day, dated)):
            self.place = Place(played)
        if found := _SERIES_IN.search(text):
            self.place = self.place._replace(series=found[1] or found[2])

    def _written_dates(self) -> dict[str, int]:
        """Returns each date in or below the header, with its first row."""
        grid, evenings = self.grid, self.grid.all_of("evening")
        found = {date_in(each.head): grid.header.number for each in evenings}
        for row in grid.rows:
            role, texts = grid.role(row), [grid.cell(row, "date")]
            if role == "heading":
                texts = list(row.under(evenings))
            elif role == "title":
                texts = [row.text] * has_digit(date_in(row.text))
            for text in texts if role not in ("check", "ignore") else ():
                found.setdefault(date_in(text), row.number)
        return found

    def settle_order(self, dates: dict[str, int]) -> None:
        self.order, open_date = date_order(dates)
        if open_date:
            message = _("Is the day or the month first in “%(date)s”?") % {"date": open_date}
            options = {"day_first": _("Day/month/year"), "month_first": _("Month/day/year")}
            self.order = self.reading.choose(
                "date_order", message, options, row=dates[open_date], changes_totals=False
            )

    def _settle_years(self, dates: dict[str, int]) -> None:
        whole = [text for text in dates if is_written_date(text) or re.search("[a-z.][ -][0-9]{2,4}$", text)]
        self.dates = {text: in_year(text, 2000) for text in whole}
        if not (texts := [text for text in dates if text not in self.dates]):
            return
        days = [day(in_year(text, 2000)) or date.min for text in texts]
        later, today = _years_later(days), date.today()
        latest = today.year - max(later) - (max(zip(later, days, strict=True))[1] > today.replace(year=2000))
        # A club's name may hold its first year, and "2024" does not say on which side of New Year.
        titles = [self.grid.name, *("\t".join(row.cells) for row in self.grid.above)]
        in_title = re.compile(r"\b(20[0-9]{2})\b" + r"(?= ?[-/–] ?[0-9]{2})" * max(later)).findall
        titled = set(in_title("\t".join(map(_without_stamp, titles))) or in_title("\t".join(titles)))
        said = re.findall("^(?:19|20)[0-9]{2}$", self.reading.choices.answer("year"))
        named = said or (list(titled) if len(titled) == 1 else [])
        years = {each: each for each in (*named, *(str(latest - back) for back in range(_YEARS_OFFERED)))}
        message = _("In which year was “%(date)s”?") % {"date": texts[later.index(0)]}
        year = self.reading.choose(
            "year", message, years, LIKELY * bool(named), row=dates[texts[0]], changes_totals=False
        )
        self.dates |= {text: in_year(text, int(year) + more) for text, more in zip(texts, later, strict=True)}


def _without_stamp(title: str) -> str:
    """In "Exported: 14.03.2025" the label says what is dated. Only a heading of days means the play."""
    before, _date, after = title.partition(date_in(title) or "\n")
    label = re.search(r"([^\t]+):\s*$", before)
    is_foreign = label and meaning_of(re.sub("[0-9]", "", label[1]), "results") not in ("date", "series")
    return before + after if is_foreign or _SAVED.search(before) else title


def _years_later(days: Sequence[date]) -> list[int]:
    """A season may run over the turn of the year, forwards or backwards. Its earliest year is 0."""
    steps = [(other - one).days for one, other in pairwise(days)]
    way = 1 if sum(step % 366 for step in steps) <= sum(-step % 366 for step in steps) else -1
    later = [0, *accumulate(way * (way * step < -90) for step in steps)]
    return [each - min(later) for each in later]
