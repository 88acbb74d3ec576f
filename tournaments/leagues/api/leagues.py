from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch
from clubs.models import Club, Role
from core.api.base import Endpoint, creates, takes
from core.api.bodies import Body, Keyed, Partial, flag, id_field, name_field, optional_number
from core.links import shareable
from scoring.models import CardGame
from tournaments import limits
from tournaments.common.api_fields import CommonFilters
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
    promoted = optional_number(limits.MOVING_TEAMS)
    relegated = optional_number(limits.MOVING_TEAMS)
    hosted = flag("Matches have hosts, and reports that need approval. By default, true in a federation.")


class LeagueChangeSerializer(Partial, LeagueDetailsSerializer):
    pass


class LeagueSettingsSerializer(LeagueDetailsSerializer):
    game = serializers.ChoiceField(CardGame.choices)
    series_per_day = optional_number(limits.EVENT_SERIES)
    legs = optional_number(limits.LEGS, "How often the fixtures are played.")


class NewDivisionSerializer(Body):
    name = name_field(allow_blank=True, default="")
    teams = serializers.ListField(child=name_field(), max_length=100)


class NextSeasonSerializer(Keyed):
    name = name_field()
    first_day = serializers.DateField()
    weeks_apart = optional_number(limits.WEEKS, default=4)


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

    def to_representation(self, league: League) -> dict[str, Any]:
        url = shareable(self.context["request"], league.get_absolute_url())
        divisions = DivisionSerializer(division_tables(league), many=True).data
        return {**LeagueHeadSerializer(league).data, "url": url, "divisions": divisions}


class Leagues(Endpoint):
    @creates(NewLeagueSerializer, gives=LeagueSerializer)
    def post(self, request: Request) -> Response:
        """Founds a league, with an event for each of its matches. For owners."""
        body = self.read()
        club = fetch(Club, body.pop("club"), self.user, Role.OWNER)
        body["divisions"] = [(each["name"], each["teams"]) for each in body["divisions"]]
        plan = leagues.plan_league(club, **body)
        return self.create(League, lambda: leagues.create_league(plan))


class ClubLeagues(Endpoint):
    serializer_class = LeagueHeadSerializer
    filters = CommonFilters

    def get(self, request: Request, pk: str) -> Response:
        """The club's leagues, the open ones first."""
        return self.page(fetch(Club, pk, self.user).leagues.all())


class OneLeague(Endpoint):
    serializer_class = LeagueSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The league with each division's table and matches. Also for its captains and hosts."""
        return self.answer(league_to_read(visitor_with(request.user), pk))

    @takes(LeagueChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """For owners. What is left out stays as it is."""
        league = fetch(League, pk, self.user, Role.OWNER)
        leagues.change_league(league, **self.read())
        return self.answer(league)

    def delete(self, request: Request, pk: str) -> None:
        """Deletes a league without series, walkovers and payments. For owners."""
        leagues.delete_league(fetch(League, pk, self.user, Role.OWNER))


class Finish(Endpoint):
    serializer_class = LeagueSerializer
    finished = True

    def post(self, request: Request, pk: str) -> Response:
        """`finish` freezes the tables, and `reopen` lets them follow the lists again. For owners."""
        leagues.finish_league(league := fetch(League, pk, self.user, Role.OWNER), finished=self.finished)
        return self.answer(league)


class NextSeason(Endpoint):
    @creates(NextSeasonSerializer, gives=LeagueSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Founds the league that follows a finished one, after promotion and relegation. For owners."""
        before, body = fetch(League, pk, self.user, Role.OWNER), self.read()
        details: dict[str, Any] = before.settings() | body | {"divisions": next_divisions(before)}
        plan = leagues.plan_league(before.club, **details)
        return self.create(League, lambda: leagues.create_league(plan))
