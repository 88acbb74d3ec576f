from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _

from clubs.models import Player
from core.errors import Conflict
from core.models import raise_version
from tournaments.models import Event
from tournaments.models.events import EventPart


@contextmanager
def event_lock(thing: Event | EventPart, *, even_if_finished: bool = False) -> Iterator[None]:
    """Locks and reloads the event in a transaction, and raises its version for the live pages."""
    event = thing if isinstance(thing, Event) else thing.event
    with transaction.atomic():
        is_there = raise_version(Event.objects.filter(pk=event.pk))
        if not is_there or not (thing is event or type(thing)._default_manager.filter(pk=thing.pk).exists()):
            raise Http404  # the other desk has just removed it
        try:
            event.refresh_from_db(from_queryset=Event.objects.filter(club__hidden_since=None))
        except Event.DoesNotExist:
            raise Http404 from None  # its club is being deleted
        if event.finished and not even_if_finished:
            raise _finished()
        yield


def lock_events(club: UUID) -> None:
    """Locks all the club's events. Take this lock before the club's own."""
    list(Event.objects.filter(club=club).order_by("pk").select_for_update(no_key=True).values_list("pk"))


def lock_events_of_player(player: Player, **_details: Any) -> None:
    """Runs before a player is merged or erased, whom any desk might be checking in."""
    lock_events(player.owning_club.pk)
    raise_version(Event.objects.filter(entries__player=player))


def check_version(event: Event, seen: int | None) -> None:
    """Call this under the lock, which has already raised the version by one."""
    if seen not in (None, event.version - 1):
        message = _("The event has changed in the meantime. Check the seating, then save again.")
        raise Conflict("stale_version", "version", message)


def check_no_walkover(event: Event) -> None:
    """Refuses changes to a match that was finished without a series, as they could turn it."""
    if event.finished and not event.series.exists():
        raise _finished()


def _finished() -> Conflict:
    return Conflict("event_finished", "event", _("This event is finished. Reopen it to change that."))
