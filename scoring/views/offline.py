"""What a phone stores in order to open without a connection. None of it is private."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from pathlib import Path
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from core.pages import View, open_to_anyone
from scoring.access import sheet_access
from scoring.models import Sheet
from scoring.offline import release

WORK = "page"
_MOST_COPIES = 10
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


@login_not_required
@require_safe
def shell(request: HttpRequest) -> HttpResponse:
    return _shell(request, fresh_for=timedelta(days=7))


@open_to_anyone
@require_safe
def revoked_copies(request: HttpRequest) -> JsonResponse:
    """Says which stored sheets a phone must drop. Their addresses come in a header, to stay out of logs."""
    paths = request.headers.get("X-Doors", "").split()[:_MOST_COPIES]
    return JsonResponse({"closed": [path for path in paths if not _may_open(path, request.user)]})


def _may_open(path: str, user: object) -> bool:
    kind, _slash, name = path.strip("/").partition("/")
    if kind == "table":
        return name.isalnum() and Sheet.objects.filter(table_code=name).exists()
    pk, _hash, code = name.partition("#")
    try:
        sheet_access(pk, user, code if code.isalnum() else None).require_author()
    except (Http404, PermissionDenied):
        return False
    return True


def serves_offline_shell(*, fresh_for: timedelta) -> Callable[[View], View]:
    """Lets a page put the shell into the browser's cache under this view's address.

    Plain HTTP has no service worker. But "back" and a restored tab take what the cache has, however
    stale, and any other visit takes it while it is fresh.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def page(request: HttpRequest, **route: Any) -> HttpResponse:
            is_wanted = request.method == "GET" and "X-Shell" in request.headers
            return _shell(request, fresh_for) if is_wanted else view(request, **route)

        return page

    return decorate


def _shell(request: HttpRequest, fresh_for: timedelta) -> HttpResponse:
    """Renders the shell without the request, so that it cannot hold anything of the user's."""
    request.session.accessed = False  # or it would vary by cookie, and be lost with the next one
    context = {"files": release.shell_files()}
    caching = {"Cache-Control": f"private, max-age={fresh_for.total_seconds():.0f}"}
    return HttpResponse(render_to_string("scoring/offline/shell.html", context), headers=caching)


@login_not_required
@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker covers only the addresses below its own."""
    script = (Path(__file__).parents[1] / "static/scoring/service_worker.js").read_bytes()
    return HttpResponse(script, content_type="text/javascript", headers={"Cache-Control": "no-cache"})


@login_not_required
@require_safe
def kept_file(request: HttpRequest, pk: str) -> HttpResponse:
    stamp, _slash, name = pk.partition("/")
    fingerprint, _dash, language = stamp.partition("-")
    if not release.has(name, language):
        raise Http404
    # During an update, a page of one release may reach a server of the other.
    caching = "public, max-age=31536000, immutable" if fingerprint == release.fingerprint() else "no-store"
    kind = _TYPES[name.rpartition(".")[2]]
    return HttpResponse(
        release.content(name, language), content_type=kind, headers={"Cache-Control": caching}
    )
