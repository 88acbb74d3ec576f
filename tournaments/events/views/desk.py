"""The director's desk, and seating a series."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs.access import SignedInRequest, fetch
from clubs.buttons import post_action
from clubs.models import Role, anything_in
from core.errors import Conflict, Refused
from core.pages import posted, refusal_as_message, unchanged
from scoring.models import Sheet
from tournaments.common.views import desk_form, desk_page
from tournaments.events.forms.desk import ByHandForm, SeatingForm
from tournaments.events.selectors.check_in import list_called
from tournaments.events.selectors.history import steps_of
from tournaments.events.selectors.overturned import overturned
from tournaments.events.selectors.series import check_all_count, hall_of, next_field
from tournaments.events.selectors.standings import live_version, standings_of
from tournaments.events.services import moves, series
from tournaments.models import Event, Series, Table

WORK = "page"
_LATEST = 4


@never_cache
def desk(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(Event, pk, request.user, Role.SCOREKEEPER)
    if same := unchanged(request, version := live_version([event]), anything_in(event.club_id)):
        return same
    standings = standings_of(event)
    shown = [
        each
        for each in standings.series
        if each.number in standings.open_series or each == standings.series[-1]
    ]
    context: dict[str, Any] = {
        "version": version,
        "standings": standings,
        "halls": [hall_of(each, standings) for each in reversed(shown)],
        "following": len(standings.series) + 1,
        "field": len(next_field(standings)),
        "has_ties": standings.is_complete and bool(standings.ties),
        "overturned": overturned(event, standings),
        "steps": steps_of(event)[:_LATEST],
    }
    return desk_page(request, event, "desk", "desk", **context)


def find_list(request: SignedInRequest, pk: UUID) -> HttpResponse:
    """Redirects from a table's number to the page for its totals."""
    event, back = fetch(Event, pk, request.user, Role.SCOREKEEPER), reverse("desk", args=[pk])
    typed = request.GET.get("table", "").strip().lower()
    if not (table := list_called(event, typed)):
        messages.error(request, _("There is no table %(table)s.") % {"table": typed[:20]})
        return redirect(back)
    return redirect(reverse("totals", args=[table.sheet_id], query={"next": back}))


@require_POST
def seat(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event, form = fetch(Event, pk, request.user, Role.SCOREKEEPER), SeatingForm(request.POST)
    if not form.is_valid():
        return redirect("desk", pk)
    if seated := event.series.filter(number=form.cleaned_data["number"]).first():  # a second tap, or desk
        return redirect(seated)
    try:
        if not (form.cleaned_data["force"] or event.advancing):
            check_all_count([event], "force")  # by lot too: a stray tap would seat the next series
        return redirect(series.seat_series(event, author=request.user, **form.cleaned_data))
    except Refused as refusal:
        if refusal.field == "force":
            return desk_page(
                request, event, "desk", "seat_anyway", form=form, question=refusal, status=refusal.status
            )
        messages.error(request, refusal.message)
        return redirect("desk", pk)


@never_cache
def by_hand(request: SignedInRequest, pk: UUID, number: int) -> HttpResponse:
    """Seats the next series, or rearranges one that is seated."""
    event = fetch(Event, pk, request.user, Role.SCOREKEEPER)
    standings = standings_of(event)
    seated = (
        None if number == len(standings.series) + 1 else get_object_or_404(event.series.all(), number=number)
    )
    hall = seated and hall_of(seated, standings)
    form = ByHandForm(
        posted(request), event, {each.table.number: each.numbers for each in hall.current} if hall else {}
    )

    def save() -> HttpResponse:
        typed = {"tables": form.cleaned_data["tables"], "author": request.user, "force": form.insists}
        if not seated:
            return redirect(series.seat_series(event, seating=Series.Seating.HAND, number=number, **typed))
        try:
            moves.rearrange(seated, version=form.cleaned_data["version"], **typed)
        except Conflict:
            form.resend_with(version=Event.objects.get(pk=pk).version)  # the list beside it is now current
            raise
        return redirect(seated)

    players = standings.playing if hall else next_field(standings)
    listed = [(each, hall and hall.table_of.get(each.number)) for each in players]
    return desk_form(request, event, "seating", "by_hand", form, save, number=number, players=listed)


@require_POST
def drop_list(request: SignedInRequest, pk: UUID) -> HttpResponse:
    table = get_object_or_404(Table, sheet=fetch(Sheet, pk, request.user, Role.SCOREKEEPER))
    with refusal_as_message(request):
        moves.drop_list(table, author=request.user)
    return redirect("desk", table.series.event_id)


start_clock = post_action(Series, partial(series.set_clock, running=True), then="desk", then_with="event_id")
reset_clock = post_action(Series, partial(series.set_clock, running=False), then="desk", then_with="event_id")
withdraw_series = post_action(
    Series, series.withdraw_series, then="desk", then_with="event_id", with_author=True
)
