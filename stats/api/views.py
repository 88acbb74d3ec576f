from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch
from clubs.models import Club, Player
from core.api.base import Endpoint
from core.api.bodies import optional_number
from core.api.filters import Query, read_query
from scoring.games import DEFAULT_GAME
from scoring.models import CardGame, Sheet
from scoring.selectors import sheets_with
from stats.api.serializers import (
    ClubStatisticsSerializer,
    PlayerStatisticsSerializer,
    SeasonChancesSerializer,
)
from stats.forms import REMAINING, YEARS
from stats.selectors.chances import season_chances
from stats.selectors.club import ClubStatistics, games_among
from stats.selectors.player import PlayerStatistics
from tournaments.models import Season

WORK = "slow"


class ScopeQuery(Query):
    game = serializers.ChoiceField(CardGame.choices, required=False, help_text="By default the most played.")
    year = optional_number(YEARS, "By default all years.")


class ChancesQuery(Query):
    remaining = optional_number(REMAINING, "Series still to be held or, where places count, events.")


class OfClub(Endpoint):
    serializer_class = ClubStatisticsSerializer

    @extend_schema(parameters=[ScopeQuery])
    def get(self, request: Request, pk: str) -> Response:
        """Every player's rating and figures, and the club's records."""
        club = fetch(Club, pk, self.user)
        return self.answer(ClubStatistics(club, **_scope(request, club.sheets.all())))


class OfPlayer(Endpoint):
    serializer_class = PlayerStatisticsSerializer

    @extend_schema(parameters=[ScopeQuery])
    def get(self, request: Request, pk: str) -> Response:
        """Figures, form, rating, games by kind, head-to-head and personal bests."""
        player = fetch(Player, pk, self.user)
        return self.answer(PlayerStatistics(player, **_scope(request, sheets_with(player))))


class Chances(Endpoint):
    serializer_class = SeasonChancesSerializer

    @extend_schema(parameters=[ChancesQuery])
    def get(self, request: Request, pk: str) -> Response:
        """Each player's chance of winning the season. The same results give the same chances."""
        season = fetch(Season.objects.filter(category=""), pk, self.user)
        return self.answer(season_chances(season, **read_query(ChancesQuery, request)))


def _scope(request: Request, sheets: QuerySet[Sheet]) -> dict[str, Any]:
    asked = read_query(ScopeQuery, request)
    return asked | {"game": asked.get("game") or next(iter(games_among(sheets)), DEFAULT_GAME)}
