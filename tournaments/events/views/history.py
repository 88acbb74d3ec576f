"""The desk's history and its undo, correcting a table, and what a correction overturns."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs.access import SignedInRequest, fetch
from clubs.models import Role
from core.errors import Conflict
from core.pages import page_of, posted, refusal_as_message, way_back
from scoring.models import Sheet
from tournaments.common.views import desk_form, desk_page
from tournaments.events.forms.desk import ResolveForm
from tournaments.events.forms.lists import ListsForm
from tournaments.events.selectors.history import steps_of
from tournaments.events.services.corrections import correct_table
from tournaments.events.services.events import accept_stage
from tournaments.events.services.moves import seat_instead
from tournaments.events.services.series import accept_round
from tournaments.events.services.undo import undo
from tournaments.events.wording import describe_lists_gone, describe_step
from tournaments.models import Event, Table

WORK = "page"


@never_cache
def history(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(Event, pk, request.user, Role.SCOREKEEPER)
    return desk_page(request, event, "desk", "history", page=page_of(request, steps_of(event), 100))


@require_POST
def undo_step(request: SignedInRequest, pk: UUID, number: int) -> HttpResponse:
    event = fetch(Event, pk, request.user, Role.SCOREKEEPER)
    with refusal_as_message(request):
        step = undo(event, number, author=request.user)
        messages.success(request, " ".join([describe_step(step), *describe_lists_gone(step)]))
    return redirect(way_back(request, "desk", pk))


@never_cache
def table_lists(request: SignedInRequest, pk: UUID) -> HttpResponse:
    table = get_object_or_404(Table, sheet=fetch(Sheet, pk, request.user, Role.SCOREKEEPER))
    event, form = table.series.event, ListsForm(posted(request), table)

    def save() -> HttpResponse:
        typed = {name: value for name, value in form.details().items() if name in ("version", "not_replaced")}
        try:
            correct_table(table, form.plans, author=request.user, **typed)
        except Conflict:
            form.resend_with(version=Event.objects.get(pk=event.pk).version)
            raise
        messages.success(request, _("Table %(table)s is corrected.") % {"table": table.number})
        return redirect("desk", event.pk)

    return desk_form(request, event, "seating", "lists", form, save, table=table)


@require_POST
def resolve_overturned(request: SignedInRequest, pk: UUID) -> HttpResponse:
    """Swaps two players after a correction, or accepts a round or a stage as it is."""
    event, form = fetch(Event, pk, request.user, Role.SCOREKEEPER), ResolveForm(request.POST)
    typed = form.cleaned_data if form.is_valid() else {}
    with refusal_as_message(request):
        if link := event.next_stages.filter(stage=typed.get("stage")).first():
            accept_stage(link, author=request.user)
        elif series := event.series.filter(number=typed.get("series") or 0).first():
            if typed["seat"]:
                one, other = (
                    get_object_or_404(event.entries.all(), number=typed[name])
                    for name in ("seat", "instead_of")
                )
                seat_instead(series, one, other, author=request.user)
            else:
                accept_round(series, author=request.user)
    return redirect(way_back(request, "desk", pk))
