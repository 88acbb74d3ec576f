"""An event's tables. With `public`, each holds only what its published page shows."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from exports.games import EXPORTS
from exports.spreadsheet import Cell, Grid, euros
from exports.tables.sheets import rules_cell
from scoring.games import rules_of
from tournaments.common.headers import headers, numbered
from tournaments.events.selectors.money import accounts
from tournaments.events.selectors.series import hall_of
from tournaments.events.selectors.standings import Placed, Standings, standings_of
from tournaments.models import Entry, Event, Ranking, Team

_SCORE = ("games_won", "games_lost", "total")
_MONEY = ("entry_fee", "entry_paid", "games_fee", "games_paid", "prize", "prize_paid")


def standings(event: Event, ranking: Ranking | None = None, *, public: bool) -> Grid:
    if ranking and ranking.of_teams:
        return teams(event, ranking.kind, public=public)
    table = standings_of(event, public=public)
    rules = {"rules": rules_cell(rules_of(event))} if EXPORTS[event.game].names_rules else {}
    rows = (
        [*_figures(table, row), Entry.Status(row.members[0].status).label, *rules.values()]
        for row in table.side(ranking)
    )
    title = str(ranking or pgettext("event", "Standings"))
    return Grid(title, [*_figure_headers(table, "name"), *headers("status", *rules)], rows)


def teams(event: Event, kind: str, *, public: bool) -> Grid:
    table = standings_of(event, public=public)
    shows_points = kind == Team.Kind.TEAM and (event.by_match_points or not public)
    points = ("match_points", "match_points_against") if shows_points else ()
    rows = (
        [
            *_figures(table, row),
            *(getattr(row.line, name) for name in points),
            " / ".join(each.name for each in row.members),
        ]
        for row in table.of_teams(kind)
    )
    head = [*_figure_headers(table, kind), *headers(*points, "players")]
    return Grid(Ranking.Kind(kind).label, head, rows)


def seating(event: Event, *, public: bool) -> Grid:
    def rows(table: Standings) -> Iterator[list[Cell]]:
        for series in table.series:
            for each in hall_of(series, table).current:
                for seat, (player, substitute) in enumerate(each.seats, 1):
                    relief = (substitute[0].name, substitute[1]) if substitute else (None, None)
                    yield [series.number, each.table.number, seat, player.number, player.name, *relief]

    head = headers("series", "table", "seat", "start_number", "name", "substitute", "from_deal")
    return Grid(_("Seating"), head, rows(standings_of(event, public=public)))


def entries(event: Event) -> Grid:
    rows: Iterator[list[Cell]] = (
        [
            *(each.number, str(each.player), each.player.home_club, each.player.guest),
            *(each.get_status_display(), each.substitute, str(each.team or ""), str(each.tandem or "")),
        ]
        for each in event.entries.select_related("player", "team", "tandem")
    )
    head = headers("start_number", "name", "home_club", "guest", "status", "substitute", "team", "tandem")
    return Grid(_("Check-in"), head, rows)


def money(event: Event) -> Grid:
    """In euros. The balance is what the player still owes or, if negative, is owed."""
    rows = (
        [
            *(each.rank, each.entrant.number, each.entrant.name),
            *(euros(getattr(each, name)) for name in _MONEY),
            euros(sum(each.balances)),
        ]
        for each in accounts(standings_of(event)).by_player
    )
    return Grid(_("Money"), headers("rank", "start_number", "name", *_MONEY, "balance"), rows)


def _figure_headers(table: Standings, who: str) -> list[str]:
    series = numbered("series", [each.number for each in table.columns])
    return [*headers("rank", who), *series, *headers(*_SCORE, "provisional", "by_lot")]


def _figures(table: Standings, row: Placed) -> list[Cell]:
    line, (total, won, lost) = row.line, row.line.score
    series = line.totals(each.number for each in table.columns)
    return [row.rank, row.name, *series, won, lost, total, line.provisional or None, line.by_lot or None]
