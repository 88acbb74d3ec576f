"""Fields and filters that several endpoints share."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from clubs.access import own
from clubs.models import Club
from core.api.bodies import id_field
from core.api.filters import NameFilters, whether
from core.errors import Refused
from scoring.api.filters import GameFilters
from tournaments.events.services.rankings import entries_of
from tournaments.limits import MOST_ENTRIES, MOST_LIST_ITEMS
from tournaments.models import Entry, Event, Season


def ids_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=id_field(), max_length=MOST_ENTRIES, **options)


def figures_field(bounds: dict[str, Any], **options: Any) -> serializers.ListField:
    child = serializers.IntegerField(**bounds)
    return serializers.ListField(child=child, max_length=MOST_LIST_ITEMS, required=False, **options)


def season_named(club: Club, pk: str | None, field: str = "season") -> Season | None:
    return own(club.seasons.all(), [pk], field)[0] if pk else None


def entries_named(event: Event, ids: list[str], field: str) -> list[Entry]:
    """Returns the entries of the players with these ids."""
    entries = entries_of(event, own(event.club.players.all(), ids, field), field)
    for entry in entries:
        entry.event = event
    return entries


def one_of(body: dict[str, Any], *names: str) -> str:
    given = [name for name in names if name in body]
    if len(given) != 1:
        raise Refused("invalid", names[0], _("Send exactly one of: %(names)s.") % {"names": ", ".join(names)})
    return given[0]


class CommonFilters(GameFilters, NameFilters):
    """The filters that events, seasons and leagues share."""

    public = whether()
