"""Setting an event up, and ending it."""

from dataclasses import asdict
from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs.access import SignedInRequest, abilities, fetch
from clubs.buttons import post_action
from clubs.models import Club, Role
from core.errors import Conflict
from core.links import with_qr_code
from core.pages import form_page, page_of, posted, refusal_as_message, save_and_redirect, way_back
from scoring.games import CARD_GAMES, describe_rules, rules_of
from tournaments.common.views import desk_form, desk_page
from tournaments.events.forms.events import NewEventForm, NextStageForm, SettingsForm
from tournaments.events.selectors.stages import best_of_event, best_of_season
from tournaments.events.services import events
from tournaments.models import Event, Season
from tournaments.seasons.forms.season_choice import season_hint_response
from tournaments.seasons.wording import stops_fitting

WORK = "page"
_EARLIER_OFFERED = 3


def event_list(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user)
    page = page_of(request, club.events.filter(division=None), 50)
    return render(
        request, "tournaments/event/index.html", {"club": club, "page": page, **abilities(pk, request.user)}
    )


def new_event(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user, Role.SCOREKEEPER)
    earlier = club.events.filter(division=None).order_by("-created")
    latest = {event.name: event for event in reversed(earlier[:50])}  # of each name
    likes = sorted(latest.values(), key=lambda event: event.created, reverse=True)[:_EARLIER_OFFERED]
    if "like" in request.GET:
        likes = [fetch(earlier, request.GET["like"], request.user)]
    if answer := season_hint_response(request, lambda typed: NewEventForm(typed, club, likes).counts()):
        return answer
    form = NewEventForm(posted(request), club, likes)
    return form_page(
        request, "tournaments/event/new.html", form, partial(_create, request, club, form), club=club
    )


def next_stage(request: SignedInRequest, pk: UUID, model: type[Event] | type[Season]) -> HttpResponse:
    stage: Any = fetch(model, pk, request.user, Role.SCOREKEEPER)
    if answer := season_hint_response(request, lambda typed: NextStageForm(typed, stage).counts()):
        return answer
    form = NextStageForm(posted(request), stage)

    def save() -> HttpResponse:
        best, ranking = form.cleaned_data["best"], form.cleaned_data.get("ranking")
        qualified = best_of_event(stage, best, ranking) if model is Event else best_of_season(stage, best)
        return _create(request, stage.club, form, qualifiers=None, **qualified._asdict())

    return form_page(request, "tournaments/event/new.html", form, save, club=stage.club, stage=stage)


@never_cache
def more(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(Event, pk, request.user, Role.SCOREKEEPER)
    context: dict[str, Any] = {
        "rules": describe_rules(rules_of(event)),
        "link": event.public and with_qr_code(request, event.get_absolute_url()),
        "sign_up_link": event.sign_up_code
        and with_qr_code(request, reverse("sign_up", args=[event.sign_up_code])),
        "series": list(event.series.all()),
    }
    return desk_page(request, event, "more", "more", **context)


def settings(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(Event, pk, request.user, Role.SCOREKEEPER)
    form = SettingsForm(posted(request), event)
    save = save_and_redirect(form, partial(_change, request, event), "event_more", pk)
    return desk_form(request, event, "more", "settings", form, save)


def rules(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(Event, pk, request.user, Role.SCOREKEEPER)
    form_class = CARD_GAMES[event.game].rules_form
    form = form_class(posted(request), initial=form_class.filled_with(event.rules))

    def save() -> HttpResponse:
        _change(request, event, rules=asdict(form.rules()))
        return redirect("event_more", pk)

    return desk_form(request, event, "more", "rules", form, save)


@require_POST
def finish(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(Event, pk, request.user, Role.SCOREKEEPER)
    with refusal_as_message(request):
        try:
            events.finish_event(event, force="force" in request.POST)
        except Conflict as refusal:
            if refusal.field != "force":
                raise
            return desk_page(
                request, event, "desk", "finish_anyway", question=refusal.message, status=refusal.status
            )
        if event.series.exists():
            return redirect(way_back(request, "event_report", pk))
    return redirect(way_back(request, "desk", pk))


def _create(request: SignedInRequest, club: Club, form: NewEventForm, **details: Any) -> HttpResponse:
    create = partial(events.create_event, club, author=request.user, **form.details() | details)
    return redirect("check_in", form.create_once(request, Event, create).pk)


def _change(request: SignedInRequest, event: Event, **changes: Any) -> None:
    """Saves the changes. If the event would then no longer fit its season, it asks first."""
    answer = request.POST.get("counts")
    if answer == "no":
        changes["season"] = None
    elif answer != "yes" and (differences := stops_fitting(event, changes)):
        raise Conflict("does_not_fit", "counts", differences)
    events.change_event(event, author=request.user, **changes)


publish = post_action(
    Event, events.change_event, then="event_more", need=Role.OWNER, with_author=True, switch="public"
)
sign_up_link = post_action(Event, events.set_sign_up, then="event_more", switch="is_open")
reopen = post_action(Event, events.reopen_event, then="desk")
delete = post_action(Event, events.delete_event, then="club", then_with="club_id")
