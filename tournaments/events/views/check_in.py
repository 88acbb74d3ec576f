"""Signing up, and checking in."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs.access import SignedInRequest, fetch
from clubs.buttons import post_action
from clubs.models import Role
from core.errors import Conflict, Refused
from core.idempotency import create_once
from core.pages import form_page, open_to_anyone, posted, unchanged
from tournaments.common.views import desk_form
from tournaments.events.forms.desk import CheckInForm, SignUpForm
from tournaments.events.selectors.check_in import entries_like, expected_players, known_names
from tournaments.events.selectors.series import hall_of
from tournaments.events.selectors.standings import standings_of
from tournaments.events.services import entries
from tournaments.limits import SIGN_UPS
from tournaments.models import Entry, Event, SignUp

WORK = "page"
_LISTED = 200
_ANNOUNCED = 3


@never_cache
def check_in(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(Event, pk, request.user, Role.SCOREKEEPER)
    if same := unchanged(request, event.version, event.pk, event.club_id):
        return same
    form = CheckInForm(posted(request), event, paid="paid" in request.GET)

    @transaction.atomic
    def save() -> HttpResponse:
        if notes := _check_in_typed(request, event, form):
            messages.success(request, " ".join(notes[:_ANNOUNCED]))
        return redirect(reverse("check_in", args=[pk]) + ("?paid" if form.cleaned_data["paid"] else ""))

    found, latest = entries_like(event, request.GET.get("find", "")), event.series.last()
    context: dict[str, Any] = {
        "members": expected_players(event),
        "ticked": request.POST.getlist("players"),
        "known": known_names(event.club),
        "sign_ups": event.sign_ups.all(),
        "entries": found.prefetch_related("payments")[:_LISTED],
        "count": event.entries.filter(status=Entry.Status.PLAYING).count(),
        "hall": latest and hall_of(latest, standings_of(event)),
    }
    return desk_form(request, event, "check_in", "check_in", form, save, **context)


def _check_in_typed(request: SignedInRequest, event: Event, form: CheckInForm) -> list[str]:
    typed = form.cleaned_data
    details: dict[str, Any] = {
        "author": request.user,
        "paid": typed["paid"],
        "rankings": list(typed["rankings"]),
    }
    notes: list[str] = []
    if ticked := list(typed["players"]):

        def check_in_ticked() -> Event:
            entries.check_in(event, ticked, **details)
            return event

        # Sent again hours later, a tick must not bring back somebody who has left.
        create_once(
            Event, request.user, typed["key"], [event.pk, [each.pk for each in ticked]], check_in_ticked
        )
        notes += map(_start_number_text, event.entries.filter(player__in=ticked).select_related("player"))

    listed = event.sign_ups.filter(pk=typed["sign_up"]).first()
    if name := (listed.name if listed else typed["name"]):
        details |= {"home_club": typed["home_club"], "another": typed["another"], "listed": listed}
        by_name = partial(_by_name, event, typed["pick"] or name, **details)
        try:
            entry, _is_new = create_once(Entry, request.user, typed["key"], [event.pk, name], by_name)
        except Refused:
            form.resend_with(name=name)
            raise
        notes.append(_start_number_text(entry))
    if not (notes or typed["sign_up"]):
        raise Refused("invalid", "name", _("Type a name, or tap who has come."))
    return notes


def _by_name(event: Event, name: str, **details: Any) -> Entry:
    entry, is_new = entries.check_in_by_name(event, name, **details)
    if not is_new:
        message = _("%(name)s is already here, with start number %(number)s.")
        raise Conflict("checked_in", "name", message % {"name": entry, "number": entry.number})
    return entry


def _start_number_text(entry: Entry) -> str:
    return _("%(name)s has start number %(number)s.") % {"name": entry, "number": entry.number}


@open_to_anyone
def sign_up(request: HttpRequest, code: str) -> HttpResponse:
    event, form = get_object_or_404(Event, sign_up_code=code), SignUpForm(posted(request))

    def save() -> HttpResponse:
        SIGN_UPS.count_guest(request)
        listed = entries.sign_up(event, **form.cleaned_data)
        messages.success(
            request,
            _("%(name)s is on the list. Please check in at the desk when you arrive.") % {"name": listed},
        )
        return redirect(request.path)

    return form_page(request, "tournaments/event/sign_up.html", form, save, event=event)


strike_sign_up = post_action(SignUp, entries.strike_sign_up, then="check_in", then_with="event_id")
