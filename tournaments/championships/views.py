"""The officer's pages, and those on which a club names its players."""

import json
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from clubs.access import SignedInRequest, abilities, fetch
from clubs.buttons import post_action
from clubs.models import Club, Role
from core.errors import Refused
from core.pages import form_page, named_file, posted, refusal_as_message, save_and_redirect
from core.work import work
from tournaments.championships import forms, services
from tournaments.championships.access import admitted_allotment, admitted_nominee
from tournaments.championships.qualifiers import as_document, clubs_kept_by, qualifiers_of, read_file
from tournaments.championships.selectors import championships, entry_list, entry_lists
from tournaments.championships.wording import describe_called, who_may_play
from tournaments.common.views import event_tabs
from tournaments.events.selectors.standings import standings_of
from tournaments.federation.access import Visitor, with_visitor
from tournaments.federation.forms import MemberPlayerForm
from tournaments.federation.views import link_context
from tournaments.models import Allotment, Event, Season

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
        **event_tabs(request, event),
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
        return redirect(services.take_qualifiers(event, qualifiers)[0])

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


@with_visitor
def allotment(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    own = admitted_allotment(visitor, pk, Role.SCOREKEEPER if request.method == "POST" else Role.MEMBER)
    event, member_club, picks = own.event, own.member_club, "player" in request.POST
    pick = forms.CandidateForm(request.POST if picks else None, own)
    new = MemberPlayerForm(None if picks else posted(request))

    def save() -> HttpResponse:
        if picks:
            services.name_player(own, pick.players[pick.cleaned_data["player"]])
        elif not services.name_player(own, **new.cleaned_data):
            messages.info(request, _("%(name)s is already on the list.") % new.cleaned_data)
        return redirect(own.get_absolute_url() + ("#pick" if picks and len(pick.players) > 1 else ""))

    viewer, is_closed = abilities(own.club_id, request.user), event.finished or event.series.exists()
    link = member_club.links.filter(event=event).first() if member_club and viewer["is_owner"] else None
    context = viewer | {
        **{"allotment": own, "event": event, "list": entry_list(own), "pick": pick, "new": new},
        "who_may_play": who_may_play(event),
        "is_closed": is_closed,
        "may_write": not is_closed and (viewer["keeps_score"] or visitor.acting_for_club(member_club, event)),
        "has_club_page": member_club and visitor.acting_for_club(member_club),
        "link": link_context(request, link),
    }
    return form_page(
        request, "tournaments/championship/allotment.html", pick if picks else new, save, **context
    )


@work("slow")
@with_visitor
def from_table(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    own, uploads = admitted_allotment(visitor, pk), "upload" in request.POST
    local = own.member_club.local_club if own.member_club and visitor.owns(own.member_club) else None
    file = forms.FileForm(request.POST, request.FILES) if uploads else forms.FileForm()
    table = forms.TableForm(None if uploads else posted(request), own.event, [local] if local else [])

    def save() -> HttpResponse:
        if uploads:
            added = services.name_from_file(own, read_file(file.cleaned_data["file"]))
        else:
            added = services.name_from_table(own, table.chosen)
        if not added:
            messages.info(request, _("All of them were already on the list."))
        return redirect(own)

    context = {"allotment": own, "event": own.event, "file": file, "table": table}
    return form_page(
        request, "tournaments/championship/take_in.html", file if uploads else table, save, **context
    )


@with_visitor
def nominee(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    own = admitted_nominee(visitor, pk)
    form = MemberPlayerForm(posted(request), initial=vars(own.player))
    save = save_and_redirect(form, partial(services.change_nominee, own), own.allotment)
    return form_page(request, "tournaments/championship/nominee.html", form, save, nominee=own)


@with_visitor
@require_POST
def step(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    """Moves, withdraws, brings back or removes a nominee, by the button that was tapped."""
    own, move = admitted_nominee(visitor, pk), forms.MoveForm(request.POST)
    with refusal_as_message(request):
        if move.is_valid():
            called = services.change_nominee(own, **move.cleaned_data)
        elif "remove" in request.POST:
            called = services.remove_nominee(own)
        else:
            called = services.change_nominee(own, withdrawn="withdraw" in request.POST)
        if called:
            messages.success(request, describe_called(called))
    return redirect(own.allotment)


issue_link = post_action(Allotment, services.link_for, need=Role.OWNER, with_author=True)
remove = post_action(
    Allotment, services.remove_qualifiers, then="championship", then_with="event_id", need=Role.OWNER
)
