"""The tables of seasons and leagues. With `public`, each holds only what its published page shows."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from django.utils.translation import gettext as _

from clubs.models import Player
from exports.games import EXPORTS
from exports.spreadsheet import Cell, Grid
from exports.tables.sheets import rules_cell
from scoring.games import CARD_GAMES
from tournaments.calculations.formula import Row, Shown
from tournaments.common.headers import headers, numbered
from tournaments.common.wording import name_of
from tournaments.leagues.selectors import division_tables
from tournaments.leagues.wording import where_it_goes
from tournaments.models import League, Season
from tournaments.seasons.selectors.attendance import attendance
from tournaments.seasons.selectors.grid import SeasonGrid
from tournaments.seasons.selectors.seasons import sheets_of, standings
from tournaments.seasons.selectors.terms import terms_of

_MOST_RESULT_COLUMNS = 1000
_STANDING = ("rank", "name", "series_played", "season_score")


def season_table(season: Season, *, public: bool) -> Grid:
    """Each result follows in a column of its own, in the order of play."""
    table = standings(season)
    most = min(max((len(row.results) for row in table), default=0), _MOST_RESULT_COLUMNS)
    games = () if public else ("games_won", "games_lost")
    carried = ("carried_series", "carried_points") if any(row.carried_series for row in table) else ()
    usual = terms_of(season).rules or CARD_GAMES[season.game].rules()
    rules = {"rules": rules_cell(usual)} if EXPORTS[season.game].names_rules else {}
    rows: list[list[Cell]] = [
        [
            *_standing(row, public),
            *(row.won, row.lost)[: len(games)],
            *(row.apart or None, None if row.apart else row.missing or None),
            " / ".join(str(at) for at, each in enumerate(row.results, 1) if each.dropped),
            *[*(_figure(each.value) for each in row.results), *[None] * most][:most],
            *(row.carried_series or None, row.carried_total if row.carried_series else None)[: len(carried)],
            *rules.values(),
        ]
        for row in table
    ]
    head = headers(*_STANDING, *games, "guest", "missing", "dropped")
    head += numbered("result", range(1, most + 1)) + headers(*carried, *rules)
    return Grid(_("Season table"), head, rows)


def season_grid(season: Season, *, public: bool) -> Grid:
    """A date has the sum of its results. Those, plus the carry-over and less the dropped, are what counts."""
    grid = SeasonGrid(standings(season))
    carried, dropped = ["carried_points"] * grid.has_carried, ["dropped_points"] * grid.has_dropped
    rows: Iterator[list[Cell]] = (
        [
            *_standing(row, public),
            *[row.carried_total if row.carried_series else None] * grid.has_carried,
            *map(_sum, grid.cells(row)),
            *[_sum([each for each in row.results if each.dropped])] * grid.has_dropped,
        ]
        for row in grid.rows
    )
    head = headers(*_STANDING, *carried)
    dates = (column.day or column.label for column in grid.columns)
    return Grid(_("By date"), [*head, *dates, *headers(*dropped)], rows)


def season_attendance(season: Season) -> Grid:
    rows: Iterator[list[Cell]] = (
        [row.rank, str(row.player), row.days, row.percent, row.player.guest or None]
        for row in attendance(season.club, sheets_of(season)).rows
    )
    return Grid(_("Attendance"), headers("rank", "name", "days", "percent", "guest"), rows)


def league_table(league: League, *, public: bool) -> Grid:
    more = () if public else ("series_played", "games_won", "games_lost")
    rows: Iterator[list[Cell]] = (
        [
            *(table.division.name, row.rank if table.has_results else None, row.name),
            *(row.match_points, row.match_points_against, row.total),
            *(row.series, row.won, row.lost)[: len(more)],
            *(where_it_goes(row), row.matches, row.withdrawn or None),
            (table.provisional and row.name in table.with_provisional_matches) or None,
        ]
        for table in division_tables(league)
        for row in table.rows
    )
    head = headers("division", "rank", "team", "match_points", "match_points_against", "total", *more, "goes")
    return Grid(_("League table"), [*head, *headers("matches", "withdrawn", "provisional")], rows)


def match_days(league: League, *, public: bool) -> Grid:
    rows = (
        [
            *(table.division.name, match.event.match_day, match.event.played_on, at, team.name),
            team.line.match_points if match.has_results and not match.report.is_annulled else None,
            *(match.is_provisional or None, match.report.is_annulled or None),
        ]
        for table in division_tables(league, public=public)
        for at, match in enumerate(table.matches, 1)
        for team in match.teams
    )
    head = headers("division", "match_day", "date", "match", "team", "match_points")
    return Grid(_("Match days"), [*head, *headers("provisional", "annulled")], rows)


def _standing(row: Row[Player], public: bool) -> list[Cell]:
    return [row.rank, name_of(row.player, public), row.series, _figure(row.score)]


def _figure(value: Decimal) -> int | Decimal:
    return int(value) if value == int(value) else value


def _sum(results: Sequence[Shown]) -> Cell:
    return _figure(sum((each.value for each in results), Decimal())) if results else None
