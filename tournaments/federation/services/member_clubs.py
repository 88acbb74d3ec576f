"""Adding, changing and removing a federation's member clubs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.models import Club
from clubs.services import lock_club
from core.errors import Conflict, Refused
from core.models import raise_version
from core.names import tidy
from core.quotas import Quota
from tournaments.championships.selectors import championships
from tournaments.federation.selectors import players_of
from tournaments.federation.services.links import revoke_host_links, revoke_links
from tournaments.models import Event, LeagueTeam, MemberClub

MEMBER_CLUBS = Quota(2000, gettext_lazy("A federation can have up to %(most)s member clubs."))


def add_member_club(federation: Club, *, name: str, **details: Any) -> MemberClub:
    """Players who have that name as their home club belong to it at once."""
    with _changing(federation, shown=not federation.member_clubs.exists()):
        MEMBER_CLUBS.check(federation.member_clubs.all())
        member_club = _save(MemberClub(club=federation), name=name, **details)
        for event in championships().filter(club=federation, finished=False):
            member_club.allotments.create(event=event, places=0)
        return member_club


def change_member_club(member_club: MemberClub, **details: Any) -> None:
    """Its players follow a new name."""
    with _changing(member_club.club, shown=details.get("name", member_club.name) != member_club.name):
        before = get_object_or_404(MemberClub, pk=member_club.pk)
        member_club.refresh_from_db()
        if _save(member_club, **details).name != before.name:
            players_of(before).update(home_club=member_club.name)


def remove_member_club(member_club: MemberClub) -> None:
    """Its players and teams stay, so adding it again under that name brings its players back."""
    with _changing(member_club.club, shown=member_club.club.member_clubs.count() == 1):
        if named := member_club.allotments.filter(event__finished=False, nominees__isnull=False).first():
            message = _("This club has named players for “%(name)s”. Take them off that list first.")
            raise Conflict("in_use", "member_club", message % {"name": named.event})
        revoke_host_links(LeagueTeam.objects.filter(member_club=member_club))
        revoke_links(member_club.links.all())
        member_club.delete()


@transaction.atomic
def connect(member_club: MemberClub, local_club: Club | None) -> None:
    """Lets the owners of a club of this installation act for it. None ends that."""
    lock_club(member_club.club)
    stored = get_object_or_404(MemberClub, pk=member_club.pk)
    if local_club and local_club.pk == member_club.club_id:
        raise Refused("invalid", "club", _("A federation cannot be its own member."))
    if local_club and stored.local_club not in (None, local_club):
        raise Conflict("in_use", "club", _("Another club has already accepted this invitation."))
    if stored.local_club and not local_club:
        revoke_host_links(LeagueTeam.objects.filter(member_club=member_club))
    member_club.local_club = local_club
    member_club.save(update_fields=["local_club"])


@contextmanager
def _changing(federation: Club, *, shown: bool) -> Iterator[None]:
    """`shown` says that the events' pages, which name the clubs, will change."""
    with transaction.atomic():
        if shown:
            raise_version(Event.objects.filter(club=federation))
        lock_club(federation)
        yield


def _save(member_club: MemberClub, **details: Any) -> MemberClub:
    for field, value in details.items():
        setattr(member_club, field, tidy(value) if isinstance(value, str) else value)
    for other in member_club.club.member_clubs.exclude(pk=member_club.pk):
        if other.name.casefold() == member_club.name.casefold():
            raise Refused("name_taken", "name", _("There already is a “%(name)s”.") % {"name": other})
        if other.number and other.number == member_club.number:
            raise Refused("name_taken", "number", _("“%(name)s” has this number.") % {"name": other})
    member_club.save()
    return member_club
