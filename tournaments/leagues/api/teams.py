"""A league's teams, with their squads, venues and captains' links."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, own
from clubs.models import PASS_NUMBER_LENGTH, Player, Role
from core.api.base import Endpoint
from core.api.bodies import Body, Keyed, created, id_field
from core.api.filters import NameFilters
from core.errors import Refused
from core.links import shareable
from core.names import tidy
from tournaments.common.api_fields import flag, ids_field, name_field
from tournaments.federation.access import visitor_with
from tournaments.federation.api import LINK_ANSWERS, link_answer
from tournaments.federation.services.players import correct_player
from tournaments.leagues.access import calendar_path, league_to_read, own_league_team, squad_player
from tournaments.leagues.api.matches import VenueSerializer
from tournaments.leagues.eligibility import candidates, squad_of
from tournaments.leagues.services import hosting, squads, teams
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


class CaptainSerializer(Keyed):
    team = name_field(help_text="Its name.")


class SquadPlayerSerializer(Body):
    id = serializers.CharField(read_only=True)
    name = name_field()
    pass_number = serializers.CharField(max_length=PASS_NUMBER_LENGTH, allow_blank=True, required=False)


class SquadChangeSerializer(Body):
    players = ids_field(help_text="A captain chooses among the `candidates`.")


class SquadSerializer(serializers.Serializer):
    players = SquadPlayerSerializer(many=True)
    candidates = SquadPlayerSerializer(many=True, help_text="Its club's players, and all who played for it.")
    calendar = serializers.CharField(help_text="The address of the team's calendar feed.")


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


class Captains(Endpoint):
    @extend_schema(request=CaptainSerializer, responses=LINK_ANSWERS)
    def post(self, request: Request, pk: str) -> Response:
        """Gives the link and the token of a team's captain, which are made if there are none. For owners."""
        league, name = fetch(League, pk, self.user, Role.OWNER), tidy(self.read(CaptainSerializer)["team"])
        for team in LeagueTeam.objects.filter(division__league=league):
            if team.name.casefold() == name.casefold():
                return link_answer(request, *teams.captains_link(team, author=self.user))
        raise Refused("invalid", "team", _("The league has no team called “%(name)s”.") % {"name": name})


class Squad(Endpoint):
    serializer_class = SquadSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The team's squad. Also for its captain."""
        return _answer(request, own_league_team(visitor_with(request.user), pk, Role.MEMBER)[0])

    @extend_schema(request=SquadChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Sets the whole squad. For the desk and the team's captain."""
        visitor = visitor_with(request.user)
        team = own_league_team(visitor, pk, Role.SCOREKEEPER)[0]
        at_desk = visitor.has_role(team.club_id, Role.SCOREKEEPER)
        known = Player.objects.filter(club=team.club_id) if at_desk else candidates(team)
        squads.set_squad(team, own(known, self.read(SquadChangeSerializer)["players"], "players"))
        return _answer(request, team)

    @extend_schema(request=SquadPlayerSerializer, responses={200: SquadPlayerSerializer})
    def post(self, request: Request, pk: str) -> Response:
        """Adds a player by name and pass number. Sending that again changes nothing."""
        team = own_league_team(visitor_with(request.user), pk, Role.SCOREKEEPER)[0]
        player = squads.add_to_squad(team, **self.read(SquadPlayerSerializer))
        return Response(SquadPlayerSerializer(player).data)


class SquadPlayer(Endpoint):
    serializer_class = SquadPlayerSerializer

    def put(self, request: Request, pk: str) -> Response:
        """Corrects a name or a pass number. A captain may do so until the player is first lined up."""
        player = squad_player(visitor_with(request.user), pk)[0]
        correct_player(player, **self.read(SquadPlayerSerializer))
        return Response(SquadPlayerSerializer(player).data)


class Home(Endpoint):
    @extend_schema(request=VenueSerializer, responses=LeagueTeamSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Sets where and when the team's home matches begin. For the desk and the team's captain."""
        team = own_league_team(visitor_with(request.user), pk, Role.SCOREKEEPER)[0]
        hosting.set_home(team, **self.read(VenueSerializer))
        return Response(LeagueTeamSerializer(team).data)


def _answer(request: Request, team: LeagueTeam) -> Response:
    calendar = shareable(request, calendar_path(team, with_key=True))
    squad = {"players": squad_of(team), "candidates": candidates(team), "calendar": calendar}
    return Response(SquadSerializer(squad).data)
