"""Who may press the buttons: nobody on a phone, behind a proxy or on another web site."""

from collections.abc import Callable
from functools import wraps
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.views.decorators.cache import never_cache

from core.network import is_at_this_computer
from core.pages import View
from desktop import computer
from desktop.computer import Computer


def computer_of(request: HttpRequest) -> Computer | None:
    """The computer, if the visitor sits at it and has not come by the address for phones."""
    is_local = (
        computer.current is not None
        and is_at_this_computer(request)
        and ip_address(request.META["REMOTE_ADDR"]).is_loopback
        and split_domain_port(request.get_host())[0] in settings.LOOPBACK_HOSTS
    )
    return computer.current if is_local else None


def owners_computer(request: HttpRequest) -> Computer | None:
    found = computer_of(request)
    return found if found and request.user.is_superuser else None


def _admitting(find: Callable[[HttpRequest], Computer | None]) -> Callable[[View], View]:
    def decorator(view: View) -> View:
        @never_cache
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
            found = find(request)
            if not found or request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
                raise Http404
            return view(request, found, **arguments)

        return guarded

    return decorator


at_this_computer = _admitting(computer_of)
owner_at_this_computer = _admitting(owners_computer)
