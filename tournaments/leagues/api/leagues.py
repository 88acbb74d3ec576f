from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch
from clubs.models import Club, Role
from core.api.base import Endpoint
from core.api.bodies import Body, Keyed, Partial, created, id_field
from core.links import shareable
from scoring.models import CardGame
from tournaments import limits
from tournaments.common.api_fields import CommonFilters, flag, name_field
from tournaments.federation.access import visitor_with
from tournaments.leagues.access import league_to_read
from tournaments.leagues.reports import State
from tournaments.leagues.selectors import division_tables, next_divisions
from tournaments.leagues.services import leagues
from tournaments.models import League

WORK = "page"


class LeagueDetailsSerializer(Body):
    name = name_field()
    public = flag("Anyone may open its tables and matches.")
    promoted = serializers.IntegerField(**limits.MOVING_TEAMS, required=False)
    relegated = serializers.IntegerField(**limits.MOVING_TEAMS, required=False)
    hosted = flag("Matches have hosts, and reports that need approval. By default, true in a federation.")


class LeagueChangeSerializer(Partial, LeagueDetailsSerializer):
    pass


class LeagueSettingsSerializer(LeagueDetailsSerializer):
    game = serializers.ChoiceField(CardGame.choices)
    series_per_day = serializers.IntegerField(**limits.EVENT_SERIES, required=False)
    legs = serializers.IntegerField(
        **limits.LEGS, required=False, help_text="How often the fixtures are played."
    )


class NewDivisionSerializer(Body):
    name = name_field(allow_blank=True, default="")
    teams = serializers.ListField(child=name_field(), max_length=100)


class NextSeasonSerializer(Keyed):
    name = name_field()
    first_day = serializers.DateField()
    weeks_apart = serializers.IntegerField(**limits.WEEKS, default=4)


class NewLeagueSerializer(LeagueSettingsSerializer, NextSeasonSerializer):
    club = id_field()
    divisions = serializers.ListField(
        child=NewDivisionSerializer(), max_length=100, help_text="The top one first."
    )


class LeagueHeadSerializer(LeagueSettingsSerializer):
    id = serializers.CharField()
    club = serializers.CharField(source="club_id")
    finished = serializers.BooleanField()


class LeagueRowSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    name = serializers.CharField()
    matches = serializers.IntegerField(help_text="Played, or lost by staying away.")
    withdrawn = serializers.BooleanField()
    series = serializers.IntegerField()
    match_points = serializers.FloatField()
    match_points_against = serializers.FloatField()
    total = serializers.IntegerField()
    won = serializers.IntegerField()
    lost = serializers.IntegerField()
    moved = serializers.IntegerField(allow_null=True, help_text="Places gained on the latest match day.")
    goes = serializers.CharField(allow_blank=True, help_text="`up` or `down`, if the league ended now.")


class MatchTeamSerializer(serializers.Serializer):
    id = serializers.CharField(source="line.who", help_text="For its line-up.")
    name = serializers.CharField()
    match_points = serializers.FloatField(source="line.match_points")
    total = serializers.IntegerField(source="line.score.total")


class MatchSerializer(serializers.Serializer):
    event = serializers.CharField(source="event.pk")
    match_day = serializers.IntegerField(source="event.match_day")
    played_on = serializers.DateField(source="event.played_on")
    starts_at = serializers.TimeField(source="event.starts_at", allow_null=True)
    venue = serializers.CharField(source="event.venue", allow_blank=True)
    host = serializers.CharField(
        source="report.host.name", allow_null=True, default=None, help_text="Its name."
    )
    state = serializers.ChoiceField(State.choices, source="report.state")
    provisional = serializers.BooleanField(source="report.is_provisional", help_text="It needs approval.")
    teams = MatchTeamSerializer(many=True)


class DivisionSerializer(serializers.Serializer):
    name = serializers.CharField(source="division.name")
    provisional = serializers.BooleanField()
    standings = LeagueRowSerializer(source="rows", many=True)
    matches = MatchSerializer(many=True)


class LeagueSerializer(LeagueHeadSerializer):
    url = serializers.CharField()
    divisions = DivisionSerializer(many=True)


class Leagues(Endpoint):
    @extend_schema(request=NewLeagueSerializer, responses=created(LeagueSerializer))
    def post(self, request: Request) -> Response:
        """Founds a league, with an event for each of its matches. For owners."""
        body = self.read(NewLeagueSerializer)
        club = fetch(Club, body.pop("club"), self.user, Role.OWNER)
        body["divisions"] = [(each["name"], each["teams"]) for each in body["divisions"]]
        plan = leagues.plan_league(club, **body)
        league, status = self.create_once(League, lambda: leagues.create_league(plan))
        return Response(_answer(request, league), status)


class ClubLeagues(Endpoint):
    filters = CommonFilters

    @extend_schema(responses=LeagueHeadSerializer(many=True))
    def get(self, request: Request, pk: str) -> Response:
        """The club's leagues, the open ones first."""
        return self.page(fetch(Club, pk, self.user).leagues.all(), LeagueHeadSerializer)


class OneLeague(Endpoint):
    serializer_class = LeagueSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The league with each division's table and matches. Also for its captains and hosts."""
        return Response(_answer(request, league_to_read(visitor_with(request.user), pk)))

    @extend_schema(request=LeagueChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """For owners. What is left out stays as it is."""
        league = fetch(League, pk, self.user, Role.OWNER)
        leagues.change_league(league, **self.read(LeagueChangeSerializer))
        return Response(_answer(request, league))

    def delete(self, request: Request, pk: str) -> None:
        """Deletes a league without series, walkovers and payments. For owners."""
        leagues.delete_league(fetch(League, pk, self.user, Role.OWNER))


class Finish(Endpoint):
    finished = True

    @extend_schema(request=None, responses=LeagueSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """`finish` freezes the tables, and `reopen` lets them follow the lists again. For owners."""
        leagues.finish_league(league := fetch(League, pk, self.user, Role.OWNER), finished=self.finished)
        return Response(_answer(request, league))


class NextSeason(Endpoint):
    @extend_schema(request=NextSeasonSerializer, responses=created(LeagueSerializer))
    def post(self, request: Request, pk: str) -> Response:
        """Founds the league that follows a finished one, after promotion and relegation. For owners."""
        before, body = fetch(League, pk, self.user, Role.OWNER), self.read(NextSeasonSerializer)
        details: dict[str, Any] = before.settings() | body | {"divisions": next_divisions(before)}
        plan = leagues.plan_league(before.club, **details)
        league, status = self.create_once(League, lambda: leagues.create_league(plan))
        return Response(_answer(request, league), status)


def _answer(request: Request, league: League) -> dict[str, Any]:
    divisions = DivisionSerializer(division_tables(league), many=True).data
    return {
        **LeagueHeadSerializer(league).data,
        "url": shareable(request, league.get_absolute_url()),
        "divisions": divisions,
    }
