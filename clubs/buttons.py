"""The view behind a lone button on one of a club's things."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from clubs.access import SignedInRequest, fetch
from clubs.models import Role
from core.forms import Form
from core.pages import View, refusal_as_message, way_back

WORK = "page"


def post_action(
    model: Any,
    action: Callable[..., object],
    *,
    then: str = "",
    then_with: str = "pk",
    need: Role = Role.SCOREKEEPER,
    with_author: bool = False,
    switch: str = "",
    form: type[Form] = Form,
) -> View:
    """Makes a POST view that calls `action` with the object, the rest of the route and the form's details.

    It redirects to `?next=`, to the URL named `then` with the object's field `then_with`, or to the object.
    `switch` names an argument of the action, which is true unless the button is called "off".
    """

    @require_POST
    def view(request: SignedInRequest, pk: UUID, **details: Any) -> HttpResponse:
        thing = fetch(model, pk, request.user, need)
        back = way_back(request, then, attrgetter(then_with)(thing)) if then else way_back(request, thing)
        if switch:
            details[switch] = "off" not in request.POST
        if with_author:
            details["author"] = request.user
        if (sent := form(request.GET.dict() | request.POST.dict())).is_valid():
            with refusal_as_message(request):
                action(thing, **details, **sent.details())
        return redirect(back)

    return view
