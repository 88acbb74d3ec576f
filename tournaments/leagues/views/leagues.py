"""A league's table, and its officer's pages: its settings, what is missing or disputed, and decisions."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from clubs.access import SignedInRequest, fetch
from clubs.buttons import post_action
from clubs.models import Club, Role
from core.links import with_qr_code
from core.pages import form_page, posted, save_and_redirect
from tournaments.common.page_cache import shared_page_cache
from tournaments.common.views import Viewer, open_if_public
from tournaments.leagues.forms import DecisionForm, LeagueForm, NewLeagueForm
from tournaments.leagues.selectors import decisions_of, division_tables, next_divisions, overview_of
from tournaments.leagues.services import leagues
from tournaments.leagues.services.decisions import decide, withdraw_decision
from tournaments.models import Decision, League

WORK = "page"
FORM = "tournaments/league/form.html"


@open_if_public(League)
@shared_page_cache
def league(request: HttpRequest, league: League, viewer: Viewer, version: str) -> HttpResponse:
    context = {
        "club": league.club if viewer["is_member"] else None,
        "league": league,
        "version": version,
        "tables": (tables := division_tables(league, public=not viewer["is_member"])),
        "to_match": viewer["is_member"] and league.hosted,
        "with_reasons": viewer["is_member"],
        "unplayed": sum(
            not (match.is_complete or match.report.is_annulled) for table in tables for match in table.matches
        ),
        "link": league.public and viewer["is_owner"] and with_qr_code(request, league.get_absolute_url()),
    }
    return render(request, "tournaments/league/table.html", context | viewer)


def new_league(request: SignedInRequest, pk: UUID) -> HttpResponse:
    """With `after`, the form starts from that league's teams, promoted and relegated."""
    club = fetch(Club, pk, request.user, Role.OWNER)
    initial: dict[str, Any] = {"hosted": club.member_clubs.exists()}
    if "after" in request.GET:
        before = fetch(club.leagues.filter(finished=True), request.GET["after"], request.user)
        initial = before.settings() | {
            "name": before.name,
            "divisions": NewLeagueForm.as_typed(next_divisions(before)),
        }
    form = NewLeagueForm(posted(request), initial=initial)

    def save() -> HttpResponse:
        plan = leagues.plan_league(club, **form.details())
        return redirect(form.create_once(request, League, leagues.create_league, plan))

    return form_page(request, FORM, form, save, club=club)


def edit_league(request: SignedInRequest, pk: UUID) -> HttpResponse:
    league = fetch(League, pk, request.user, Role.OWNER)
    form = LeagueForm(posted(request), initial=vars(league))
    save = save_and_redirect(form, partial(leagues.change_league, league), league)
    return form_page(request, FORM, form, save, club=league.club, league=league)


@never_cache
def overview(request: SignedInRequest, pk: UUID) -> HttpResponse:
    league = fetch(League, pk, request.user, Role.OWNER)
    found = overview_of(league)
    context = {"league": league, "overview": found, "is_clear": not any(found)}
    return render(request, "tournaments/league/overview.html", context)


def decisions(request: SignedInRequest, pk: UUID) -> HttpResponse:
    league = fetch(League, pk, request.user, Role.OWNER)
    form = DecisionForm(posted(request), league, initial={"event": request.GET.get("match")})

    def save() -> HttpResponse:
        form.create_once(request, Decision, decide, league, author=request.user, **form.details())
        return redirect("decisions", pk)

    context = {"league": league, "decisions": decisions_of(league).reverse(), "is_owner": True}
    return form_page(request, "tournaments/league/decisions.html", form, save, **context)


publish = post_action(League, leagues.change_league, need=Role.OWNER, switch="public")
finish = post_action(League, leagues.finish_league, need=Role.OWNER)
reopen = post_action(League, partial(leagues.finish_league, finished=False), need=Role.OWNER)
delete = post_action(League, leagues.delete_league, then="club", then_with="club_id", need=Role.OWNER)
withdraw = post_action(
    Decision, withdraw_decision, then="decisions", then_with="league_id", need=Role.OWNER, with_author=True
)
