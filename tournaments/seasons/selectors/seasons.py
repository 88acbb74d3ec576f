from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import groupby
from typing import Any
from uuid import UUID

from django.db.models import Count, Max, Q, QuerySet, Sum

from clubs.models import Club, Player
from core.secrets import digest
from scoring.models import Seat, Sheet
from tournaments.calculations.formula import Carried, Formula, Row, Series, Shown, season_table, table_among
from tournaments.calculations.standings import Ruling, add, after
from tournaments.events.selectors.standings import load_standings
from tournaments.models import CarryOver, Event, Nomination, Penalty, Season
from tournaments.seasons.selectors.categories import players_in

Played = dict[UUID, list[Series]]


def sheets_of(season: Season) -> QuerySet[Sheet]:
    if (season.source or season).ranked_years:
        return Sheet.objects.filter(table__series__event__in=events_of(season))
    return Sheet.objects.filter(season_entry__season=season.lists_of)


def season_of(sheet: Sheet) -> Season | None:
    return Season.objects.filter(entries__sheet=sheet).first()


def open_sheets_of(season: Season) -> QuerySet[Sheet]:
    return sheets_of(season).exclude(finished=True, pending=False)


def unsettled_sheets_of(season: Season) -> QuerySet[Sheet]:
    """Returns the open sheets, and those with deals from a phone waiting to be lined up."""
    return sheets_of(season).exclude(finished=True, pending=False, waiting=[])


def events_of(season: Season) -> QuerySet[Event]:
    """A federation's ranking takes the latest years, counted back from its last finished championship."""
    if not (years := (season.source or season).ranked_years):
        return Event.objects.filter(season=season.lists_of)
    held = Event.objects.filter(club=season.club_id, game=season.game, championship__isnull=False)
    latest = held.filter(finished=True).aggregate(day=Max("played_on"))["day"]
    return held.filter(played_on__year__gt=max(latest.year - years, 1)) if latest else held


def open_seasons(club: Club) -> QuerySet[Season]:
    """Returns the seasons that a new sheet or event can count toward."""
    return club.seasons.filter(finished=False, source=None, ranked_years=None)


def season_version(season: Season) -> str:
    sheets = sheets_of(season).aggregate(Count("pk"), Sum("version"))
    events = events_of(season).aggregate(Count("pk"), Sum("version"))
    # The table also shows what changes without a sheet: the players' records, and what the season holds.
    records = ("name", "namesake", "public_name", "guest", "woman", "birth_year", "home_club")
    players = season.club.players.order_by("pk").values_list(*records)
    tables = Season.objects.filter(Q(pk=season.lists_of) | Q(source=season.lists_of)).order_by("pk").values()
    counted = season.source_id if season.category else season.pk
    own = (model.objects.filter(season=counted).order_by("pk").values() for model in (CarryOver, Nomination))
    return digest([season.pk, sheets, events, *map(list, (players, tables, *own))])[:16]


def standings(season: Season) -> list[Row[Player]]:
    if season.finished:
        return [_stored_row(row.player, row.figures) for row in season.final_rows.select_related("player")]
    if season.category and season.source:
        return table_among(standings(season.source), players_in(season, season.category))
    return standings_by(season, Formula(**season.formula))


def played_in(season: Season, formula: Formula) -> Played:
    return _places(season, formula) if formula.unit == "place" else _series(season)


def carried_in(season: Season) -> dict[UUID, Carried]:
    by_player = season.carry_overs.order_by().values_list("player")
    rows = by_player.annotate(*(Sum(name) for name in Carried._fields))
    return {player: Carried(*figures) for player, *figures in rows}


def standings_by(season: Season, formula: Formula, *, with_carried: bool = True) -> list[Row[Player]]:
    if season.category and season.source:
        rows = standings_by(season.source, formula, with_carried=with_carried)
        return table_among(rows, players_in(season, season.category))
    played, carried = played_in(season, formula), carried_in(season) if with_carried else {}
    players = [each for each in season.club.players.all() if each.pk in played or each.pk in carried]
    return season_table(
        {player: played.get(player.pk, []) for player in players},
        formula,
        guests={player for player in players if player.guest},
        carried={player: carried[player.pk] for player in players if player.pk in carried},
    )


def series_numbers(season: Season, day: date | None = None) -> dict[tuple[UUID, UUID], int]:
    """Maps a sheet's and a player's id to which series of the day it is for that player."""
    seats = _seats(season).filter(sheet__played_on=day) if day else _seats(season)
    return {(seat.sheet, seat.player): number for seat, number in _numbered(seats)}


def number_of(sheet: Sheet, season: Season) -> int:
    numbers = series_numbers(season, sheet.played_on)
    return max((number for (pk, _player), number in numbers.items() if pk == sheet.pk), default=1)


def _seats(season: Season) -> QuerySet[Seat]:
    return Seat.objects.filter(sheet__in=sheets_of(season))


def _numbered(seats: QuerySet[Seat]) -> Iterator[tuple[Any, int]]:
    """Yields each seat with its series' number: its event's, or else its order in the day."""
    rows = seats.order_by("sheet__created", "sheet").values_list(
        *("sheet", "player", "sheet__played_on", "sheet__table__series", "sheet__table__series__number"),
        *("sheet__series_number", "sheet__series_number__number"),
        *("sheet__finished", "sheet__pending", "total", "won", "lost"),
        named=True,
    )
    latest: Counter[object] = Counter()
    loose: Counter[object] = Counter()  # the same without events
    for _sheet, group in groupby(rows, lambda seat: seat.sheet):
        table = {(seat.player, seat.sheet__played_on): seat for seat in group}
        following = 1 + max(latest[key] for key in table)
        for key, seat in table.items():
            if not (number := seat.sheet__table__series__number):
                by_order = following if seat.sheet__series_number else loose[key] + 1
                number = seat.sheet__series_number__number or by_order
                loose[key] = max(loose[key], number)
            latest[key] = max(latest[key], number)
            yield seat, number


def _series(season: Season) -> Played:
    """Each finished sheet is a series for each of its players. A table's several lists are one together."""
    parts, unfinished = defaultdict(list), set()
    for seat, number in _numbered(_seats(season)):
        key = (seat.player, seat.sheet__played_on, seat.sheet__table__series or seat.sheet, number)
        parts[key].append((seat.total, seat.won, seat.lost))
        if seat.sheet__pending or not seat.sheet__finished:
            unfinished.add(key)
    rulings = defaultdict(list)
    penalties = Penalty.objects.filter(event__in=events_of(season), withdrawn_by=None)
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
                points = formula.points_for(row.rank, each.event.weight)
                score, day = row.line.score, each.event.played_on.isoformat()
                played[row.members[0].player].append(Series(points, score.won, score.lost, day))
    return dict(played)


def _stored_row(player: Player, figures: dict[str, Any]) -> Row[Player]:
    results = [Shown(label, Decimal(value), dropped) for label, value, dropped in figures["results"]]
    return replace(Row(**figures), player=player, score=Decimal(figures["score"]), results=results)
