"""Changes to clubs, their players and their members."""

from copy import copy
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError, transaction
from django.db.models import Max, ProtectedError
from django.dispatch import Signal
from django.http import Http404
from django.utils.translation import gettext as _

from clubs.errors import Conflict, Refused
from clubs.feed import note_holders
from clubs.models import Club, Membership, Player, Role, User, note
from clubs.names import called, tidy

_SHOWN_IN_EVENTS = ("name", "public_name", "woman", "birth_year")

record_corrected = Signal()  # sent with the `player`, and the record as it was `before`


@transaction.atomic
def found_club(*, owner: User, name: str) -> Club:
    club = Club.objects.create(name=name)
    Membership.objects.create(club=club, user=owner, role=Role.OWNER)
    return club


def rename_club(club: Club, *, name: str) -> None:
    club.name = name
    club.save(update_fields=["name"])


def add_player(club: Club, *, name: str, **details: Any) -> Player:
    player = Player(club=club)
    change_player(player, name=name, **details)
    return player


@transaction.atomic
def welcome_guest(club: Club, *, name: str) -> Player:
    """A guest who comes again is the same player. A namesake is added on the list of players."""
    _lock(club)
    if not (known := called(club, name)):
        return add_player(club, name=name, guest=True)
    change_player(known[0], active=True)
    return known[0]


def change_player(player: Player, **details: Any) -> None:
    """A second player of the same name is numbered, so that the two can be told apart."""
    details = {field: tidy(value) if isinstance(value, str) else value for field, value in details.items()}
    is_new = player._state.adding
    with transaction.atomic():
        _lock(player.club)
        if not is_new:  # saving what was read before the lock could undo an edit, a merge or an erasure
            _read_again(player)
        before = copy(player)
        if details.get("name", player.name) != player.name:
            taken = player.club.players.filter(name=details["name"]).aggregate(last=Max("namesake"))["last"]
            player.namesake = (taken or 0) + 1
        for field, value in details.items():
            setattr(player, field, value)
        player.save()
    # Outside the club's lock, which a desk takes after its event's.
    if any(getattr(before, field) != getattr(player, field) for field in _SHOWN_IN_EVENTS) and not is_new:
        record_corrected.send(Player, player=player, before=before)


@transaction.atomic
def merge_players(duplicate: Player, *, into: Player) -> None:
    """All that the duplicate played becomes the other's, and the duplicate is gone."""
    _lock(into.club)
    if duplicate == into:
        raise Refused("invalid", "into", _("Choose another player."))
    try:
        with transaction.atomic():
            for relation in Player._meta.related_objects:
                field = relation.field.name
                rows = relation.field.model._default_manager.filter(**{field: duplicate})
                note_holders(rows)
                rows.update(**{field: into})
    except IntegrityError:
        message = _(
            "%(one)s and %(other)s are both at one table, in one event, or in one finished season. "
            "Reopen such a season first; otherwise they are two people."
        )
        raise Conflict("two_people", "into", message % {"one": duplicate, "other": into}) from None
    known = ("public_name", "home_club", "woman", "birth_year")
    kept = {field: getattr(into, field) or getattr(duplicate, field) for field in known}
    change_player(into, guest=into.guest and duplicate.guest, **kept)
    duplicate.delete()


def remove_player(player: Player) -> None:
    try:
        player.delete()
    except ProtectedError:
        message = _(
            "%(name)s has played or checked in, and so stays. Mark the player as no longer playing instead."
        )
        raise Conflict("has_played", "player", message % {"name": player}) from None


@transaction.atomic
def change_role(membership: Membership, *, role: str | None) -> None:
    """None removes the member."""
    club = membership.club
    _lock(club)  # or two owners could each remove the other
    _read_again(membership)
    if role != Role.OWNER:
        if not club.memberships.filter(role=Role.OWNER).exclude(pk=membership.pk).exists():
            raise Conflict("last_owner", "role", _("A club needs an owner. Appoint another one first."))
        club.invitations.filter(inviter=membership.user).delete()
    if role is None:
        membership.delete()
    else:
        membership.role = role
        membership.save(update_fields=["role"])
    note([club])


def _lock(club: Club) -> None:
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)


def _read_again(row: Player | Membership) -> None:
    try:
        row.refresh_from_db()
    except ObjectDoesNotExist:
        raise Http404 from None
