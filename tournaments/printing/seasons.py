"""A season's table, its grid of players by dates, its attendance and its certificates."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate, groupby
from typing import Any

from django.db.models import Max, Min
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext
from reportlab.lib import colors
from reportlab.lib.units import mm
from reportlab.platypus import CondPageBreak, Flowable, PageBreak

from clubs.models import Player
from core.bulk import batches
from tournaments.calculations.formula import Formula, Row, Shown
from tournaments.common.wording import joined, name_of, points
from tournaments.models import Season
from tournaments.printing.cards import certificate, no_certificates
from tournaments.printing.paper import (
    BOLD,
    GREY,
    HEIGHT,
    PLAIN,
    TINT,
    Heading,
    Listing,
    split_rows,
    subheading,
    write,
)
from tournaments.seasons.formula_wording import shortfall
from tournaments.seasons.selectors.attendance import Attendance, attendance
from tournaments.seasons.selectors.categories import tables_of
from tournaments.seasons.selectors.grid import SeasonGrid
from tournaments.seasons.selectors.seasons import sheets_of, standings
from tournaments.seasons.wording import carried_over, describe_attendance, describe_table

_WIDTH = HEIGHT  # of a page on its side
_RANK, _NAME, _SERIES, _SCORE, _CARRIED = 7 * mm, 38 * mm, 10 * mm, 16 * mm, 14 * mm
_MOST_DATES = 27  # on a page: every other week of a year
_WIDEST_DATE = 18 * mm
_HEAD, _PADDING = 18, 2.4
_RESULTS_A_LINE = 9
Line = tuple[Row[Player], str, Sequence[Sequence[Shown]]]  # with the name to show, and the cells


def table_pages(season: Season, *, public: bool) -> list[Flowable]:
    formula, rows = Formula(**season.formula), standings(season)
    story: list[Flowable] = [Heading(season, *_about(season))]
    head = ["", _("Player"), "", "", pgettext("column", "Series"), _("Won : lost"), _("Points")]
    names_clubs = season.club.member_clubs.exists()
    for apart, group in groupby(rows, lambda row: row.apart):
        cells = [
            [
                row.rank or "–",
                name_of(row.player, public),
                shortfall(row, formula.unit) or (row.player.home_club if names_clubs else ""),
                f"{'▲' if row.moved > 0 else '▼'} {abs(row.moved)}" if row.moved else "",
                row.series,
                f"{row.won} : {row.lost}",
                number_format(row.score, formula.decimals),
            ]
            for row in group
        ]
        story += subheading(_("Guests"), room=30) if apart else []
        story.append(Listing(head, cells, [11, None, 46, 13, 15, 24, 25], left=(1, 2)))
    return [*story, *_results(rows, public=public)]


def _results(rows: list[Row[Player]], *, public: bool) -> list[Flowable]:
    lines: list[list[object]] = []
    for row in rows:
        shown = [f"({points(each.value)})" if each.dropped else points(each.value) for each in row.results]
        own = [carried_over(row.carried_series, row.carried_total)] if row.carried_series else []
        own += (" · ".join(each) for each in batches(shown, _RESULTS_A_LINE))
        lines += (["" if at else name_of(row.player, public), text] for at, text in enumerate(own))
    head = [_("Player"), _("Results in the order of play; those in brackets are dropped")]
    listing = Listing(head, lines, [45, None], left=(0, 1), bold=(), size=8)
    return [CondPageBreak(40 * mm), listing] if lines else []


def grid_pages(season: Season, *, public: bool) -> list[Flowable]:
    """More dates than fit on a page are shared evenly among several, each with the names and the totals."""
    grid, story = SeasonGrid(standings(season)), list[Flowable]()
    about = joined(*_about(season), grid.has_dropped and _("Dropped results are struck through."))
    count, decimals = len(grid.columns), Formula(**season.formula).decimals
    pages = max(-(-count // _MOST_DATES), 1) if grid.rows else 0
    for page in range(pages):
        part = slice(page * count // pages, (page + 1) * count // pages)
        lines: list[Line] = [(row, name_of(row.player, public), grid.cells(row)[part]) for row in grid.rows]
        story += [
            PageBreak(),
            Heading(season, about, size=15, width=_WIDTH),
            _Block(grid, part, lines, decimals),
        ]
    return story[1:]


def _about(season: Season) -> list[str]:
    return [season.club.name, describe_table(season), _("Final table") if season.finished else ""]


class _Block(Flowable):
    def __init__(self, grid: SeasonGrid, part: slice, lines: list[Line], decimals: int) -> None:
        super().__init__()
        self.columns, self.rows, self.decimals = grid.columns[part], lines, decimals
        self.carried = _CARRIED * grid.has_carried
        room = _WIDTH - _RANK - _NAME - _SERIES - _SCORE - self.carried
        self.step = min(room / (len(self.columns) or 1), _WIDEST_DATE)
        self.first = _WIDTH - _SERIES - _SCORE - self.step * len(self.columns)  # where the dates begin
        self.size = 7 if self.step < 11 * mm else 8.5

    def _height_of(self, line: Line) -> float:
        results = max(map(len, line[2]), default=0)
        return max(results * (self.size + 1) + _PADDING, 15)

    def wrap(self, _width: float, _height: float) -> tuple[float, float]:
        return _WIDTH, _HEAD + sum(map(self._height_of, self.rows))

    def split(self, _width: float, height: float) -> list[Flowable]:
        ends = accumulate(map(self._height_of, self.rows))
        return split_rows(self, sum(_HEAD + end <= height for end in ends))

    def draw(self) -> None:
        canvas = self.canv
        top = bottom = self.wrap(0, 0)[1] - _HEAD
        for at, line in enumerate(self.rows):
            bottom -= (height := self._height_of(line))
            if at % 2:
                canvas.setFillColor(TINT)
                canvas.rect(0, bottom, _WIDTH, height, stroke=0, fill=1)
            self._line(line, bottom, height)
        self._head(top)
        canvas.setStrokeColor(colors.lightgrey)
        canvas.setLineWidth(0.3)
        edges = (self.first + at * self.step for at in range(len(self.columns) + 1))
        canvas.lines([(x, 0, x, top + _HEAD) for x in edges])
        canvas.setStrokeColor(colors.black)
        canvas.setLineWidth(0.8)
        canvas.line(0, top, _WIDTH, top)

    def _head(self, top: float) -> None:
        y, year = top + 3, ""
        write(self.canv, _RANK + 4, y, _("Player"), 8, _NAME, font=BOLD)
        for at, column in enumerate(self.columns, 1):
            self._figure(self.first + at * self.step, y, column.title, self.size - 0.5, self.step, font=BOLD)
            if column.year != year:
                year = column.year
                self._figure(self.first + at * self.step, y + 8.5, year, 6, self.step, color=GREY)
        if self.carried:
            self._figure(self.first, y, _("Carry-over"), 7, _CARRIED, font=BOLD)
        self._figure(_WIDTH - _SCORE, y, pgettext("column", "Series"), 7, _SERIES, font=BOLD)
        self._figure(_WIDTH, y, _("Points"), 8, _SCORE, font=BOLD)

    def _line(self, line: Line, bottom: float, height: float) -> None:
        row, name, cells = line
        y, color = bottom + height / 2 - 3.1, colors.black if row.rank else GREY
        self._figure(_RANK, y, row.rank or "–", 8.5, _RANK, font=BOLD, color=color)
        name = f"{name} ({_('Guest')})" if row.apart else name
        write(self.canv, _RANK + 4, y, name, 8.5, self.first - self.carried - _RANK - 6, color=color)
        if row.carried_series:
            self._figure(self.first, y, row.carried_total, self.size, _CARRIED)
        for at, results in enumerate(cells, 1):
            upper = bottom + (height + len(results) * (self.size + 1)) / 2
            for down, result in enumerate(results, 1):
                self._result(self.first + at * self.step, upper - down * (self.size + 1) + 1.6, result)
        self._figure(_WIDTH - _SCORE, y, row.series, 8.5, _SERIES, color=color)
        self._figure(_WIDTH, y, number_format(row.score, self.decimals), 8.5, _SCORE, font=BOLD, color=color)

    def _result(self, right: float, y: float, result: Shown) -> None:
        text = points(result.value)
        self._figure(right, y, text, self.size, self.step, color=GREY if result.dropped else colors.black)
        if result.dropped:
            length = min(self.canv.stringWidth(text, PLAIN, self.size), self.step - 3)
            self.canv.setStrokeColor(GREY)
            self.canv.setLineWidth(0.4)
            self.canv.line(right - 2 - length, y + 0.35 * self.size, right - 1.5, y + 0.35 * self.size)

    def _figure(self, right: float, y: float, text: object, size: float, width: float, **style: Any) -> None:
        write(self.canv, right - 1.5, y, text, size, width - 2.5, align="right", **style)


def attendance_pages(season: Season) -> list[Flowable]:
    found, title = attendance(season.club, sheets_of(season)), f"{season.source or season}: {_('Attendance')}"
    return [Heading(title, season.club.name, describe_attendance(found)), attendance_table(found)]


def attendance_table(attendance: Attendance, *, size: float = 10) -> Flowable:
    rows = [
        [row.rank or "–", row.player, "" if row.rank else _("Guest"), row.days, f"{row.percent} %"]
        for row in attendance.rows
    ]
    head = ["", _("Player"), "", pgettext("of play", "Days"), pgettext("of the days", "Share")]
    return Listing(head, rows, [11, None, 30, 20, 22], left=(1, 2), bold=(3,), size=size)


def season_certificates(season: Season, best: int) -> list[Flowable]:
    """A season's certificates include those of its side tables. Only a finished table has any."""
    days = sheets_of(season).aggregate(Min("played_on"), Max("played_on")).values()
    period = " – ".join(dict.fromkeys(date_format(day, "YEAR_MONTH_FORMAT") for day in days if day))
    return [
        certificate(
            season.source or season,
            ranking=table.title if table.source_id else "",
            name=str(row.player),
            company=row.player.home_club,
            rank=row.rank,
            score=_score(row.score, Formula(**table.formula)),
            where=period,
        )
        for table in ([season] if season.source_id else tables_of(season))
        if table.finished
        for row in standings(table)
        if row.rank and row.rank <= best
    ] or no_certificates(season)


def _score(score: Decimal, formula: Formula) -> str:
    shown = {"points": number_format(score, formula.decimals)}
    if formula.method == "average" and not formula.expression:
        return _("with an average of %(points)s points") % shown
    return ngettext("with %(points)s point", "with %(points)s points", 1 if abs(score) == 1 else 2) % shown
