from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, own
from clubs.models import Role
from core.api.base import Endpoint
from core.api.bodies import Body, Keyed, created, id_field
from core.api.filters import NameFilters
from core.errors import Refused
from tournaments.common.api_fields import flag, name_field
from tournaments.federation.access import visitor_with
from tournaments.leagues.access import league_to_read
from tournaments.leagues.services import teams
from tournaments.limits import MOST_DIVISIONS
from tournaments.models import League, LeagueTeam, MemberClub

WORK = "page"


class NewLeagueTeamSerializer(Keyed):
    name = name_field()
    division = serializers.IntegerField(
        min_value=1,
        max_value=MOST_DIVISIONS,
        required=False,
        help_text="1 is the top. By default, the lowest.",
    )


class LeagueTeamChangeSerializer(Body):
    name = name_field(required=False)
    withdrawn = flag("Its results stay. It stands last, and counts as absent in the matches to come.")
    member_club = id_field(required=False, allow_null=True)


class LeagueTeamSerializer(serializers.Serializer):
    id = serializers.CharField()
    league = serializers.CharField(source="division.league_id")
    division = serializers.IntegerField(source="division.level", help_text="1 is the top.")
    name = serializers.CharField()
    withdrawn = serializers.BooleanField()
    member_club = serializers.CharField(source="member_club_id", allow_null=True)
    venue = serializers.CharField(allow_blank=True, help_text="Of its home matches.")
    starts_at = serializers.TimeField(allow_null=True)


class LeagueTeams(Endpoint):
    filters = NameFilters

    @extend_schema(responses=LeagueTeamSerializer(many=True))
    def get(self, request: Request, pk: str) -> Response:
        """The league's teams. Also for its captains and hosts."""
        found = LeagueTeam.objects.filter(division__league=league_to_read(visitor_with(request.user), pk))
        return self.page(found.select_related("division"), LeagueTeamSerializer)

    @extend_schema(request=NewLeagueTeamSerializer, responses=created(LeagueTeamSerializer))
    def post(self, request: Request, pk: str) -> Response:
        """Adds a team, and draws its division's match days that have not begun again. For owners."""
        league, body = fetch(League, pk, self.user, Role.OWNER), self.read(NewLeagueTeamSerializer)
        divisions = (
            league.divisions.filter(level=body["division"]) if "division" in body else league.divisions
        )
        if (division := divisions.last()) is None:
            raise Refused("invalid", "division", _("The league has no such division."))
        teams.prepare_to_add(division)
        team, status = self.create_once(LeagueTeam, lambda: teams.add_team(division, name=body["name"]))
        return Response(LeagueTeamSerializer(team).data, status)


class OneLeagueTeam(Endpoint):
    serializer_class = LeagueTeamSerializer

    def get(self, request: Request, pk: str) -> Response:
        """One team of a league."""
        return Response(LeagueTeamSerializer(fetch(LeagueTeam, pk, self.user)).data)

    @extend_schema(request=LeagueTeamChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Renames it in all its matches, or withdraws it. For owners. What is left out stays as it is."""
        team = fetch(LeagueTeam, pk, self.user, Role.OWNER)
        body = self.read(LeagueTeamChangeSerializer)
        if (club := body.get("member_club")) is not None:
            [body["member_club"]] = own(MemberClub.objects.filter(club=team.club_id), [club], "member_club")
        teams.change_team(team, **body)
        return Response(LeagueTeamSerializer(team).data)

    def delete(self, request: Request, pk: str) -> None:
        """Removes a team none of whose match days has begun, and draws those again. For owners."""
        teams.remove_team(fetch(LeagueTeam, pk, self.user, Role.OWNER))
