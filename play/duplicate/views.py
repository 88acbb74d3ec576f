"""A round's page, its deals, and the organiser's forms."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from clubs.access import SignedInRequest, abilities, fetch, own_player
from clubs.models import Club, Player, Role
from core.errors import Refused
from core.pages import form_page, posted, refusal_as_message, save_and_redirect, unchanged
from core.secrets import digest
from engine.skat.synchro import FINE
from play import visitors
from play.duplicate import comparison, rounds, seating, selectors
from play.duplicate.forms import PlayerForm, RoundForm
from play.match import CLOCK
from play.models import DuplicateEntry, DuplicateRound
from play.services import profiles
from tournaments.seasons.selectors.seasons import season_of

WORK = "page"
_STEPS: dict[str, Callable[[DuplicateRound], None]] = {
    "start": seating.start,
    "take_back": seating.take_start_back,
    "end": rounds.end_early,
    "end_now": lambda round: rounds.end_early(round, at_once=True),
    "keep_open": rounds.keep_open,
}


def _fetch(request: SignedInRequest, pk: UUID, need: Role = Role.MEMBER) -> DuplicateRound:
    rounds.finish_if_due(round := fetch(DuplicateRound, pk, request.user, need))
    return round


def new(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user, Role.SCOREKEEPER)
    form = RoundForm(posted(request), club)
    save = save_and_redirect(form, partial(rounds.set_round, club))
    return form_page(request, "play/duplicate/form.html", form, save, club=club)


def edit(request: SignedInRequest, pk: UUID) -> HttpResponse:
    round = _fetch(request, pk, Role.SCOREKEEPER)
    form = RoundForm(posted(request), round.club, round)
    save = save_and_redirect(form, partial(rounds.change_round, round, author=request.user), round)
    context = {"round": round, "entries": selectors.entries_of(round)}
    return form_page(request, "play/duplicate/form.html", form, save, **context)


@never_cache
@require_GET
def page(request: SignedInRequest, pk: UUID) -> HttpResponse:
    round = _fetch(request, pk)
    entries = list(selectors.entries_of(round))
    shown = [(each.pk, str(each), each.table_id, getattr(each, "played", 0)) for each in entries]
    stored = [getattr(round, field.attname) for field in round._meta.concrete_fields if field.name != "seed"]
    version = digest([stored, shown])[:16]
    left = None if round.finished else (selectors.ends_at(round) - timezone.now()).total_seconds()
    if response := unchanged(request, version, round.pk, round.club_id, again_in=left):
        return response
    booked = next((each.sheet for each in entries if each.sheet_id), None)
    season = booked and season_of(booked) if round.finished else round.season
    context: dict[str, Any] = {
        "round": round,
        "club": round.club,
        "version": version,
        "entries": entries,
        "own": next((each for each in entries if each.user_id == request.user.pk), None),
        "is_dealt": round.together and any(each.table for each in entries),
        "has_results": any(getattr(each, "played", 0) for each in entries),
        "ends_at": selectors.ends_at(round),
        "season": season,
        "hands": season and (booked.length if booked else selectors.series_hands(season)),
        "minutes": CLOCK.seconds // 60,
        "fine": FINE,
        **abilities(round.club_id, request.user),
    }
    return render(request, "play/duplicate/round.html", context | _results(request, round))


def _results(request: SignedInRequest, round: DuplicateRound) -> dict[str, Any]:
    if not round.finished:
        return {}
    standings, deals = selectors.results(round)
    own = next((row.scores for row in standings if row.entry.user_id == request.user.pk), [])
    totals = dict(round.entries.values_list("pk", "sheet__seats__total"))
    return {
        "standings": [(row, comparison.score_text(row.score), totals[row.entry.pk]) for row in standings],
        "deals": [(at, comparison.score_text(own[at - 1]) if at <= len(own) else "") for at in deals],
    }


@never_cache
@require_GET
def deal(request: SignedInRequest, pk: UUID, number: int) -> HttpResponse:
    round = _fetch(request, pk)
    with refusal_as_message(request):
        context = comparison.deal_context(round, number, request.user)
        context |= {"round": round, "profile": visitors.find_profile(request), "fine": FINE}
        return render(request, "play/duplicate/deal.html", context)
    return redirect(round)


@never_cache
def enter(request: SignedInRequest, pk: UUID) -> HttpResponse:
    """Enters the round, and goes on to the table if there is one. It asks who somebody is only if need be."""
    round, user = _fetch(request, pk), request.user

    def go(player: Player | None = None) -> HttpResponse:
        entry = seating.enter(round, user, player=player)[0]
        if round.together and not entry.table_id:
            return redirect(round)
        return redirect(seating.sit_down(round, user, pace=profiles.profile_of(user).pace)[0].table)

    is_known = own_player(round.club_id, user) or round.entries.filter(user=user).exists()
    if is_known or round.finished:
        if request.method == "POST":
            with refusal_as_message(request):
                return go()
        return redirect(round)
    typed = posted(request) if "player" in request.POST else None
    form = PlayerForm(typed, selectors.free_players(round), selectors.likely_player(round, user), user)
    return form_page(request, "play/duplicate/player.html", form, lambda: go(**form.details()), round=round)


@require_POST
def withdraw(request: SignedInRequest, pk: UUID) -> HttpResponse:
    round = _fetch(request, pk)
    with refusal_as_message(request):
        for entry in round.entries.filter(user=request.user):
            seating.withdraw(entry)
    return redirect(round)


@require_POST
def step(request: SignedInRequest, pk: UUID) -> HttpResponse:
    round, name = _fetch(request, pk, Role.SCOREKEEPER), request.POST.get("step", "")
    with refusal_as_message(request):
        if name not in _STEPS:
            raise Refused("invalid", "step", _("That did not work"))
        _STEPS[name](round)
    return redirect(round)


@require_POST
def delete(request: SignedInRequest, pk: UUID) -> HttpResponse:
    round = _fetch(request, pk, Role.SCOREKEEPER)
    with refusal_as_message(request, success=_("The round is deleted.")):
        rounds.delete_round(round)
        return redirect("play_club", round.club_id)
    return redirect(round)


def entry(request: SignedInRequest, pk: UUID) -> HttpResponse:
    entry = fetch(DuplicateEntry, pk, request.user, Role.SCOREKEEPER)
    round = entry.round
    if "remove" in request.POST:
        with refusal_as_message(request):
            seating.withdraw(entry)
        return redirect(round)
    form = PlayerForm(posted(request), round.club.players.all(), entry.player)
    save = save_and_redirect(form, partial(rounds.correct_player, entry, author=request.user), round)
    return form_page(request, "play/duplicate/player.html", form, save, round=round, entry=entry)
