"""Caches public PDFs and answers that are slow to make, until their event, season or league changes."""

import time
from collections.abc import Callable
from threading import Lock
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from django.core.cache import caches
from django.utils.translation import get_language

from core.secrets import digest
from tournaments.events.selectors.standings import live_version
from tournaments.leagues.selectors import league_version
from tournaments.models import Event, League, Season
from tournaments.seasons.selectors.seasons import season_version

SLOW = 0.25  # seconds; what takes longer to make is not made anew for the public after every deal

Made = TypeVar("Made")

_VERSIONS: dict[type, Callable[[Any], str]] = {
    Event: lambda event: live_version([event]),
    Season: season_version,
    League: league_version,
}
_locks: "WeakValueDictionary[str, Lock]" = WeakValueDictionary()
_locks_guard = Lock()


class Copy(NamedTuple):
    version: object
    content: Any
    good_until: float  # until then, it is served even if its version is out of date


def version_of(thing: Event | Season | League) -> str:
    return _VERSIONS[type(thing)](thing)


def lock_for_key(key: str) -> Lock:
    """Simultaneous requests wait for the first one, and then find its result in the cache."""
    with _locks_guard:
        return _locks.setdefault(key, Lock())


def cached_if_public(
    thing: Event | Season | League, part: object, make: Callable[[], Made], *, public: bool
) -> Made:
    """Only what is `public` is shared. The caller has checked that the asker may see it."""
    if not public:
        return make()
    return cached_by_version(["copy", thing.pk, thing.club.name, part], lambda: version_of(thing), make)


def cached_by_version(key: object, version: Callable[[], object], make: Callable[[], Made]) -> Made:
    with lock_for_key(name := digest([key, get_language()])):
        copy: Copy | None = caches["pages"].get(name)
        if copy is None or time.monotonic() >= copy.good_until:
            began, current = time.monotonic(), version()
            if copy is None or copy.version != current:
                content, took = make(), time.monotonic() - began
                copy = Copy(current, content, began + 5 * took if took > SLOW else 0)
                caches["pages"].set(name, copy)
    made: Made = copy.content
    return made
