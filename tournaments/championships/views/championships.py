"""The officer's pages."""

import json
from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from clubs.access import SignedInRequest, abilities, fetch
from clubs.models import Club, Role
from core.errors import Refused
from core.pages import form_page, named_file, posted, save_and_redirect
from core.work import work
from tournaments.championships import forms, services
from tournaments.championships.qualifiers import as_document, clubs_kept_by, qualifiers_of, read_file
from tournaments.championships.selectors import championships, entry_lists
from tournaments.championships.services import take_qualifiers
from tournaments.championships.wording import who_may_play
from tournaments.events.selectors.standings import standings_of
from tournaments.models import Event, Season

WORK = "page"


def new_championship(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user, Role.OWNER)
    form = forms.ChampionshipForm(posted(request), club)

    def save() -> HttpResponse:
        create = partial(services.create_championship, club, author=request.user, **form.details())
        return redirect("championship", form.create_once(request, Event, create).pk)

    return form_page(request, "tournaments/championship/new.html", form, save, club=club)


@never_cache
@require_GET
def championship(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(championships(), pk, request.user)
    lists, standings = entry_lists(event), standings_of(event)
    context: dict[str, Any] = {
        **{"event": event, "club": event.club, **abilities(event.club_id, request.user)},
        "lists": sorted(lists, key=lambda each: each.allotment.places is None),
        "placed": sum(len(each.placed) for each in lists),
        "free": sum(each.free for each in lists),
        "who_may_play": who_may_play(event),
        "has_begun": bool(standings.series),
        "is_over": standings.is_complete,
    }
    if standings.is_complete and event.qualifiers:
        try:
            context["qualifiers"] = qualifiers_of(event, event.qualifiers, 0).players
        except Refused as refusal:
            context["problem"] = refusal.message
    return render(request, "tournaments/championship/championship.html", context)


def places(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event, shares = fetch(championships(), pk, request.user, Role.OWNER), "share" in request.POST
    share = forms.ShareForm(request.POST if shares else None, event)
    adjust = forms.AdjustForm(None if shares else posted(request), event)

    def save() -> HttpResponse:
        services.change_championship(event, **share.cleaned_data if shares else adjust.details())
        return redirect("championship", pk)

    context = {"event": event, "share": share, "adjust": adjust}
    return form_page(
        request, "tournaments/championship/places.html", share if shares else adjust, save, **context
    )


@work("slow")
def take_in(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event, uploads = fetch(championships(), pk, request.user, Role.OWNER), "upload" in request.POST
    file = forms.FileForm(request.POST, request.FILES) if uploads else forms.FileForm()
    table = forms.QualifyingTableForm(
        None if uploads else posted(request), event, clubs_kept_by(request.user)
    )

    def save() -> HttpResponse:
        if uploads:
            qualifiers = read_file(file.cleaned_data["file"])
        else:
            qualifiers = qualifiers_of(table.chosen, table.cleaned_data["best"])
        return redirect(take_qualifiers(event, qualifiers)[0])

    context = {"event": event, "file": file, "table": table}
    return form_page(
        request, "tournaments/championship/take_in.html", file if uploads else table, save, **context
    )


@never_cache
@require_GET
def send(request: SignedInRequest, pk: UUID, model: type[Event] | type[Season]) -> HttpResponse:
    table: Any = fetch(model, pk, request.user, Role.SCOREKEEPER)
    form = forms.SendForm(request.GET if "best" in request.GET else None, table)

    def download() -> HttpResponse:
        qualifiers = qualifiers_of(form.source, form.cleaned_data["best"], form.cleaned_data["reserves"])
        text = json.dumps(as_document(qualifiers), ensure_ascii=False, indent=1)
        name = f"{_('Qualifiers')} {qualifiers.name}"
        return named_file(text.encode(), name, "json", "application/json", save=True)

    return form_page(request, "tournaments/championship/send.html", form, download, table=table)


def ranking(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user, Role.OWNER)
    rankings = club.seasons.filter(finished=False, ranked_years__isnull=False)
    latest = championships().filter(club=club).first()
    initial: dict[str, Any] = {"name": _("Federation ranking"), "game": latest and latest.game}
    season = (
        fetch(rankings, request.GET["season"], request.user) if "season" in request.GET else rankings.first()
    )
    if season:
        initial = {"name": season.name, "game": season.game, "years": season.ranked_years}
    form = forms.RankingForm(posted(request), initial=initial)
    save = save_and_redirect(form, partial(services.keep_ranking, club))
    return form_page(request, "tournaments/championship/ranking.html", form, save, club=club)
