"""Clubs with their players, members and invitations."""

from django.db.models import F
from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs import accounts, services
from clubs.access import clubs_of, fetch, with_own
from clubs.models import BIRTH_YEARS, PASS_NUMBER_LENGTH, Club, Invitation, Membership, Player, Role
from core.api.base import Endpoint, creates, takes
from core.api.bodies import Body, Keyed, Partial, flag, id_field, name_field, optional_number, optional_text
from core.api.filters import Contains, Filters, NameFilters, among, whether
from core.links import shareable
from core.models import NAME_LENGTH

WORK = "page"


class ClubSerializer(Body):
    id = serializers.CharField(read_only=True)
    name = name_field()


class OwnClubSerializer(ClubSerializer):
    role = serializers.ChoiceField(Role.choices, help_text="The account's. A limited token may do less.")
    player = serializers.CharField(allow_null=True, help_text="The player to whom the account is tied.")


class NewClubSerializer(Keyed, ClubSerializer):
    pass


class PlayerSerializer(Body):
    id = serializers.CharField(read_only=True)
    name = name_field()
    shown_as = serializers.CharField(source="__str__", read_only=True, help_text="Tells namesakes apart.")
    guest = flag(default=False)
    active = flag("Whether the pages offer the player a seat.", default=True)
    public_name = optional_text(NAME_LENGTH, "Replaces the name on public pages.")
    home_club = optional_text(NAME_LENGTH)
    woman = flag()
    birth_year = optional_number(BIRTH_YEARS, allow_null=True)
    pass_number = optional_text(PASS_NUMBER_LENGTH)
    kind = serializers.ChoiceField(Player.Kind.choices, required=False, help_text="Of member, for the dues.")
    joined = serializers.DateField(allow_null=True, required=False)
    left = serializers.DateField(allow_null=True, required=False, help_text="The day of leaving the club.")


class PlayerChangeSerializer(Partial, PlayerSerializer):
    pass


class PlayerFilters(NameFilters):
    guest = whether()
    active = whether()
    kind = among(Player.Kind.choices)


class RoleFilters(Filters):
    role = among(Role.choices)


class MemberFilters(RoleFilters):
    name = Contains("user__username")


class MergeSerializer(Body):
    into = id_field(help_text="The player who stays.")


class NewPlayerSerializer(Keyed, PlayerSerializer):
    pass


class OfAPlayer(serializers.Serializer):
    player = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player")


class MemberSerializer(Body):
    id = serializers.CharField(read_only=True)
    name = serializers.CharField(source="user.username", read_only=True)
    role = serializers.ChoiceField(Role.choices, required=False)
    player = id_field(source="player_id", allow_null=True, required=False, help_text="Who the account is.")


class InvitationSerializer(Body):
    id = serializers.CharField(read_only=True)
    role = serializers.ChoiceField(Role.choices)
    expires = serializers.DateTimeField(read_only=True)


class InvitationLinkSerializer(InvitationSerializer):
    url = serializers.CharField(read_only=True, help_text="Works once, and is shown only now.")


class AcceptanceSerializer(Body):
    url = serializers.CharField(max_length=500, help_text="The invitation's link.")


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
    @takes(MemberSerializer, gives=MemberSerializer)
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
