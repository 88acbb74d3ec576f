"""What a team's captain keeps: the squad and the venue. And the link that lets a captain in."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, own
from clubs.models import PASS_NUMBER_LENGTH, Player, Role
from core.api.base import Endpoint
from core.api.bodies import Body, Keyed
from core.errors import Refused
from core.links import shareable
from core.names import tidy
from tournaments.common.api_fields import ids_field, name_field
from tournaments.federation.access import visitor_with
from tournaments.federation.api.links import LINK_ANSWERS, link_answer
from tournaments.federation.services.players import correct_player
from tournaments.leagues.access import calendar_path, own_league_team, squad_player
from tournaments.leagues.api.matches import VenueSerializer
from tournaments.leagues.api.teams import LeagueTeamSerializer
from tournaments.leagues.eligibility import candidates, squad_of
from tournaments.leagues.services import hosting, squads, teams
from tournaments.models import League, LeagueTeam

WORK = "page"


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
