from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from clubs.access import SignedInRequest, fetch
from clubs.keys import create_once, digest
from clubs.links import with_qr_code
from clubs.models import Club, Role
from clubs.pages import form_page, posted, unchanged
from tournaments.forms.leagues import LeagueForm, NewLeagueForm
from tournaments.models import League
from tournaments.selectors.leagues import division_tables, matches_of, next_divisions
from tournaments.selectors.standings import live_version
from tournaments.services import leagues
from tournaments.views.base import Viewer, button, open_if_public

FORM = "tournaments/league/form.html"


@open_if_public(League)
def league(request: HttpRequest, league: League, viewer: Viewer) -> HttpResponse:
    version = digest([league.name, league.finished, league.settings(), live_version(matches_of(league))])[:16]
    if same := unchanged(request, version):
        return same
    context = {
        "club": league.club if viewer["is_member"] else None,
        "league": league,
        "version": version,
        "tables": (tables := division_tables(league, public=not viewer["is_member"])),
        "unplayed": sum(not match.is_complete for table in tables for match in table.matches),
        "link": league.public and viewer["is_owner"] and with_qr_code(request, league.get_absolute_url()),
    }
    return render(request, "tournaments/league/table.html", context | viewer)


def new_league(request: SignedInRequest, pk: UUID) -> HttpResponse:
    """With `after`, the form starts from that league's teams, promoted and relegated."""
    club, initial = fetch(Club, pk, request.user, Role.OWNER), {}
    if "after" in request.GET:
        before = fetch(club.leagues.filter(finished=True), request.GET["after"], request.user)
        initial = before.settings() | {
            "name": before.name,
            "divisions": NewLeagueForm.as_typed(next_divisions(before)),
        }
    form = NewLeagueForm(posted(request), initial=initial)

    def save() -> HttpResponse:
        details = dict(form.cleaned_data)
        key, found = details.pop("key"), partial(leagues.found_league, club)
        return redirect(create_once(League, request.user, key, [pk, details], partial(found, **details))[0])

    return form_page(request, FORM, form, save, club=club)


def edit_league(request: SignedInRequest, pk: UUID) -> HttpResponse:
    league = fetch(League, pk, request.user, Role.OWNER)
    form = LeagueForm(posted(request), initial=vars(league))

    def save() -> HttpResponse:
        leagues.change_league(league, **form.cleaned_data)
        return redirect(league)

    return form_page(request, FORM, form, save, club=league.club, league=league)


@require_POST
def publish(request: SignedInRequest, pk: UUID) -> HttpResponse:
    leagues.change_league(
        league := fetch(League, pk, request.user, Role.OWNER), public="off" not in request.POST
    )
    return redirect(league)


finish = button(League, leagues.finish_league, League.get_absolute_url, need=Role.OWNER)
reopen = button(
    League, partial(leagues.finish_league, finished=False), League.get_absolute_url, need=Role.OWNER
)
delete = button(League, leagues.delete_league, lambda league: league.club.get_absolute_url(), need=Role.OWNER)
