"""A full disk or a failing database is no fault of the request: it gets a 503 in words, and is sent again.

These are Django's error views and not a middleware, because sessions fail before and after any view.
"""

import errno
import logging
import sqlite3
import sys
from collections.abc import Iterator

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import Error, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.log import log_response
from django.utils.translation import gettext_lazy as _
from django.views import defaults
from kombu.exceptions import OperationalError as QueueUnavailable

from core.backends.sqlite3.damage import is_damage

RETRY = 5  # seconds
CAUSES = {
    "disk_full": _(
        "The server cannot save anything: its disk is full or failing. Please tell whoever runs it."
    ),
    "database_unavailable": _("The server's database is not answering just now."),
    "database_damaged": _(
        "The server's data is damaged or missing, so nothing can be saved. "
        "Please tell whoever runs it: a backup can be brought back there."
    ),
}
_NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
_SQLITE = {
    **dict.fromkeys((sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY), "disk_full"),
    **dict.fromkeys((sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN), "database_unavailable"),
}
_POSTGRES_DISK = ("53100", "58030")
_POSTGRES_DAMAGE = ("XX001", "XX002")
# No connection, a deadlock, no resources, a lock's timeout, a shutdown. A lost socket has no state at all.
_POSTGRES_AWAY = ("08", "40", "53", "55P03", "57")


def server_error(request: HttpRequest) -> HttpResponse:
    return _outage(request, sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django takes a session that cannot be saved for one that was deleted."""
    response = _outage(request, exception) or defaults.bad_request(request, exception)
    if isinstance(exception, DisallowedHost):  # in place of a traceback that names Django's setting
        advice = str(exception).replace("ALLOWED_HOSTS", "STAMMTISCH_HOSTS")
        log_response("%s", advice, response=response, level="error")
    return response


def too_large(request: HttpRequest) -> HttpResponse:
    """The server refuses such a request before any middleware has seen it."""
    with translation.override(translation.get_language_from_request(request)):
        message = _("That is too large. A request with its file may have at most %(most)s MB.")
        cause = message % {"most": settings.LARGEST_REQUEST // 2**20}
        if request.path.startswith("/api/"):
            answer = {"code": "too_large", "detail": f"body: {cause}", "fields": {"body": [cause]}}
            return JsonResponse(answer, status=413)
        return render(None, "413.html", {"cause": cause}, status=413)


class OutageLogFilter(logging.Filter):
    """During an outage every task fails alike, and their tracebacks would bury the cause."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if cause_of(error) or isinstance(error, QueueUnavailable):
            record.exc_info = record.exc_text = None
        return True


def cause_of(error: BaseException | None) -> str | None:
    """A key of CAUSES, or None for an error that sending again would not cure."""
    return next(filter(None, map(_cause, _chain(error))), None)


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """The earliest first: what follows it is mostly a rollback that failed too."""
    if error:
        yield from _chain(error.__context__)
        yield error


def _cause(error: BaseException) -> str | None:
    if isinstance(error, OSError) and error.errno in _NO_ROOM:
        return "disk_full"
    if not isinstance(error, Error):
        return None
    driver = error.__cause__
    state = getattr(driver, "sqlstate", None)
    if state in _POSTGRES_DAMAGE or (driver and is_damage(driver)):
        return "database_damaged"
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    if isinstance(driver, sqlite3.Error):
        return _SQLITE.get(getattr(driver, "sqlite_errorcode", 0) & 0xFF)
    if state in _POSTGRES_DISK:
        return "disk_full"
    return "database_unavailable" if state is None or state.startswith(_POSTGRES_AWAY) else None


def unavailable(request: HttpRequest, code: str) -> HttpResponse:
    response = _answer(code) if request.path.startswith("/api/") else _page(request, code)
    response["Retry-After"] = RETRY
    add_never_cache_headers(response)
    return response


def _outage(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if not (code := cause_of(error)):
        return None
    response = unavailable(request, code)
    # One line, and Django then leaves out its traceback. The path may hold a secret link.
    log_response("%s: %s", code, str(error).partition("\n")[0], response=response)
    return response


def _answer(code: str) -> HttpResponse:
    advice = _("All that was confirmed is safe. Send the same request again in a moment.")
    if code == "database_damaged":
        advice = _("Send the same request again later.")
    return JsonResponse({"code": code, "detail": f"{CAUSES[code]} {advice}", "fields": {}}, status=503)


def _page(request: HttpRequest, code: str) -> HttpResponse:
    """Rendered without the request, whose user is in the database."""
    reads = request.method in ("GET", "HEAD")
    context = {"cause": CAUSES[code], "typed": _typed(request), "is_safe": code != "database_damaged"}
    response = render(None, "503.html", context | {"reads": reads}, status=503)
    if reads:
        response["Refresh"] = RETRY
    return response


def _typed(request: HttpRequest) -> list[tuple[str, str]]:
    """What a button can send again. That is never a file or a password."""
    if request.content_type != "application/x-www-form-urlencoded":
        return []
    typed = [(name, value) for name, values in request.POST.lists() for value in values]
    return [] if any("password" in name for name, _value in typed) else typed
