"""Changes to clubs, their players and their members."""

from django.db import transaction
from django.db.models import Max, ProtectedError
from django.utils.translation import gettext as _

from clubs.errors import Conflict
from clubs.models import Club, Membership, Player, Role, User


@transaction.atomic
def found_club(*, owner: User, name: str) -> Club:
    club = Club.objects.create(name=name)
    Membership.objects.create(club=club, user=owner, role=Role.OWNER)
    return club


def rename_club(club: Club, *, name: str) -> None:
    club.name = name
    club.save(update_fields=["name"])


def add_player(club: Club, *, name: str, guest: bool = False, active: bool = True) -> Player:
    player = Player(club=club)
    change_player(player, name=name, guest=guest, active=active)
    return player


@transaction.atomic
def welcome_guest(club: Club, *, name: str) -> Player:
    """A guest who comes again is the same player. A namesake is added on the list of players."""
    _lock(club)
    name = " ".join(name.split())
    known = next((player for player in club.players.all() if str(player).casefold() == name.casefold()), None)
    if known is None:
        return add_player(club, name=name, guest=True)
    change_player(known, name=known.name, guest=known.guest, active=True)
    return known


@transaction.atomic
def change_player(player: Player, *, name: str, guest: bool, active: bool) -> None:
    """A second player of the same name is numbered, so that the two can be told apart."""
    _lock(player.club)
    name = " ".join(name.split())
    if name != player.name:
        taken = player.club.players.filter(name=name).aggregate(last=Max("namesake"))["last"]
        player.name, player.namesake = name, (taken or 0) + 1
    player.guest, player.active = guest, active
    player.save()


def remove_player(player: Player) -> None:
    try:
        player.delete()
    except ProtectedError:
        message = _("%(name)s is on a sheet and so stays. Mark the player as no longer playing instead.")
        raise Conflict("has_played", "player", message % {"name": player}) from None


@transaction.atomic
def change_role(membership: Membership, *, role: str | None) -> None:
    """None removes the member."""
    club = membership.club
    _lock(club)  # or two owners could each remove the other
    if role != Role.OWNER:
        if not club.memberships.filter(role=Role.OWNER).exclude(pk=membership.pk).exists():
            raise Conflict("last_owner", "role", _("A club needs an owner. Appoint another one first."))
        club.invitations.filter(inviter=membership.user).delete()
    if role is None:
        membership.delete()
    else:
        membership.role = role
        membership.save(update_fields=["role"])


def _lock(club: Club) -> None:
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)
