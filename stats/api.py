"""The statistics of a club and of a player, and a season's chances."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch
from clubs.api.clubs import OfAPlayer
from clubs.models import Club, Player
from core.api.base import Endpoint, takes
from core.api.bodies import numbers_field, optional_number
from core.api.filters import Query
from scoring.games import DEFAULT_GAME
from scoring.models import CardGame, Sheet
from scoring.selectors import sheets_with
from stats.calculations.records import KINDS
from stats.forms import REMAINING, YEARS
from stats.selectors.chances import season_chances
from stats.selectors.club import ClubStatistics, games_among
from stats.selectors.player import PlayerStatistics
from tournaments.models import Season

WORK = "slow"


class Decimals(serializers.FloatField):
    """No more digits than mean anything."""

    digits = 2

    def to_representation(self, value: float) -> Any:
        return round(float(value), self.digits)


class Probability(Decimals):
    digits = 4


class ScopeSerializer(serializers.Serializer):
    game = serializers.ChoiceField(CardGame.choices)
    year = serializers.IntegerField(allow_null=True, help_text="Null for all years.")


class StatsShareSerializer(serializers.Serializer):
    part = serializers.IntegerField()
    whole = serializers.IntegerField(help_text="0 if no list tells it.")


class StatsSharesSerializer(serializers.Serializer):
    declared = StatsShareSerializer(help_text="Skat: games as declarer, of the deals.")
    won = StatsShareSerializer(help_text="Skat: of the games as declarer.")
    overbid = StatsShareSerializer(help_text="Skat: of the games entered deal by deal.")
    hand = StatsShareSerializer(help_text="Skat: of the games entered deal by deal.")
    defended = StatsShareSerializer(help_text="Skat: games that the declarer lost, of those defended.")
    ramsch_lost = StatsShareSerializer(help_text="Skat: of the Ramsch deals.")
    first = StatsShareSerializer(help_text="31: first places, of the games.")
    knocked = StatsShareSerializer(help_text="31: of the deals.")
    knocks_held = StatsShareSerializer(help_text="31: of the knocks.")
    thirty_ones = StatsShareSerializer(help_text="31: of the deals.")


class StatsFiguresSerializer(serializers.Serializer):
    series = serializers.IntegerField()
    deals = serializers.IntegerField(help_text="With cards in hand.")
    average = Decimals(
        allow_null=True, help_text="Skat: tournament points in 36 deals. 31: percentage of opponents beaten."
    )
    shares = StatsSharesSerializer()


class RatingSerializer(serializers.Serializer):
    day = serializers.DateField()
    value = Decimals(help_text="Everybody starts at 1000.")
    deviation = Decimals(help_text="The standard deviation.")
    low = Decimals(help_text="Nine times in ten, the strength lies between `low` and `high`.")
    high = Decimals()
    provisional = serializers.BooleanField()


class Rated(OfAPlayer):
    rank = serializers.IntegerField(
        allow_null=True, help_text="By rating. Null for a guest, a former player and a provisional rating."
    )
    rating = RatingSerializer(allow_null=True, help_text="The current one, whatever the year.")
    figures = StatsFiguresSerializer()


class RatedPlayerSerializer(Rated):
    guest = serializers.BooleanField(source="player.guest")
    active = serializers.BooleanField(source="player.active")


class Marked(serializers.Serializer):
    value = serializers.IntegerField(source="mark.value")
    day = serializers.DateField(source="mark.day", help_text="When it was reached.")
    sheet = serializers.CharField(source="mark.sheet", allow_null=True)


class OfAKind(serializers.Serializer):
    record = serializers.ChoiceField(KINDS, source="kind.name")
    deals = serializers.IntegerField(
        source="kind.deals", allow_null=True, help_text="Only series of up to this length compete."
    )


class PersonalBestSerializer(OfAKind, Marked):
    pass


class RecordHolderSerializer(OfAPlayer, Marked):
    rank = serializers.IntegerField()


class ClubRecordSerializer(OfAKind):
    holders = RecordHolderSerializer(many=True)


class ClubStatisticsSerializer(ScopeSerializer):
    years = numbers_field(source="history.years")
    sheets = serializers.IntegerField(source="summary.sheets")
    figures = StatsFiguresSerializer(source="summary.everyone", help_text="Of all players together.")
    players = RatedPlayerSerializer(source="rows", many=True, help_text="Those with a rank come first.")
    records = ClubRecordSerializer(many=True)


class FormDotSerializer(serializers.Serializer):
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    series = serializers.IntegerField()
    value = Decimals(help_text="The average of these series.")
    trend = Decimals(help_text="The average of these and of the four dots before.")


class GameKindSerializer(serializers.Serializer):
    game = serializers.CharField(help_text="`diamonds`, `hearts`, `spades`, `clubs`, `grand` or `null`.")
    played = StatsShareSerializer(help_text="Of the player's games.")
    won = StatsShareSerializer()


class HeadToHeadSerializer(OfAPlayer):
    ahead = serializers.IntegerField(source="duel.ahead", help_text="Series finished ahead of this opponent.")
    level = serializers.IntegerField(source="duel.level")
    behind = serializers.IntegerField(source="duel.behind")


class PlayerStatisticsSerializer(ScopeSerializer, Rated):
    years = numbers_field()
    club_figures = StatsFiguresSerializer()
    form = FormDotSerializer(many=True, help_text="The earliest first; 50 at most.")
    ratings = RatingSerializer(many=True, help_text="The earliest first; thinned to 50 at most.")
    by_game = GameKindSerializer(source="kinds", many=True, help_text="Empty in 31.")
    head_to_head = HeadToHeadSerializer(source="opponents", many=True)
    bests = PersonalBestSerializer(many=True)


class PlayerChanceSerializer(OfAPlayer):
    chance = Probability(help_text="From 0 to 1. A shared first place is split.")


class SeasonChancesSerializer(serializers.Serializer):
    chances = PlayerChanceSerializer(source="rows", many=True, help_text="The likeliest first.")
    nobody = Probability(help_text="The chance that nobody gets a rank.")
    remaining = serializers.IntegerField(help_text="Series, or events, taken to be still to come.")
    estimate = serializers.IntegerField(help_text="How many the season's pace suggests.")
    open_sheets = serializers.IntegerField(help_text="These are played through as well.")
    runs = serializers.IntegerField(help_text="0 if nothing is left to play.")


class ScopeQuery(Query):
    game = serializers.ChoiceField(CardGame.choices, required=False, help_text="By default the most played.")
    year = optional_number(YEARS, "By default all years.")


class ChancesQuery(Query):
    remaining = optional_number(REMAINING, "Series still to be held or, where places count, events.")


class OfClub(Endpoint):
    @takes(ScopeQuery, gives=ClubStatisticsSerializer)
    def get(self, request: Request, pk: str) -> Response:
        """Every player's rating and figures, and the club's records."""
        club = fetch(Club, pk, self.user)
        return self.answer(ClubStatistics(club, **_scope(self.read(), club.sheets.all())))


class OfPlayer(Endpoint):
    @takes(ScopeQuery, gives=PlayerStatisticsSerializer)
    def get(self, request: Request, pk: str) -> Response:
        """Figures, form, rating, games by kind, head-to-head and personal bests."""
        player = fetch(Player, pk, self.user)
        return self.answer(PlayerStatistics(player, **_scope(self.read(), sheets_with(player))))


class Chances(Endpoint):
    @takes(ChancesQuery, gives=SeasonChancesSerializer)
    def get(self, request: Request, pk: str) -> Response:
        """Each player's chance of winning the season. The same results give the same chances."""
        season = fetch(Season.objects.filter(category=""), pk, self.user)
        return self.answer(season_chances(season, **self.read()))


def _scope(asked: dict[str, Any], sheets: QuerySet[Sheet]) -> dict[str, Any]:
    return asked | {"game": asked.get("game") or next(iter(games_among(sheets)), DEFAULT_GAME)}
