"""The sheet for the club room's wall, and the report for the annual meeting."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO

from django.http import HttpResponse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import CondPageBreak, Flowable, PageBreak, Spacer

from clubs.models import Club
from core.typesetting import BOLD, PLAIN
from publishing.report import report_paragraphs
from publishing.selectors.meeting import AnnualReport, Members
from publishing.selectors.published import profile_of
from publishing.tables import ResultTable, event_tables, subtitle, tables_of
from stats.wording import record_day, record_name, record_value
from tournaments.common.wording import euro, joined
from tournaments.events.selectors.standings import standings_of
from tournaments.models import Event, Season
from tournaments.printing import cash_report
from tournaments.printing.paper import (
    GREEN,
    GREY,
    HEIGHT,
    WIDTH,
    Drawing,
    Heading,
    Listing,
    note,
    pdf,
    pdf_file,
    write,
)
from tournaments.printing.seasons import attendance_table
from tournaments.seasons.selectors.prizes import prizes_of
from tournaments.seasons.wording import describe_attendance

_LOGO = 22 * mm
_TYPE = 11
_SIZES = (13, 12, 11, 10, 9.5)  # of the tables


def report_pdf(event: Event) -> bytes:
    """It has the evening in words, its table, and the season's."""
    standings, story = standings_of(event, public=True), [_masthead(event.name, event.club, subtitle(event))]
    for line in simpleSplit(" ".join(report_paragraphs(standings)), PLAIN, _TYPE, WIDTH):
        story.append(Drawing(1.4 * _TYPE, partial(write, x=0, y=3, text=line, size=_TYPE, width=WIDTH + 5)))
    story.append(Spacer(0, 3 * mm))
    tables = event_tables(standings)
    if season := event.season:
        tables.append(tables_of(season, public=True)[0]._replace(title=joined(season.name, subtitle(season))))
    tables = [table for table in tables if table.rows]
    size = _type_size(tables, HEIGHT - sum(each.height for each in story))
    for table in tables:
        story += _result_table(table, size)
    return pdf(event.name, story)


def annual_report_file(report: AnnualReport) -> HttpResponse:
    """It has the championships, records, attendance, members and the cash report."""
    title = _("Annual report %(year)s") % {"year": report.year}
    story = [_masthead(title, report.club, _("For the annual meeting"))]
    for table in report.tables:
        story += _championship(table)
    story += _records(report)
    if (attendance := report.attendance).rows:
        heading = Heading(_("Attendance"), describe_attendance(attendance), size=15)
        story += _together(heading, attendance_table(attendance, size=9))
    story += _members(report.members, report.year)
    if report.cash:
        story += [PageBreak(), *cash_report.summary(report.cash)]
    name = f"{report.club} {title}"
    return pdf_file(name, pdf(name, story))


def _championship(season: Season) -> Iterator[Flowable]:
    [table] = tables_of(season, public=False)
    won = {each.player.pk: each.amount for each in prizes_of(season) if each.amount and season.finished}
    rows = [
        row._replace(note=f"{_('Prize')}: {euro(won[row.players[0]])}") if row.players[0] in won else row
        for row in table.rows
    ]
    state = _("Final table") if season.finished else _("Not finished yet")
    if rows:
        yield from _result_table(table._replace(title=f"{season} · {state}", rows=rows), 10)


def _records(report: AnnualReport) -> Iterator[Flowable]:
    for game, records in report.records_by_game:
        rows = [
            [
                record_name(kind),
                by.player,
                record_day(by.mark, kind),
                record_value(by.mark, kind),
                "★" * is_new,
            ]
            for _game, kind, by, is_new in records
        ]
        legend = "★ " + _("New club record") if any(each.is_club_record for each in records) else ""
        head = ["", _("Player"), _("Date"), "", ""]
        listing = Listing(head, rows, [90, None, 35, 14, 7], left=(0, 1, 2), bold=(3,), size=9)
        yield from _together(Heading(f"{_('The best of the year')}: {game}", legend, size=15), listing)


def _members(members: Members, year: int) -> list[Flowable]:
    rows = [
        [_("Members as %(year)s began") % {"year": year}, "", "", members.at_start],
        *([_("Joined"), each, date_format(each.joined or ""), "+1"] for each in members.joined),
        *([_("Left the club"), each, date_format(each.left or ""), "−1"] for each in members.left),
        [_("Members as %(year)s ended") % {"year": year}, "", "", members.at_end],
    ]
    listing = Listing([""] * 4, rows, [76, None, 36, 23], left=(0, 1, 2), size=9)
    return _together(Heading(_("Members"), size=15), listing)


def _masthead(title: str, club: Club, about: str) -> Flowable:
    logo, height, room = profile_of(club).logo_png, _LOGO + 2 * mm, WIDTH - _LOGO - 4 * mm

    def draw(canvas: Canvas) -> None:
        write(canvas, 0, height - 22, title, 22, room, font=BOLD, color=GREEN)
        write(canvas, 0, height - 40, club.name, 11, room, color=GREY)
        write(canvas, 0, height - 55, about, 11, room, color=GREY)
        if logo:
            place = (WIDTH - _LOGO, 2 * mm, _LOGO, _LOGO)
            canvas.drawImage(ImageReader(BytesIO(logo)), *place, mask="auto", preserveAspectRatio=True)

    return Drawing(height, draw)


def _together(heading: Flowable, listing: Flowable) -> list[Flowable]:
    return [_room_for(heading.height + listing.wrap(0, 0)[1] + 2 * mm), Spacer(0, 2 * mm), heading, listing]


def _room_for(height: float) -> Flowable:
    """A table that fits on one page is not torn apart."""
    return CondPageBreak(height if height < HEIGHT else 40 * mm)


def _type_size(tables: list[ResultTable], room: float) -> float:
    """Returns the largest type in which all fit on one page or, failing that, the longest one does."""
    for together in (tables, sorted(tables, key=lambda table: len(table.rows))[-1:]):
        for size in _SIZES:
            if sum(_height(table, size) for table in together) <= room:
                return size
    return _SIZES[-1]


def _height(table: ResultTable, size: float) -> float:
    return 13 * mm + 1.75 * size * (len(table.rows) + 1) + 14 * len(table.notes)


def _result_table(table: ResultTable, size: float) -> Iterator[Flowable]:
    if table.title:
        yield from (_room_for(_height(table, size)), Heading(table.title, size=15))
    head = ["", "", "", *table.figure_heads, table.detail_head, table.total_head]
    rows = [[row.rank or "–", row.name, row.note, *row.figures, row.detail, row.total] for row in table.rows]
    widths = [12, None, None if any(row.note for row in table.rows) else 1, *[16] * len(table.figure_heads)]
    listing = Listing(head, rows, [*widths, 20, 28], left=(1, 2), size=size)
    listing.spaceAfter = 0
    yield from (listing, *map(note, table.notes), Spacer(0, 4 * mm))
