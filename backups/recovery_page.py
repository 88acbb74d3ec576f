"""All that the server shows while the database is damaged or lost. Nobody can sign in, so only a person at
this computer may choose the way on."""

from pathlib import Path
from typing import Any

from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIHandler
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_protect

from backups import recovery
from backups.automatic import backups_folder
from backups.errors import BackupError
from backups.recovery import Trouble, set_up_lock
from core.network import is_at_this_computer
from core.outages import unavailable

_MIDDLEWARE = (  # those that need no database
    "django.middleware.security.SecurityMiddleware",
    "core.csp.csp_middleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.locale.LocaleMiddleware",
)


class RecoveryApplication(WSGIHandler):
    def __init__(self, trouble: Trouble) -> None:
        self.trouble = trouble
        super().__init__()

    def load_middleware(self, is_async: bool = False) -> None:
        chain: Any = convert_exception_to_response(self.page)
        for name in reversed(_MIDDLEWARE):
            chain = convert_exception_to_response(import_string(name)(chain))
        self._middleware_chain = chain

    def page(self, request: HttpRequest) -> HttpResponse:
        # Programs, polls and the site's own forms get a 503, on which they keep what they were sending.
        is_opened = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if (is_opened or "way_on" in request.GET) and is_at_this_computer(request):
            with set_up_lock():
                response = _choose(request, self.trouble)
        else:
            response = unavailable(request, "database_damaged")
        response._has_been_logged = True  # type: ignore[attr-defined]  # the start has said it once
        return response


@never_cache
@csrf_protect
def _choose(request: HttpRequest, trouble: Trouble) -> HttpResponse:
    """Its pages are rendered without the request, whose user is in the database."""
    if not (recovery.is_damaged() if trouble is Trouble.DAMAGED else trouble.lasts):
        return render(None, "backups/recovered.html")  # a second tap
    refusal = None
    if request.method == "POST":
        try:
            return render(None, "backups/recovered.html", _go_on(request.POST))
        except (OSError, DatabaseError, BackupError) as error:
            refusal = _("Nothing was restored. %(cause)s") % {"cause": error}
    context = {
        "is_damaged": trouble is Trouble.DAMAGED,
        "offers": recovery.offers(),
        "folder": backups_folder(),
        "refusal": refusal,
        "csrf_token": get_token(request),
    }
    # For any higher status, the service worker would show the offline page instead.
    return render(None, "backups/recovery.html", context, status=500)


def _go_on(choice: QueryDict) -> dict[str, Any]:
    if "afresh" in choice:
        recovery.start_afresh()
        return {"first_account": True}
    restored, kept = recovery.recover(backups_folder() / Path(choice.get("backup", "")).name)
    return {"restored": restored, "kept": kept}
