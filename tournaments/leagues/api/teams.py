"""A league's teams, with their squads, venues and captains' links."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, own, with_own
from clubs.models import PASS_NUMBER_LENGTH, Player, Role
from core.api.base import Endpoint, creates, takes
from core.api.bodies import Body, Keyed, LinkField, flag, id_field, name_field, optional_number, optional_text
from core.api.filters import NameFilters
from core.errors import Refused
from core.names import tidy
from scoring.limits import between
from tournaments.common.api_fields import ids_field
from tournaments.federation.access import visitor_with
from tournaments.federation.api import LinkSerializer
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
    division = optional_number(between(1, MOST_DIVISIONS), "1 is the top. By default, the lowest.")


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
    pass_number = optional_text(PASS_NUMBER_LENGTH)


class SquadChangeSerializer(Body):
    players = ids_field(help_text="A captain chooses among the `candidates`.")


class SquadSerializer(serializers.Serializer):
    players = SquadPlayerSerializer(many=True)
    candidates = SquadPlayerSerializer(many=True, help_text="Its club's players, and all who played for it.")
    calendar = LinkField(help_text="The address of the team's calendar feed.")

    def to_representation(self, team: LeagueTeam) -> dict[str, Any]:
        players = {"players": squad_of(team), "candidates": candidates(team)}
        return super().to_representation(players | {"calendar": calendar_path(team, with_key=True)})


class LeagueTeams(Endpoint):
    serializer_class = LeagueTeamSerializer
    filters = NameFilters

    def get(self, request: Request, pk: str) -> Response:
        """The league's teams. Also for its captains and hosts."""
        found = LeagueTeam.objects.filter(division__league=league_to_read(visitor_with(request.user), pk))
        return self.page(found.select_related("division"))

    @creates(NewLeagueTeamSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Adds a team, and draws its division's match days that have not begun again. For owners."""
        league, body = fetch(League, pk, self.user, Role.OWNER), self.read()
        level = {"level": body["division"]} if "division" in body else {}
        if (division := league.divisions.filter(**level).last()) is None:
            raise Refused("invalid", "division", _("The league has no such division."))
        teams.prepare_to_add(division)
        return self.create(LeagueTeam, lambda: teams.add_team(division, name=body["name"]))


class OneLeagueTeam(Endpoint):
    serializer_class = LeagueTeamSerializer

    def get(self, request: Request, pk: str) -> Response:
        """One team of a league."""
        return self.answer(fetch(LeagueTeam, pk, self.user))

    @takes(LeagueTeamChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Renames it in all its matches, or withdraws it. For owners. What is left out stays as it is."""
        team = fetch(LeagueTeam, pk, self.user, Role.OWNER)
        member_clubs = MemberClub.objects.filter(club=team.club_id)
        teams.change_team(team, **with_own(self.read(), member_club=member_clubs))
        return self.answer(team)

    def delete(self, request: Request, pk: str) -> None:
        """Removes a team none of whose match days has begun, and draws those again. For owners."""
        teams.remove_team(fetch(LeagueTeam, pk, self.user, Role.OWNER))


class Captains(Endpoint):
    @creates(CaptainSerializer, gives=LinkSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Gives the link and the token of a team's captain, which are made if there are none. For owners."""
        league, name = fetch(League, pk, self.user, Role.OWNER), tidy(self.read()["team"])
        for team in LeagueTeam.objects.filter(division__league=league):
            if team.name.casefold() == name.casefold():
                return self.answer(*teams.captains_link(team, author=self.user))
        raise Refused("invalid", "team", _("The league has no team called “%(name)s”.") % {"name": name})


class Squad(Endpoint):
    serializer_class = SquadSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The team's squad. Also for its captain."""
        return self.answer(own_league_team(visitor_with(request.user), pk, Role.MEMBER)[0])

    @takes(SquadChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Sets the whole squad. For the desk and the team's captain."""
        visitor = visitor_with(request.user)
        team = own_league_team(visitor, pk, Role.SCOREKEEPER)[0]
        at_desk = visitor.has_role(team.club_id, Role.SCOREKEEPER)
        known = Player.objects.filter(club=team.club_id) if at_desk else candidates(team)
        squads.set_squad(team, own(known, self.read()["players"], "players"))
        return self.answer(team)

    @takes(SquadPlayerSerializer, gives=SquadPlayerSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Adds a player by name and pass number. Sending that again changes nothing."""
        team = own_league_team(visitor_with(request.user), pk, Role.SCOREKEEPER)[0]
        return self.answer(squads.add_to_squad(team, **self.read()))


class SquadPlayer(Endpoint):
    @takes(SquadPlayerSerializer, gives=SquadPlayerSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Corrects a name or a pass number. A captain may do so until the player is first lined up."""
        player = squad_player(visitor_with(request.user), pk)[0]
        correct_player(player, **self.read())
        return self.answer(player)


class Home(Endpoint):
    @takes(VenueSerializer, gives=LeagueTeamSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Sets where and when the team's home matches begin. For the desk and the team's captain."""
        team = own_league_team(visitor_with(request.user), pk, Role.SCOREKEEPER)[0]
        hosting.set_home(team, **self.read())
        return self.answer(team)
