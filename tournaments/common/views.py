"""Decorators and helpers that the pages of events, seasons and leagues share."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from clubs.access import SignedInRequest, abilities, fetch
from clubs.models import Role
from core.forms import Form
from core.pages import form_page, refusal_as_message, way_back
from tournaments.models import Event

WORK = "page"
View = Callable[..., HttpResponse]
Viewer = dict[str, bool]


def open_if_public(model: Any) -> Callable[[View], View]:
    """Admits members, and anyone if the object is published. The view gets it and the viewer."""

    def decorate(view: View) -> View:
        @login_not_required
        @never_cache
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


def post_action(
    model: Any,
    action: Callable[..., object],
    then: Callable[[Any], str],
    *,
    need: Role = Role.SCOREKEEPER,
    with_author: bool = False,
    switch: str = "",
) -> View:
    """Makes a POST view that calls `action` on the object and redirects to `?next=` or `then`.

    `switch` names an argument of the action, which is true unless the button is called "off".
    """

    @require_POST
    def view(request: SignedInRequest, pk: UUID) -> HttpResponse:
        thing = fetch(model, pk, request.user, need)
        back = way_back(request, then(thing))
        details = {switch: "off" not in request.POST} if switch else {}
        with refusal_as_message(request):
            action(thing, **details, **{"author": request.user} if with_author else {})
        return redirect(back)

    return view


def desk_page(
    request: SignedInRequest, event: Event, tab: str, name: str, *, status: int = 200, **context: Any
) -> HttpResponse:
    """Renders the template of that name under the event's tabs."""
    context |= _tabs(request, event, tab)
    return render(request, f"tournaments/event/{name}.html", context, status=status)


def desk_form(
    request: SignedInRequest, event: Event, tab: str, name: str, form: Form, save: View, **context: Any
) -> HttpResponse:
    context |= _tabs(request, event, tab)
    return form_page(request, f"tournaments/event/{name}.html", form, save, **context)


def _tabs(request: SignedInRequest, event: Event, tab: str) -> dict[str, Any]:
    return {"event": event, "club": event.club, "tab": tab, **abilities(event.club_id, request.user)}
