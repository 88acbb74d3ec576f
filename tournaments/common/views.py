"""Decorators and helpers that the pages of events, seasons and leagues share."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from clubs.access import SignedInRequest, abilities
from core.forms import Form
from core.pages import View, form_page, open_to_anyone
from tournaments.models import Event

Viewer = dict[str, bool]


def open_if_public(model: Any) -> Callable[[View], View]:
    """Admits members, and anyone if the object is published. The view gets it and the viewer."""

    def decorate(view: View) -> View:
        @open_to_anyone
        @require_GET
        @wraps(view)
        def page(request: HttpRequest, pk: UUID, **route: Any) -> HttpResponse:
            thing = model.objects.select_related("club").filter(pk=pk).first()
            viewer = abilities(thing.club_id, request.user) if thing else {}
            if thing and (thing.public or viewer["is_member"]):
                return view(request, thing, viewer, **route)
            if request.user.is_authenticated:
                raise Http404
            return redirect_to_login(request.get_full_path())

        return page

    return decorate


def desk_page(
    request: SignedInRequest, event: Event, tab: str, name: str, *, status: int = 200, **context: Any
) -> HttpResponse:
    """Renders the template of that name under the event's tabs."""
    context |= event_tabs(request, event, tab)
    return render(request, f"tournaments/event/{name}.html", context, status=status)


def desk_form(
    request: SignedInRequest, event: Event, tab: str, name: str, form: Form, save: View, **context: Any
) -> HttpResponse:
    context |= event_tabs(request, event, tab)
    return form_page(request, f"tournaments/event/{name}.html", form, save, **context)


def event_tabs(request: SignedInRequest, event: Event, tab: str = "") -> dict[str, Any]:
    return {"event": event, "club": event.club, "tab": tab, **abilities(event.club_id, request.user)}
