from django.db.models import F
from django.http import Http404
from rest_framework.request import Request
from rest_framework.response import Response

from clubs import accounts, services
from clubs.access import clubs_of, fetch, with_own
from clubs.api.serializers import (
    AcceptanceSerializer,
    ClubSerializer,
    InvitationLinkSerializer,
    InvitationSerializer,
    MemberFilters,
    MemberSerializer,
    MergeSerializer,
    NewClubSerializer,
    NewPlayerSerializer,
    OwnClubSerializer,
    PlayerChangeSerializer,
    PlayerFilters,
    PlayerSerializer,
    RoleFilters,
)
from clubs.models import Club, Invitation, Membership, Player, Role
from core.api.base import Endpoint, creates, takes
from core.api.filters import NameFilters
from core.links import shareable

WORK = "page"


class Clubs(Endpoint):
    serializer_class = OwnClubSerializer
    filters = NameFilters

    def get(self, request: Request) -> Response:
        """The clubs that the caller belongs to."""
        clubs = clubs_of(self.user).annotate(role=F("memberships__role"), player=F("memberships__player"))
        return self.page(clubs)

    @creates(NewClubSerializer, gives=ClubSerializer)
    def post(self, request: Request) -> Response:
        """Founds a club that the caller owns."""
        name = self.read()["name"]
        return self.create(Club, lambda: services.found_club(owner=self.user, name=name))


class OneClub(Endpoint):
    serializer_class = ClubSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The club's name."""
        return self.answer(fetch(Club, pk, self.user))

    @takes(ClubSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Renames the club. For owners."""
        club = fetch(Club, pk, self.user, Role.OWNER)
        services.rename_club(club, **self.read())
        return self.answer(club)


class Players(Endpoint):
    serializer_class = PlayerSerializer
    filters = PlayerFilters

    def get(self, request: Request, pk: str) -> Response:
        """The club's players by name, and then its guests."""
        return self.page(fetch(Club, pk, self.user).players.all())

    @creates(NewPlayerSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Adds a player or a guest. Two may share a name."""
        club = fetch(Club, pk, self.user, Role.SCOREKEEPER)
        body = self.read()
        return self.create(Player, lambda: services.add_player(club, **body))


class OnePlayer(Endpoint):
    serializer_class = PlayerSerializer

    def get(self, request: Request, pk: str) -> Response:
        """A player or a guest."""
        return self.answer(fetch(Player, pk, self.user))

    @takes(PlayerChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """What is left out stays as it is."""
        player = fetch(Player, pk, self.user, Role.SCOREKEEPER)
        services.change_player(player, **self.read())
        return self.answer(player)

    def delete(self, request: Request, pk: str) -> None:
        """Removes a player who is on no sheet."""
        services.remove_player(fetch(Player, pk, self.user, Role.SCOREKEEPER))


class MergePlayer(Endpoint):
    @takes(MergeSerializer, gives=PlayerSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Gives all of a duplicate's results to another player, and removes it. For owners."""
        duplicate = fetch(Player, pk, self.user, Role.OWNER)
        into = with_own(self.read(), into=duplicate.owning_club.players)["into"]
        services.merge_players(duplicate, into=into)
        return self.answer(into)


class Members(Endpoint):
    serializer_class = MemberSerializer
    filters = MemberFilters

    def get(self, request: Request, pk: str) -> Response:
        """Who can sign in to the club. For owners."""
        club = fetch(Club, pk, self.user, Role.OWNER)
        return self.page(club.memberships.select_related("user"))


class OneMember(Endpoint):
    serializer_class = MemberSerializer

    @takes(MemberSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Changes the role, or ties the account to a player. For owners."""
        membership = fetch(Membership, pk, self.user, Role.OWNER)
        body = self.read()
        if "player_id" in body:
            body["player"] = body.pop("player_id")
        services.change_member(membership, **with_own(body, player=membership.club.players))
        return self.answer(membership)

    def delete(self, request: Request, pk: str) -> None:
        """Takes the account out of the club. Its entries stay. For owners."""
        services.change_role(fetch(Membership, pk, self.user, Role.OWNER), role=None)


class Invitations(Endpoint):
    serializer_class = InvitationSerializer
    filters = RoleFilters

    def get(self, request: Request, pk: str) -> Response:
        """The invitations that are still open. For owners."""
        club = fetch(Club, pk, self.user, Role.OWNER)
        return self.page(accounts.open_invitations().filter(club=club))

    @takes(InvitationSerializer, gives=InvitationLinkSerializer, status=(201,))
    def post(self, request: Request, pk: str) -> Response:
        """Makes a link that lets one person in with this role. For owners."""
        club = fetch(Club, pk, self.user, Role.OWNER)
        invitation, path = accounts.invite(club, inviter=self.user, **self.read())
        return Response({**InvitationSerializer(invitation).data, "url": shareable(request, path)}, 201)


class OneInvitation(Endpoint):
    def delete(self, request: Request, pk: str) -> None:
        """Withdraws the link. For owners."""
        fetch(Invitation, pk, self.user, Role.OWNER).delete()


class AcceptInvitation(Endpoint):
    @takes(AcceptanceSerializer, gives=ClubSerializer)
    def post(self, request: Request) -> Response:
        """Joins a club as the caller. This is how a user made for a token gets into one."""
        invitation = accounts.find_invitation(self.read()["url"].rpartition("/")[2])
        if invitation is None or invitation.club is None:
            raise Http404
        accounts.accept(invitation, user=self.user)
        return self.answer(invitation.club)
