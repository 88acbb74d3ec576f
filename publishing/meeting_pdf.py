"""The one PDF for the annual meeting: championships, records, attendance, members and the cash report."""

from collections.abc import Iterator

from django.http import HttpResponse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from reportlab.lib.units import mm
from reportlab.platypus import CondPageBreak, Flowable, PageBreak, Spacer

from core.pages import named_file
from publishing.printing import Masthead, result_table
from publishing.selectors.meeting import AnnualReport, Members
from publishing.selectors.published import profile_of
from publishing.tables import tables_of
from stats.wording import record_day, record_name, record_value
from tournaments.common.wording import euro
from tournaments.models import Season
from tournaments.printing import cash_report
from tournaments.printing.paper import HEIGHT, Heading, Listing, pdf
from tournaments.printing.seasons import attendance_table
from tournaments.seasons.selectors.prizes import prizes_of
from tournaments.seasons.wording import describe_attendance


def annual_report_file(report: AnnualReport) -> HttpResponse:
    title = _("Annual report %(year)s") % {"year": report.year}
    lines = (report.club.name, _("For the annual meeting"))
    story: list[Flowable] = [Masthead(title, *lines, profile_of(report.club).logo_png)]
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
    return named_file(pdf(name, story), name, "pdf", "application/pdf")


def _championship(season: Season) -> Iterator[Flowable]:
    [table] = tables_of(season, public=False)
    won = {each.player.pk: each.amount for each in prizes_of(season) if each.amount and season.finished}
    rows = [
        row._replace(note=f"{_('Prize')}: {euro(won[row.players[0]])}") if row.players[0] in won else row
        for row in table.rows
    ]
    state = _("Final table") if season.finished else _("Not finished yet")
    if rows:
        yield from result_table(table._replace(title=f"{season} · {state}", rows=rows), 10)


def _records(report: AnnualReport) -> Iterator[Flowable]:
    for game, records in report.records_by_game:
        rows = [
            [
                record_name(kind),
                holder.player,
                record_day(holder.mark, kind),
                record_value(holder.mark, kind),
                "★" * is_club_record,
            ]
            for _game, kind, holder, is_club_record in records
        ]
        legend = "★ " + _("New club record") if any(each.is_club_record for each in records) else ""
        yield from _together(
            Heading(f"{_('The best of the year')}: {game}", legend, size=15),
            Listing(
                ["", _("Player"), _("Date"), "", ""],
                rows,
                [90, None, 35, 14, 7],
                left=(0, 1, 2),
                bold=(3,),
                size=9,
            ),
        )


def _members(members: Members, year: int) -> Iterator[Flowable]:
    rows = [
        [_("Members as %(year)s began") % {"year": year}, "", "", members.at_start],
        *([_("Joined"), each, date_format(each.joined or ""), "+1"] for each in members.joined),
        *([_("Left the club"), each, date_format(each.left or ""), "−1"] for each in members.left),
        [_("Members as %(year)s ended") % {"year": year}, "", "", members.at_end],
    ]
    listing = Listing([""] * 4, rows, [76, None, 36, 23], left=(0, 1, 2), size=9)
    return _together(Heading(_("Members"), size=15), listing)


def _together(heading: Flowable, listing: Flowable) -> Iterator[Flowable]:
    """A table that fits on one page is not torn apart."""
    height = heading.height + listing.wrap(0, 0)[1] + 2 * mm
    yield from (CondPageBreak(height if height < HEIGHT else 40 * mm), Spacer(0, 2 * mm), heading, listing)
