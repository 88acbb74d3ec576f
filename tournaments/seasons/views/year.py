"""A season's grid, attendance and prizes, and the pages that set up its year."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from clubs.access import SignedInRequest, abilities, fetch, find, require
from clubs.models import Role
from core.pages import form_page, page_of, posted, refusal_as_message, save_and_redirect
from tournaments.calculations.formula import Formula
from tournaments.common.page_cache import shared_page_cache
from tournaments.common.views import Viewer, open_if_public
from tournaments.models import Season
from tournaments.seasons.forms import year as forms
from tournaments.seasons.selectors.attendance import attendance
from tournaments.seasons.selectors.categories import tables_of
from tournaments.seasons.selectors.dates import year_of
from tournaments.seasons.selectors.grid import SeasonGrid
from tournaments.seasons.selectors.prizes import prizes_of
from tournaments.seasons.selectors.seasons import sheets_of, standings
from tournaments.seasons.services.seasons import change_season
from tournaments.seasons.services.year import (
    pay_prizes,
    proposal,
    set_categories,
    set_dates,
    start_next_season,
)
from tournaments.seasons.wording import describe_table

WORK = "page"
_ROWS = 100


def tab_context(season: Season, viewer: Viewer, tab: str) -> dict[str, Any]:
    """`tab` is the page's URL name."""
    return {
        "season": season,
        "club": season.club if viewer["is_member"] else None,
        "tab": tab,
        "names_clubs": season.club.member_clubs.exists(),
        "related": [each for each in tables_of(season) if each.public or viewer["is_member"]],
        **viewer,
    }


@open_if_public(Season)
@shared_page_cache
def grid(request: HttpRequest, season: Season, viewer: Viewer, version: str) -> HttpResponse:
    found = SeasonGrid(standings(season))
    page = page_of(request, found.rows, _ROWS)
    context = {
        "grid": found,
        "page": page,
        "rows": [(row, found.cells(row)) for row in page],
        "formula": Formula(**season.formula),
        "in_words": describe_table(season),
    }
    return render(
        request, "tournaments/season/grid.html", context | tab_context(season, viewer, "season_grid")
    )


@require_GET
def attendance_page(request: SignedInRequest, pk: UUID) -> HttpResponse:
    season = fetch(Season, pk, request.user)
    context = tab_context(season, abilities(season.club_id, request.user), "season_attendance")
    context |= {"attendance": attendance(season.club, sheets_of(season)), "related": []}
    return render(request, "tournaments/season/attendance.html", context)


@never_cache
def prizes(request: SignedInRequest, pk: UUID) -> HttpResponse:
    season = fetch(Season, pk, request.user)
    if request.method == "POST":
        require(season.club_id, request.user, Role.OWNER)
    form = forms.PrizesForm(posted(request), initial={"prizes": season.prizes})
    save = save_and_redirect(form, partial(change_season, season), request.path)
    rows = prizes_of(season)
    context = tab_context(season, abilities(season.club_id, request.user), "season_prizes")
    due = [each.due for each in rows if each.due]
    context |= {"rows": rows, "due": due, "total": sum(due)}
    return form_page(request, "tournaments/season/prizes.html", form, save, **context)


@require_POST
def pay(request: SignedInRequest, pk: UUID) -> HttpResponse:
    season, form = fetch(Season, pk, request.user, Role.TREASURER), forms.PayoutForm(request.POST)
    if form.is_valid():
        who, seen = form.cleaned_data["pay"].split()
        player = None if who == "all" else find(season.club.players.all(), who)
        with refusal_as_message(request):
            pay_prizes(
                season, player, author=request.user, account=form.cleaned_data["account"], seen=int(seen)
            )
    return redirect("season_prizes", pk)


def categories(request: SignedInRequest, pk: UUID) -> HttpResponse:
    season = _main_season(request, pk)
    form = forms.CategoriesForm(posted(request), season)
    save = save_and_redirect(form, partial(set_categories, season), season)
    unknown = season.club.players.filter(guest=False, active=True, birth_year=None).count()
    context = {"club": season.club, "season": season, "year": year_of(season), "unknown": unknown}
    return form_page(request, "tournaments/season/categories.html", form, save, **context)


def dates(request: SignedInRequest, pk: UUID) -> HttpResponse:
    season = _main_season(request, pk)
    form = forms.DatesForm(posted(request), season)
    save = save_and_redirect(form, partial(set_dates, season), request.path)
    return form_page(request, "tournaments/season/dates.html", form, save, success=_("Saved."), season=season)


def next_season(request: SignedInRequest, pk: UUID) -> HttpResponse:
    season = _main_season(request, pk)
    form = forms.NextSeasonForm(posted(request), initial=proposal(season))

    def save() -> HttpResponse:
        return redirect(form.create_once(request, Season, start_next_season, season, **form.details()))

    return form_page(request, "tournaments/season/next.html", form, save, season=season)


def _main_season(request: SignedInRequest, pk: UUID) -> Season:
    season = fetch(Season, pk, request.user, Role.OWNER)
    return season.source or season
