"""Seating and standings, to be pinned up."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from reportlab.platypus import Flowable, PageBreak

from tournaments.common.wording import joined, match_points, short_date
from tournaments.events.columns import columns_of, deciding_first
from tournaments.events.selectors.knockout import still_in
from tournaments.events.selectors.series import hall_of
from tournaments.events.selectors.standings import Placed, Standings
from tournaments.events.wording import footnotes, remarks_on
from tournaments.leagues.selectors import Match, division_tables
from tournaments.leagues.wording import table_notes, where_it_goes
from tournaments.models import Event, League, Series
from tournaments.printing.paper import Heading, Listing, note, subheading

_MOST_SERIES_COLUMNS = 7


def about(event: Event) -> str:
    return joined(event.club.name, date_format(event.played_on), event.venue)


def seating(series: Series, standings: Standings) -> list[Flowable]:
    event, hall, named = standings.event, hall_of(series, standings), standings.with_club
    seed = _("Seed %(seed)s") % {"seed": series.seed} if series.seed is not None else ""
    lines = (f"{event}: {series}", about(event), joined(series.get_seating_display(), seed))
    by_name = [(player.number, named(player), table, seat) for player, table, seat in hall.by_name]
    by_table = [
        (each.table.number if at == 1 else "", at, named(player), player.number)
        for each in hall.current
        for at, player in enumerate(each.at_the_table, 1)
    ]
    number, name, table, seat = _("No."), _("Player"), _("Table"), _("Seat")
    return [
        Heading(*lines),
        Listing([number, name, table, seat], by_name, [14, None, 22, 22], bold=(2,), size=12),
        PageBreak(),
        Heading(*lines),
        Listing([table, seat, name, number], by_table, [16, 16, None, 16], left=(2,), bold=(0,)),
    ]


def event_standings(standings: Standings) -> list[Flowable]:
    """Anyone may read it once it is pinned up, so a penalty stands without its reason."""
    event, state = (
        standings.event,
        _("Provisional: rows with * include a list that is open or not confirmed."),
    )
    story: list[Flowable] = [Heading(event, about(event), standings.provisional and state)]
    for ranking, by_points in deciding_first(standings):
        if rows := standings.side(ranking):
            story += subheading(ranking or _("Overall")) if standings.rankings else []
            story.append(_ranking(standings, rows, by_points))
    return [*story, *map(note, footnotes(standings, with_reasons=False))]


def _ranking(standings: Standings, placed: list[Placed], by_points: bool) -> Flowable:
    with_series = len(standings.columns) <= _MOST_SERIES_COLUMNS
    columns = columns_of(standings, by_match_points=by_points, with_series=with_series)
    through = still_in(standings)
    # The remarks have a column of their own, so that a long name cannot cut them off.
    remarks = [joined(*remarks_on(standings, row, row.line.who in through), by=", ") for row in placed]
    head = ["", _("Name"), "", *((each.width < 20 and each.short) or each.title for each in columns)]
    rows = [
        [row.rank or "–", _name(standings, row), remark, *(each.cell(row.line) for each in columns)]
        for row, remark in zip(placed, remarks, strict=True)
    ]
    widths = [13, None, 28 if any(remarks) else 1, *(each.width for each in columns)]
    return Listing(head, rows, widths, left=(1, 2))


def _name(standings: Standings, row: Placed) -> str:
    name = row.name if isinstance(row.line.who, str) else standings.with_club(row.members[0])
    return name + " *" * row.line.provisional


def league_tables(league: League, *, public: bool) -> list[Flowable]:
    story: list[Flowable] = [Heading(league, league.club.name, _("Final table") if league.finished else "")]
    for table in division_tables(league, public=public):
        head = ["", _("Team"), "", _("Matches"), pgettext("column", "Series"), _("Total"), _("Match points")]
        rows = [
            [
                row.rank if table.has_results else "–",
                row.name + " *" * (row.name in table.unapproved),
                _("withdrawn") if row.withdrawn else where_it_goes(row),
                row.matches,
                row.series,
                row.total,
                match_points(row),
            ]
            for row in table.rows
        ]
        matches = [line for match in table.matches for line in _fixture_lines(match)]
        story += subheading(table.division, room=50)
        story.append(Listing(head, rows, [11, None, 30, 24, 16, 22, 28], left=(1, 2)))
        story += map(note, table_notes(table))
        head = [_("Match day"), _("Date"), _("Host") if league.hosted else "", _("Teams")]
        widths = [18, 22, 38 if league.hosted else 1, None]
        story.append(Listing(head, matches, widths, left=(2, 3), bold=(), size=8.5))
    return story


def _fixture_lines(match: Match) -> list[list[object]]:
    event = match.event
    teams = ", ".join(
        f"{each.name} {match_points(each.line)}" if match.has_results else each.name for each in match.teams
    )
    if match.report.is_annulled:
        teams = f"{match.report.state.label}: {teams}"
    lines: list[list[object]] = [[event.match_day, short_date(event.played_on), match.report.host, teams]]
    if event.venue or event.starts_at:
        lines.append(["", f"{event.starts_at:%H:%M}" if event.starts_at else "", "", event.venue])
    return lines
