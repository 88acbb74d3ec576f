"""A club's front page, and its seasons."""

from functools import partial
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs.access import SignedInRequest, abilities, fetch
from clubs.keys import create_once, digest
from clubs.models import Club, Role
from clubs.pages import form_page, posted, unchanged
from scoring.selectors import with_results
from tournaments import services
from tournaments.forms import NewSeasonForm, SeasonForm
from tournaments.models import Season
from tournaments.selectors import sheets_of, standings


@never_cache
def club(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user)
    sheets = with_results(club.sheets.all())
    context = {
        "club": club,
        "open_sheets": sheets.filter(finished=False)[:50],
        "finished_sheets": sheets.filter(finished=True)[:5],
        "seasons": club.seasons.all(),
        "has_players": club.players.exists(),
    }
    return render(request, "tournaments/club.html", context | abilities(pk, request.user))


@never_cache
def season(request: SignedInRequest, pk: UUID) -> HttpResponse:
    season = fetch(Season, pk, request.user)
    version = digest([season.name, season.formula, list(sheets_of(season).values_list("pk", "version"))])[:16]
    if same := unchanged(request, version):
        return same
    context = {
        "club": season.club,
        "season": season,
        "version": version,
        "rows": standings(season),
        "open_count": sheets_of(season).filter(finished=False).count(),
        "page": Paginator(with_results(sheets_of(season)), 20).get_page(request.GET.get("page")),
    }
    return render(request, "tournaments/season.html", context | abilities(season.club_id, request.user))


def new_season(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user, Role.OWNER)
    name = _("Season %(year)s") % {"year": timezone.localdate().year}
    form = NewSeasonForm(posted(request), initial={"name": name})
    if not club.sheets.filter(season_entry=None).exists():
        form.fields["adopt"].widget = form.fields["adopt"].hidden_widget()

    def save() -> HttpResponse:
        typed = form.cleaned_data
        details = {name: typed[name] for name in ("name", "game", "adopt")}
        start = partial(services.start_season, club, formula=form.formula(), **details)
        return redirect(create_once(Season, request.user, typed["key"], [pk, typed], start)[0])

    return form_page(request, "tournaments/season_form.html", form, save, club=club)


def edit_season(request: SignedInRequest, pk: UUID) -> HttpResponse:
    season = fetch(Season, pk, request.user, Role.OWNER)
    form = SeasonForm(posted(request), initial={"name": season.name, **season.formula})

    def save() -> HttpResponse:
        services.change_season(season, name=form.cleaned_data["name"], formula=form.formula())
        return redirect(season)

    return form_page(request, "tournaments/season_form.html", form, save, club=season.club, season=season)
