"""Which tables each thing has, and the least role that each needs."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from clubs.models import Club, Player, Role
from exports.games import EXPORTS
from exports.spreadsheet import Grid
from exports.tables import events
from exports.tables.clubs import cash_book, players
from exports.tables.seasons import league_table, match_days, season_attendance, season_grid, season_table
from exports.tables.sheets import deals, results, sheet_standings
from scoring.models import CardGame, Sheet
from scoring.selectors import sheets_with
from tournaments.models import Event, League, Ranking, Season, Team
from tournaments.seasons.selectors.seasons import sheets_of

Thing = Club | Player | Sheet | Event | Season | League


class Offer(NamedTuple):
    name: str
    title: str | Promise
    build: Callable[[], Grid]
    need: Role | None = Role.MEMBER  # None for a table that is published with its thing
    is_empty: bool = False  # and so not worth a button


def _of_club(club: Club, public: bool) -> Iterator[Offer]:
    yield Offer("players", _("Players"), partial(players, club))
    for game in CardGame:
        yield from _for_game(_lists(club.sheets.all(), game), game, club.sheets.all())
    is_empty = not club.cash_entries.exists()
    yield Offer("cash", _("Cash book"), partial(cash_book, club), Role.TREASURER, is_empty)


def _of_player(player: Player, public: bool) -> Iterator[Offer]:
    sheets = sheets_with(player)
    for game in CardGame:
        own = Offer("results", _("Results"), partial(results, sheets, game, player))
        yield from _for_game([own], game, sheets)


def _of_sheet(sheet: Sheet, public: bool) -> Iterator[Offer]:
    _results, its_deals = _lists(Sheet.objects.filter(pk=sheet.pk), sheet.game)
    yield its_deals
    yield Offer("standings", _("Results"), partial(sheet_standings, sheet))


def _of_event(event: Event, public: bool) -> Iterator[Offer]:
    rankings, standings = list(event.rankings.all()), partial(events.standings, event, public=public)
    yield Offer("standings", pgettext("event", "Standings"), standings, need=None)
    for kind in Team.Kind.values:
        has_page = any(each.kind == kind for each in rankings)
        build, title = partial(events.teams, event, kind, public=public), Ranking.Kind(kind).label
        is_empty = not event.teams.filter(kind=kind).exists()
        yield Offer(f"{kind}s", title, build, None if has_page else Role.MEMBER, is_empty)
    for ranking in rankings:
        yield Offer(str(ranking.pk), str(ranking), partial(standings, ranking), None, ranking.of_teams)
    yield Offer("seating", _("Seating"), partial(events.seating, event, public=public), need=None)
    yield from _lists(Sheet.objects.filter(table__series__event=event), event.game)
    yield Offer("entries", _("Check-in"), partial(events.entries, event), Role.SCOREKEEPER)
    yield Offer("money", _("Money"), partial(events.money, event), Role.SCOREKEEPER)


def _of_season(season: Season, public: bool) -> Iterator[Offer]:
    yield Offer("standings", _("Season table"), partial(season_table, season, public=public), need=None)
    yield Offer("grid", _("By date"), partial(season_grid, season, public=public), need=None)
    yield Offer("attendance", _("Attendance"), partial(season_attendance, season))
    yield from _lists(sheets_of(season), season.game)


def _of_league(league: League, public: bool) -> Iterator[Offer]:
    yield Offer("standings", _("League table"), partial(league_table, league, public=public), need=None)
    yield Offer("matches", _("Match days"), partial(match_days, league, public=public), need=None)
    yield from _lists(Sheet.objects.filter(table__series__event__division__league=league), league.game)


def _lists(sheets: QuerySet[Sheet], game: str) -> list[Offer]:
    has_only_totals = not sheets.filter(game=game, totals__isnull=True).exists()
    return [
        Offer("results", _("Results"), partial(results, sheets, game)),
        Offer("deals", _("Deals"), partial(deals, sheets, game), is_empty=has_only_totals),
    ]


def _for_game(tables: list[Offer], game: CardGame, sheets: QuerySet[Sheet]) -> Iterator[Offer]:
    """The games have different columns, so each has tables of its own."""
    suffix, has_none = EXPORTS[game].table_suffix, not sheets.filter(game=game).exists()
    for each in tables:
        is_empty = each.is_empty or has_none
        yield each._replace(name=each.name + suffix, title=f"{each.title}, {game.label}", is_empty=is_empty)


class Source(NamedTuple):
    model: Any
    offers: Callable[[Any, bool], Iterator[Offer]]
    names: str  # for the API's reference; the first is the default


SOURCES = {
    "clubs": Source(Club, _of_club, "players results deals results_31 deals_31 cash"),
    "players": Source(Player, _of_player, "results results_31"),
    "sheets": Source(Sheet, _of_sheet, "deals standings"),
    "events": Source(Event, _of_event, "standings teams tandems seating results deals entries money"),
    "seasons": Source(Season, _of_season, "standings grid attendance results deals"),
    "leagues": Source(League, _of_league, "standings matches results deals"),
}
