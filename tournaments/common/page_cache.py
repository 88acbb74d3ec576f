"""A thousand phones follow the same pages, so those are made and compressed once for all of them."""

import time
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Any, TypeVar
from urllib.parse import urlencode
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.text import compress_string
from django.utils.translation import get_language, get_language_from_request

from clubs.models import User, anything_in
from core.pages import View, unchanged
from core.turns import give_way
from core.work import work
from tournaments.common.copies import lock_for_key, version_of
from tournaments.common.views import Viewer
from tournaments.models import Event, League, Season

FRESH = 0.2  # seconds for which even a small event's pages are not made anew
_IN_A_HALL = 1.4  # seconds; making and sending them takes up to a second more
_REUSED = 5  # seconds; the frame around the standings can change while their version does not
_KEPT = 60  # seconds
_MOST_PAGES = 1000  # of one snapshot; anyone can ask for page 1,001
_CHOICES = ("ranking", "page", "show", "results", "find")
_PERSONAL = {settings.SESSION_COOKIE_NAME, CookieStorage.cookie_name}

Value = TypeVar("Value")


class Snapshot:
    """All that has been made for one version of an event, a season or a league. Use it under its lock."""

    def __init__(self, version: str) -> None:
        self.version, self.made = version, time.monotonic()
        self.checked_at = 0.0  # when a poll last asked the database for the version
        self.cost = 0.0  # seconds that all its pages took to make
        self.pages: dict[Hashable, bytes] = {}
        self.values: dict[Hashable, Any] = {}
        self.carried_over: dict[Hashable, Any] = {}  # from one snapshot to the next

    @property
    def fresh_for(self) -> float:
        """A machine that cannot keep up shows older standings, and keeps time for other work."""
        period = max(FRESH, min(15 * self.cost, _IN_A_HALL), 1.2 * self.cost)
        return self.checked_at + period - time.monotonic() if self.checked_at else 0


_snapshots: dict[UUID, Snapshot] = {}
_snapshots_lock = Lock()


class AnonymousRequest(HttpRequest):
    """The same request without the asker's name, session and cookies."""

    is_anonymous = True

    def __init__(self, request: HttpRequest, snapshot: Snapshot) -> None:
        super().__init__()
        self.method, self.path, self.META["QUERY_STRING"] = "GET", request.path, _choices(request)
        self.GET = QueryDict(self.META["QUERY_STRING"])
        self.user = User() if request.user.is_authenticated else AnonymousUser()
        self.snapshot = snapshot


def shared_page_cache(view: View) -> View:
    """Caches a page for all its readers, and passes the view the version of its event, season or league.

    The database is asked for that version on every request, unless a poll has asked a moment ago.
    """

    @work("crowd")
    @wraps(view)
    def page(
        request: HttpRequest, thing: Event | Season | League, viewer: Viewer, **route: Any
    ) -> HttpResponse:
        topics = (anything_in(thing.club_id),)
        # The desk's pages hold forms.
        if not _takes_gzip(request) or viewer["keeps_score"] or messages.get_messages(request):
            version = version_of(thing)
            return unchanged(request, version, *topics) or view(request, thing, viewer, version, **route)
        key = (
            request.path,
            _choices(request),
            get_language(),
            request.user.is_authenticated,
            viewer["is_member"],
        )
        with lock_for_key(str(thing.pk)):
            shot, is_current = _snapshot_of(thing, request.GET.get("seen"))
            if is_current:
                same = unchanged(request, shot.version, *topics)
            else:  # it may have changed already, and so no notification would come
                same = unchanged(request, shot.version, thing.pk, again_in=max(shot.fresh_for, 0))
            if same:
                return same
            if not (packed := shot.pages.get(key)):
                began = time.monotonic()
                made = view(AnonymousRequest(request, shot), thing, viewer, shot.version, **route)
                if made.status_code != 200:
                    return made
                packed = compress_string(made.content)
                if len(shot.pages) < _MOST_PAGES:
                    shot.pages[key] = packed
                    shot.cost += time.monotonic() - began
        return HttpResponse(packed, headers={"Content-Encoding": "gzip", "X-Version": shot.version})

    return page


def once_per_version(request: HttpRequest | None, key: Hashable, make: Callable[[], Value]) -> Value:
    """Caches what several pages of a `shared_page_cache` are made from, such as an event's standings."""
    values: dict[Hashable, Value] = request.snapshot.values if isinstance(request, AnonymousRequest) else {}
    if key not in values:
        values[key] = make()
        give_way()
    return values[key]


def kept_across_versions(
    request: HttpRequest, name: Hashable, stamp: object, make: Callable[[], Value]
) -> Value:
    """Caches a value that later versions can reuse, until its `stamp` changes or for a minute at most."""
    if not isinstance(request, AnonymousRequest):
        return make()
    kept, stamp = request.snapshot.carried_over, (stamp, time.monotonic() // _KEPT)
    if name not in kept or kept[name][0] != stamp:
        kept[name] = stamp, make()
    value: Value = kept[name][1]
    return value


def audience_of_stranger(request: HttpRequest) -> str | None:
    """Requests of the same audience get the same answer from a shared page. None if it may be personal."""
    is_stranger = _PERSONAL.isdisjoint(request.COOKIES) and _takes_gzip(request)
    return get_language_from_request(request) if is_stranger else None


def _snapshot_of(thing: Event | Season | League, seen: str | None) -> tuple[Snapshot, bool]:
    """The snapshot, and whether its version has just been read from the database."""
    shot, now = _snapshots.get(thing.pk), time.monotonic()
    if shot and shot.fresh_for > 0:
        return shot, False
    version = version_of(thing)
    if not (shot and shot.version == version and (seen == version or now - shot.made < _REUSED)):
        before, shot = shot, Snapshot(version)
        if before and before.version != version:
            shot.carried_over = before.carried_over
        with _snapshots_lock:
            for pk in [pk for pk, old in _snapshots.items() if now - max(old.made, old.checked_at) > _KEPT]:
                del _snapshots[pk]
            _snapshots[thing.pk] = shot
    if seen is not None:
        shot.checked_at = now
    return shot, True


def _takes_gzip(request: HttpRequest) -> bool:
    return "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "")


def _choices(request: HttpRequest) -> str:
    return urlencode({name: request.GET[name] for name in _CHOICES if name in request.GET})
