"""A federation's member clubs, their players, and the links of those who act for them."""

from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, find, own
from clubs.models import BIRTH_YEARS, PASS_NUMBER_LENGTH, Club, Player, Role
from clubs.services import remove_player
from core.api.base import Endpoint, OpenEndpoint, creates, takes
from core.api.bodies import (
    Body,
    Keyed,
    LinkField,
    Partial,
    flag,
    id_field,
    name_field,
    optional_number,
    optional_text,
)
from core.api.filters import Filters, NameFilters, among
from core.errors import Refused
from tournaments.common.api_fields import one_of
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
    number = optional_text(CLUB_NUMBER_LENGTH)
    members = optional_number(CLUB_MEMBERS, allow_null=True)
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
    pass_number = optional_text(PASS_NUMBER_LENGTH)
    birth_year = optional_number(BIRTH_YEARS, allow_null=True)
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
    url = LinkField(source="get_absolute_url", read_only=True)
    league = serializers.CharField(source="league_team.division.league_id", allow_null=True, default=None)
    league_team = serializers.CharField(source="league_team_id", allow_null=True)
    event = serializers.CharField(source="event_id", allow_null=True)
    member_club = serializers.CharField(source="member_club_id", allow_null=True)
    last_day = serializers.DateField(allow_null=True)
    ended = serializers.BooleanField(source="has_ended")


class MemberClubs(Endpoint):
    serializer_class = MemberClubSerializer
    filters = NameFilters

    def get(self, request: Request, pk: str) -> Response:
        """The federation's member clubs."""
        return self.page(fetch(Club, pk, self.user).member_clubs.all())

    @creates(NewMemberClubSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Adds a member club, which makes this club a federation. For owners."""
        club, body = fetch(Club, pk, self.user, Role.OWNER), self.read()
        return self.create(MemberClub, lambda: member_clubs.add_member_club(club, **body))


class Federations(Endpoint):
    serializer_class = MemberClubSerializer
    filters = NameFilters

    def get(self, request: Request, pk: str) -> Response:
        """This club's memberships in federations, each as the member club that it acts for."""
        return self.page(fetch(Club, pk, self.user).affiliations.all())


class OneMemberClub(Endpoint):
    serializer_class = MemberClubSerializer

    def get(self, request: Request, pk: str) -> Response:
        """A member club. Also for whoever acts for it."""
        return self.answer(admitted_club(visitor_with(request.user), pk, Role.MEMBER))

    @takes(MemberClubChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Its players follow a new name. For the federation's owners."""
        member_club = fetch(MemberClub, pk, self.user, Role.OWNER)
        member_clubs.change_member_club(member_club, **self.read())
        return self.answer(member_club)

    def delete(self, request: Request, pk: str) -> None:
        """Removes it and revokes its links. Its players and teams stay. For the federation's owners."""
        member_clubs.remove_member_club(fetch(MemberClub, pk, self.user, Role.OWNER))


class ClubLink(Endpoint):
    @creates(ClubLinkSerializer, gives=LinkSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Gives the club's link, which is made if there is none. For the federation's owners."""
        member_club = fetch(MemberClub, pk, self.user, Role.OWNER)
        return self.answer(*links.clubs_link(member_club, author=self.user, **self.read()))


class Connection(Endpoint):
    @takes(ConnectionSerializer, gives=MemberClubSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Accepts the invitation for a club of this installation, whose owners then need no link."""
        token = request.data.get("token") if isinstance(request.data, dict) else None
        visitor = visitor_with(self.user, [token] if isinstance(token, str) and token.isalnum() else [])
        member_club = admitted_club(visitor, pk, Role.OWNER)
        local = fetch(Club, self.read()["club"], self.user, Role.OWNER)
        member_clubs.connect(member_club, local)
        return self.answer(member_club)

    def delete(self, request: Request, pk: str) -> None:
        """Ends the connection. For the owners of either club."""
        member_club, visitor = find(MemberClub, pk), visitor_with(request.user)
        visitor.author(member_club.club_id, Role.OWNER, visitor.user if visitor.owns(member_club) else None)
        member_clubs.connect(member_club, None)


class MemberPlayers(Endpoint):
    serializer_class = MemberPlayerSerializer
    filters = NameFilters

    def get(self, request: Request, pk: str) -> Response:
        """The players whom the federation knows of this club."""
        return self.page(players_of(admitted_club(visitor_with(request.user), pk, Role.MEMBER)))

    @creates(NewMemberPlayerSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Registers a player. One who is known by this pass number, or name in this club, answers 200."""
        member_club = admitted_club(visitor_with(request.user), pk, Role.SCOREKEEPER)
        body = self.read()
        if one_of(body, "name", "player") == "player":
            if not visitor_with(request.user).owns(member_club):
                raise Refused("invalid", "player", _("Only a connected club's owner can share its players."))
            [local] = own(Player.objects.filter(club=member_club.local_club_id), [body["player"]], "player")
            body = {key: getattr(local, key) for key in players.SHARED}
        return self.answer(*players.register_player(member_club, **body))


class OneMemberPlayer(Endpoint):
    @takes(MemberPlayerChangeSerializer, gives=MemberPlayerSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Corrects a member club's player. What is left out stays as it is."""
        players.correct_player(player := self._player(pk), **self.read())
        return self.answer(player)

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
        return self.answer(link)


class ClubLinks(Endpoint):
    serializer_class = LinkSerializer
    filters = Filters.by(job=among(Link.Job.choices))

    def get(self, request: Request, pk: str) -> Response:
        """The links of captains, hosts and member clubs. For owners."""
        return self.page(all_links().filter(club=fetch(Club, pk, self.user, Role.OWNER)))


class OneLink(Endpoint):
    def delete(self, request: Request, pk: str) -> None:
        """Revokes the link and its token. For owners."""
        revoke_link(fetch(Link, pk, self.user, Role.OWNER))
