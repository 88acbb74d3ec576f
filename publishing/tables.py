"""The standings of an event, a season or a league in one shape, for pictures, frames and files."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.utils.formats import date_format, number_format, time_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.calculations.formula import Formula
from tournaments.common.copies import cached_by_version, version_of
from tournaments.common.wording import joined, match_points, name_of
from tournaments.events.columns import columns_of, deciding_first
from tournaments.events.selectors.standings import Standings, standings_of
from tournaments.events.wording import describe_row, footnotes
from tournaments.leagues.selectors import division_tables
from tournaments.leagues.wording import table_notes, where_it_goes
from tournaments.models import Event, League, Ranking, Season
from tournaments.seasons.formula_wording import shortfall
from tournaments.seasons.selectors import seasons
from tournaments.seasons.wording import describe_table

Publishable = Event | Season | League

_MOST_SERIES_COLUMNS = 6


class ResultRow(NamedTuple):
    rank: int | None
    name: str
    total: str
    detail: str
    note: str = ""
    figures: Sequence[int | str | None] = ()  # a narrow page leaves them out
    players: Sequence[UUID] = ()


class ResultTable(NamedTuple):
    title: str  # empty if it is the only one
    total_head: str
    detail_head: str
    rows: list[ResultRow]
    figure_heads: Sequence[str] = ()
    notes: Sequence[str] = ()

    @property
    def podium(self) -> list[ResultRow]:
        """The first three places. While nobody has a rank yet, the best three stand in."""
        ranked = [row for row in self.rows if row.rank and row.rank <= 3]
        return ranked[:6] or self.rows[:3]


def tables_of(thing: Publishable, *, public: bool) -> list[ResultTable]:
    """Returns the table that decides first. With `public`, players go by their public names."""
    if isinstance(thing, Event):
        return event_tables(standings_of(thing, public=public))
    return [_season_table(thing, public)] if isinstance(thing, Season) else _league_tables(thing)


def main_table(thing: Publishable, *, public: bool) -> ResultTable:
    """The public page shows only the podium, so no more is kept for it, however large the field is."""

    def make() -> ResultTable:
        table = tables_of(thing, public=public)[0]
        return table._replace(rows=table.podium) if public else table

    return cached_by_version(["main table", thing.pk, public], lambda: version_of(thing), make)


def subtitle(thing: Publishable) -> str:
    if not isinstance(thing, Event):
        return _("Final table") if thing.finished else ""
    hour = f", {time_format(thing.starts_at)}" if thing.starts_at and not thing.finished else ""
    return joined(date_format(thing.played_on) + hour, thing.venue)


def event_tables(standings: Standings) -> list[ResultTable]:
    main, *others = (_event_table(standings, *each) for each in deciding_first(standings))
    notes = [_("Provisional: a series is still being played.")] if standings.provisional else []
    notes += [_("knock-out: ranked by the round reached")] if standings.event.advancing else []
    main = main._replace(notes=[*notes, *footnotes(standings, with_reasons=False)])
    return [main, *(table for table in others if table.rows)]


def _event_table(standings: Standings, ranking: Ranking | None, by_points: bool) -> ResultTable:
    placed = standings.side(ranking) if standings.columns or standings.walkover else []
    with_series = 1 < len(standings.columns) <= _MOST_SERIES_COLUMNS
    *minor, detail, total = columns_of(standings, by_match_points=by_points, with_series=with_series)
    minor = minor[:-1] if by_points else minor  # the teams' games are left out
    rows = [
        ResultRow(
            row.rank,
            row.name,
            str(total.cell(row.line)),
            str(detail.cell(row.line)),
            describe_row(standings, row),
            [each.cell(row.line) for each in minor],
            [each.player for each in row.members],
        )
        for row in placed
    ]
    title = str(ranking or _("Overall")) if standings.rankings else ""
    detail_head, *minor_heads = (each.short or each.title for each in (detail, *minor))
    return ResultTable(title, total.title if by_points else _("Points"), detail_head, rows, minor_heads)


def _season_table(season: Season, public: bool) -> ResultTable:
    formula, names_clubs = Formula(**season.formula), season.club.member_clubs.exists()
    rows = [
        ResultRow(
            row.rank,
            name_of(row.player, public),
            number_format(row.score, formula.decimals),
            str(row.series),
            joined(
                names_clubs and row.player.home_club, shortfall(row, formula.unit), row.apart and _("Guest")
            ),
            players=[row.player.pk],
        )
        for row in seasons.standings(season)
    ]
    return ResultTable("", _("Points"), pgettext("column", "Series"), rows, notes=[describe_table(season)])


def _league_tables(league: League) -> list[ResultTable]:
    return [
        ResultTable(
            str(table.division),
            _("Match points"),
            _("Total"),
            [
                ResultRow(
                    row.rank if table.has_results else None,
                    row.name + " *" * (row.name in table.unapproved),
                    match_points(row),
                    str(row.total),
                    _("withdrawn") if row.withdrawn else where_it_goes(row),
                )
                for row in table.rows
            ],
            notes=table_notes(table),
        )
        for table in division_tables(league, public=True)
    ]
