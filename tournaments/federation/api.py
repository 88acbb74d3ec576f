"""A federation's member clubs, their players, and the links of those who act for them."""

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, find, own
from clubs.models import BIRTH_YEARS, PASS_NUMBER_LENGTH, Club, Player, Role
from clubs.services import remove_player
from core.api.base import Endpoint, OpenEndpoint
from core.api.bodies import Body, Keyed, Partial, created, id_field
from core.api.filters import Filters, NameFilters, among
from core.errors import Refused
from core.links import shareable
from tournaments.common.api_fields import flag, name_field, one_of
from tournaments.federation.access import admitted_club, all_links, visitor_with
from tournaments.federation.selectors import member_club_of, players_of
from tournaments.federation.services import links, member_clubs, players
from tournaments.federation.services.links import revoke_link
from tournaments.limits import CLUB_MEMBERS
from tournaments.models import Link, MemberClub
from tournaments.models.federation import CLUB_NUMBER_LENGTH

WORK = "page"


class MemberClubSerializer(Body):
    id = serializers.CharField(read_only=True)
    federation = serializers.CharField(source="club_id", read_only=True)
    name = name_field(help_text="Its players have this as their `home_club`.")
    number = serializers.CharField(max_length=CLUB_NUMBER_LENGTH, allow_blank=True, required=False)
    members = serializers.IntegerField(**CLUB_MEMBERS, allow_null=True, required=False)
    connected = serializers.BooleanField(
        source="local_club_id", read_only=True, help_text="A club of this installation acts for it."
    )

    def to_representation(self, member_club: MemberClub) -> dict[str, object]:
        return super().to_representation(member_club) | {"connected": bool(member_club.local_club_id)}


class NewMemberClubSerializer(Keyed, MemberClubSerializer):
    pass


class MemberClubChangeSerializer(Partial, MemberClubSerializer):
    pass


class ClubLinkSerializer(Body):
    last_day = serializers.DateField(required=False, help_text="By default, a year from today.")


class ConnectionSerializer(Body):
    club = id_field(help_text="A club that the caller owns.")
    token = id_field(required=False, help_text="Of the member club's link, which is the invitation.")


class MemberPlayerSerializer(Body):
    id = serializers.CharField(read_only=True)
    name = name_field()
    pass_number = serializers.CharField(max_length=PASS_NUMBER_LENGTH, allow_blank=True, required=False)
    birth_year = serializers.IntegerField(**BIRTH_YEARS, allow_null=True, required=False)
    woman = flag()
    active = flag()


class MemberPlayerChangeSerializer(Partial, MemberPlayerSerializer):
    pass


class NewMemberPlayerSerializer(MemberPlayerChangeSerializer):
    player = id_field(help_text="Instead of the details: a player of the caller's own, connected club.")
    active = None  # type: ignore[assignment]


class LinkSerializer(serializers.Serializer):
    id = serializers.CharField()
    job = serializers.ChoiceField(Link.Job.choices)
    token = serializers.CharField(source="code", help_text="The Bearer token. It is also part of the `url`.")
    url = serializers.SerializerMethodField()
    league = serializers.CharField(source="league_team.division.league_id", allow_null=True, default=None)
    league_team = serializers.CharField(source="league_team_id", allow_null=True)
    event = serializers.CharField(source="event_id", allow_null=True)
    member_club = serializers.CharField(source="member_club_id", allow_null=True)
    last_day = serializers.DateField(allow_null=True)
    ended = serializers.BooleanField(source="has_ended")

    def get_url(self, link: Link) -> str:
        return shareable(self.context["request"], link.get_absolute_url())


LINK_ANSWERS = created(LinkSerializer)


def link_answer(request: Request, link: Link, is_new: bool = False) -> Response:
    return Response(LinkSerializer(link, context={"request": request}).data, 201 if is_new else 200)


class MemberClubs(Endpoint):
    filters = NameFilters

    @extend_schema(responses=MemberClubSerializer(many=True))
    def get(self, request: Request, pk: str) -> Response:
        """The federation's member clubs."""
        return self.page(fetch(Club, pk, self.user).member_clubs.all(), MemberClubSerializer)

    @extend_schema(request=NewMemberClubSerializer, responses=created(MemberClubSerializer))
    def post(self, request: Request, pk: str) -> Response:
        """Adds a member club, which makes this club a federation. For owners."""
        club, body = fetch(Club, pk, self.user, Role.OWNER), self.read(NewMemberClubSerializer)
        added, status = self.create_once(MemberClub, lambda: member_clubs.add_member_club(club, **body))
        return Response(MemberClubSerializer(added).data, status)


class Federations(Endpoint):
    filters = NameFilters

    @extend_schema(responses=MemberClubSerializer(many=True))
    def get(self, request: Request, pk: str) -> Response:
        """This club's memberships in federations, each as the member club that it acts for."""
        return self.page(fetch(Club, pk, self.user).affiliations.all(), MemberClubSerializer)


class OneMemberClub(Endpoint):
    serializer_class = MemberClubSerializer

    def get(self, request: Request, pk: str) -> Response:
        """A member club. Also for whoever acts for it."""
        return Response(MemberClubSerializer(admitted_club(visitor_with(request.user), pk, Role.MEMBER)).data)

    @extend_schema(request=MemberClubChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Its players follow a new name. For the federation's owners."""
        member_club = fetch(MemberClub, pk, self.user, Role.OWNER)
        member_clubs.change_member_club(member_club, **self.read(MemberClubChangeSerializer))
        return Response(MemberClubSerializer(member_club).data)

    def delete(self, request: Request, pk: str) -> None:
        """Removes it and revokes its links. Its players and teams stay. For the federation's owners."""
        member_clubs.remove_member_club(fetch(MemberClub, pk, self.user, Role.OWNER))


class ClubLink(Endpoint):
    @extend_schema(request=ClubLinkSerializer, responses=LINK_ANSWERS)
    def post(self, request: Request, pk: str) -> Response:
        """Gives the club's link, which is made if there is none. For the federation's owners."""
        member_club = fetch(MemberClub, pk, self.user, Role.OWNER)
        return link_answer(
            request, *links.clubs_link(member_club, author=self.user, **self.read(ClubLinkSerializer))
        )


class Connection(Endpoint):
    serializer_class = MemberClubSerializer

    @extend_schema(request=ConnectionSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Accepts the invitation for a club of this installation, whose owners then need no link."""
        token = request.data.get("token") if isinstance(request.data, dict) else None
        visitor = visitor_with(self.user, [token] if isinstance(token, str) and token.isalnum() else [])
        member_club = admitted_club(visitor, pk, Role.OWNER)
        local = fetch(Club, self.read(ConnectionSerializer)["club"], self.user, Role.OWNER)
        member_clubs.connect(member_club, local)
        return Response(MemberClubSerializer(member_club).data)

    def delete(self, request: Request, pk: str) -> None:
        """Ends the connection. For the owners of either club."""
        member_club, visitor = find(MemberClub, pk), visitor_with(request.user)
        visitor.author(member_club.club_id, Role.OWNER, visitor.user if visitor.owns(member_club) else None)
        member_clubs.connect(member_club, None)


class MemberPlayers(Endpoint):
    filters = NameFilters

    @extend_schema(responses=MemberPlayerSerializer(many=True))
    def get(self, request: Request, pk: str) -> Response:
        """The players whom the federation knows of this club."""
        return self.page(
            players_of(admitted_club(visitor_with(request.user), pk, Role.MEMBER)), MemberPlayerSerializer
        )

    @extend_schema(request=NewMemberPlayerSerializer, responses=created(MemberPlayerSerializer))
    def post(self, request: Request, pk: str) -> Response:
        """Registers a player. One who is known by this pass number, or name in this club, answers 200."""
        member_club = admitted_club(visitor_with(request.user), pk, Role.SCOREKEEPER)
        body = self.read(NewMemberPlayerSerializer)
        if one_of(body, "name", "player") == "player":
            if not visitor_with(request.user).owns(member_club):
                raise Refused("invalid", "player", _("Only a connected club's owner can share its players."))
            [local] = own(Player.objects.filter(club=member_club.local_club_id), [body["player"]], "player")
            body = {key: getattr(local, key) for key in players.SHARED}
        player, is_new = players.register_player(member_club, **body)
        return Response(MemberPlayerSerializer(player).data, 201 if is_new else 200)


class OneMemberPlayer(Endpoint):
    serializer_class = MemberPlayerSerializer

    @extend_schema(request=MemberPlayerChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Corrects a member club's player. What is left out stays as it is."""
        players.correct_player(player := self._player(pk), **self.read(MemberPlayerChangeSerializer))
        return Response(MemberPlayerSerializer(player).data)

    def delete(self, request: Request, pk: str) -> None:
        """Removes a player who has not played."""
        remove_player(self._player(pk))

    def _player(self, pk: str) -> Player:
        player, visitor = find(Player.objects.exclude(club=None), pk), visitor_with(self.request.user)
        visitor.author(
            player.owning_club.pk, Role.SCOREKEEPER, visitor.acting_for_club(member_club_of(player))
        )
        return player


class OpenLink(OpenEndpoint):
    serializer_class = LinkSerializer

    def get(self, request: Request, code: str) -> Response:
        """Tells a link's holder what it is for. Needs no account."""
        link = all_links().filter(code=code).first()
        if link is None or link.has_ended:
            raise Http404
        return link_answer(request, link)


class ClubLinks(Endpoint):
    filters = Filters.by(job=among(Link.Job.choices))

    @extend_schema(responses=LinkSerializer(many=True))
    def get(self, request: Request, pk: str) -> Response:
        """The links of captains, hosts and member clubs. For owners."""
        rows = self.rows_of_page(all_links().filter(club=fetch(Club, pk, self.user, Role.OWNER)))
        return self.get_paginated_response(LinkSerializer(rows, many=True, context={"request": request}).data)


class OneLink(Endpoint):
    def delete(self, request: Request, pk: str) -> None:
        """Revokes the link and its token. For owners."""
        revoke_link(fetch(Link, pk, self.user, Role.OWNER))
