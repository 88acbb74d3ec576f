from collections import defaultdict
from uuid import UUID

from django.db.models import QuerySet

from clubs.models import Player
from scoring.models import Seat, Sheet
from tournaments.formula import Formula, Row, Series, season_table
from tournaments.models import Season


def sheets_of(season: Season) -> QuerySet[Sheet]:
    return Sheet.objects.filter(season_entry__season=season)


def standings(season: Season) -> list[Row[Player]]:
    """Each finished sheet is one series for each of its players."""
    seats = Seat.objects.filter(sheet__season_entry__season=season, sheet__finished=True)
    played: dict[UUID, list[Series]] = defaultdict(list)
    for player, total, won, lost in seats.values_list("player", "total", "won", "lost"):
        played[player].append(Series(total, won, lost))
    by_name = {player: played[player.pk] for player in season.club.players.all() if player.pk in played}
    return season_table(by_name, Formula(**season.formula))
