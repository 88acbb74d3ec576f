from collections import Counter, defaultdict
from dataclasses import replace
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models import Count, QuerySet, Sum

from clubs.keys import digest
from clubs.models import Club, Player
from scoring.models import Seat, Sheet
from tournaments.models import Event, Penalty, Season
from tournaments.reckoning.formula import Formula, Row, Series, Shown, season_table
from tournaments.reckoning.standings import Ruling, add, after
from tournaments.selectors.standings import load_standings

Played = dict[UUID, list[Series]]


def sheets_of(season: Season) -> QuerySet[Sheet]:
    return Sheet.objects.filter(season_entry__season=season.lists_of)


def open_sheets_of(season: Season) -> QuerySet[Sheet]:
    return sheets_of(season).exclude(finished=True, pending=False)


def events_of(season: Season) -> QuerySet[Event]:
    return Event.objects.filter(season=season.lists_of)


def open_seasons(club: Club) -> QuerySet[Season]:
    """Those that a new sheet or event can count toward."""
    return club.seasons.filter(finished=False, source=None)


def usual_season(club: Club, game: str, like: Event | None) -> Season | None:
    """Last time's or, if that is over, the newest of this game."""
    if like and not (like.season and like.season.finished):
        return like.season
    return open_seasons(club).filter(game=game).first()


def season_version(season: Season) -> str:
    sheets = sheets_of(season).aggregate(Count("pk"), Sum("version"))
    events = events_of(season).aggregate(Count("pk"), Sum("version"))
    return digest([season.name, season.formula, season.finished, season.qualifiers, sheets, events])[:16]


def standings(season: Season) -> list[Row[Player]]:
    if season.finished:
        return [_thawed(row.player, row.figures) for row in season.final_rows.select_related("player")]
    return standings_by(season, Formula(**season.formula))


def played_in(season: Season, formula: Formula) -> Played:
    return _places(season, formula) if formula.unit == "place" else _series(season)


def standings_by(season: Season, formula: Formula) -> list[Row[Player]]:
    played = played_in(season, formula)
    by_name = {player: played[player.pk] for player in season.club.players.all() if player.pk in played}
    return season_table(by_name, formula, guests={player for player in by_name if player.guest})


def _series(season: Season) -> Played:
    """Each finished sheet is a series for each of its players. A table's several lists are one together."""
    seats = Seat.objects.filter(sheet__season_entry__season=season.lists_of).order_by("sheet__created")
    where = ("player", "sheet__played_on", "sheet__table__series", "sheet__table__series__number")
    parts, unfinished = defaultdict(list), set()
    loose: Counter[object] = Counter()
    for player, day, series, number, finished, pending, *score in seats.values_list(
        *where, "sheet__finished", "sheet__pending", "total", "won", "lost"
    ):
        loose[player, day] += series is None
        key = (player, day, series, number or loose[player, day])
        parts[key].append(score)
        if pending or not finished:
            unfinished.add(key)
    rulings = defaultdict(list)
    penalties = Penalty.objects.filter(event__season=season.lists_of, withdrawn_by=None)
    for player, series, points, voids in penalties.values_list("entry__player", "series", "points", "voids"):
        rulings[player, series].append(Ruling(points, voids))
    named = set(season.nominations.values_list("player", "day", "series"))
    played = defaultdict(list)
    for key, scores in parts.items():
        if key not in unfinished:
            player, day, series, number = key
            total = after(add(scores), rulings.get((player, series), ()))
            played[player].append(Series(*total, day.isoformat(), number, (player, day, number) in named))
    return dict(played)


def _places(season: Season, formula: Formula) -> Played:
    """Each event that is over gives ranking points."""
    played = defaultdict(list)
    for each in load_standings(list(events_of(season))):
        for row in each.overall if each.is_complete else ():
            if row.rank and row.line.series:
                points, day = (
                    formula.points_for(row.rank, each.event.weight),
                    each.event.played_on.isoformat(),
                )
                played[row.members[0].player].append(
                    Series(points, row.line.score.won, row.line.score.lost, day)
                )
    return dict(played)


def _thawed(player: Player, figures: dict[str, Any]) -> Row[Player]:
    results = [Shown(label, Decimal(value), dropped) for label, value, dropped in figures["results"]]
    return replace(Row(**figures), player=player, score=Decimal(figures["score"]), results=results)
