from datetime import date, timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from clubs.access import SignedInRequest, fetch
from clubs.buttons import post_action
from clubs.models import Club, Player, Role
from core.errors import Refused
from core.links import with_qr_code
from core.pages import form_page, page_of, posted, refusal_as_message, save_and_redirect
from scoring.selectors import with_results
from tournaments.calculations.formula import Formula, Row, Series, season_table
from tournaments.common.page_cache import shared_page_cache
from tournaments.common.views import Viewer, open_if_public
from tournaments.games import GAMES
from tournaments.models import Nomination, Season
from tournaments.seasons.forms.seasons import FormulaForm, NewSeasonForm, NominationForm, SeasonForm
from tournaments.seasons.formula_wording import describe_formula
from tournaments.seasons.selectors.dates import dates_of
from tournaments.seasons.selectors.seasons import (
    events_of,
    open_sheets_of,
    sheets_of,
    standings,
    standings_by,
    unsettled_sheets_of,
)
from tournaments.seasons.selectors.terms import terms_of
from tournaments.seasons.services import seasons
from tournaments.seasons.views.year import tab_context
from tournaments.seasons.wording import describe_table, describe_terms

WORK = "page"
FORM = "tournaments/season/form.html"
_RESULTS_SHOWN = 12  # a player's, unless all are asked for
_PREVIEWED = 10


@open_if_public(Season)
@shared_page_cache
def season(request: HttpRequest, season: Season, viewer: Viewer, version: str) -> HttpResponse:
    formula, rows = Formula(**season.formula), standings(season)
    events, is_member = events_of(season), viewer["is_member"]
    context = {
        **_table(formula, rows),
        **tab_context(season, viewer, "season"),
        "in_words": describe_table(season),
        "next_date": next(iter(dates_of(season)), None),
        "game": GAMES[season.game],
        "version": version,
        "show_results": "results" in request.GET or all(len(row.results) <= _RESULTS_SHOWN for row in rows),
        "events": (events if is_member else events.filter(public=True))[:60],
        "terms": viewer["keeps_score"]
        and not (season.finished or season.source_id or season.ranked_years)
        and describe_terms(terms_of(season), season.game),
        "takes_carry_overs": formula.can_carry(1) and not season.category,
        "open_count": open_sheets_of(season).count(),
        "unsettled_count": viewer["is_owner"] and unsettled_sheets_of(season).count(),
        "page": is_member and page_of(request, with_results(sheets_of(season).filter(table=None)), 20),
        "link": season.public and viewer["is_owner"] and with_qr_code(request, season.get_absolute_url()),
    }
    return render(request, "tournaments/season/table.html", context)


def new_season(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user, Role.OWNER)
    source = fetch(club.seasons.all(), request.GET["of"], request.user) if "of" in request.GET else None
    initial = {"name": _("Season %(year)s") % {"year": timezone.localdate().year}}
    if source:
        initial = {"name": _("Cup"), "game": source.game}
    form = NewSeasonForm(posted(request), Season(club=club), **initial)
    if source:
        form.fields["game"].widget = form.fields["game"].hidden_widget()
    if source or not club.sheets.filter(season_entry=None).exists():
        form.fields["adopt"].widget = form.fields["adopt"].hidden_widget()

    def save() -> HttpResponse:
        start = partial(seasons.start_season, club, source=source, **form.details())
        return redirect(form.create_once(request, Season, start))

    return form_page(
        request, FORM, form, save, club=club, source=source, previewed=source or club.seasons.first()
    )


def edit_season(request: SignedInRequest, pk: UUID) -> HttpResponse:
    season = fetch(Season, pk, request.user, Role.OWNER)
    if season.category:
        return redirect("season_categories", season.source_id)
    form = SeasonForm(posted(request), season, **vars(season) | season.formula)
    save = save_and_redirect(form, partial(seasons.change_season, season), season)
    return form_page(request, FORM, form, save, club=season.club, season=season, previewed=season)


@require_GET
def preview(request: SignedInRequest, pk: UUID) -> HttpResponse:
    """Shows the top of the table under the typed formula, with real or made-up results."""
    club, form = fetch(Club, pk, request.user, Role.OWNER), FormulaForm(request.GET)
    season = (
        fetch(club.seasons.all(), request.GET["season"], request.user) if request.GET.get("season") else None
    )
    context: dict[str, Any] = {
        "problems": [f"{field.label}: {error}" for field in form for error in field.errors]
    }
    if form.is_valid():
        try:
            seasons.check_formula(formula := form.formula())
            # A new table borrows another's lists for its preview, but will not have that one's carry-overs.
            rows = standings_by(season, formula, with_carried="new" not in request.GET) if season else []
            context = _table(formula, (rows or _made_up_table(formula))[:_PREVIEWED]) | {
                "of": rows and season
            }
        except Refused as refusal:
            context = {"problems": [refusal.message]}
    return render(request, "tournaments/season/preview.html", context | {"is_member": True})


def nominations(request: SignedInRequest, pk: UUID) -> HttpResponse:
    season = fetch(Season, pk, request.user, Role.SCOREKEEPER)
    form = NominationForm(posted(request)).offering(player=season.club.players.filter(active=True))
    save = save_and_redirect(form, partial(seasons.nominate, season), request.path)
    context = {"season": season, "nominations": season.nominations.select_related("player")}
    return form_page(request, "tournaments/season/nominations.html", form, save, **context)


@require_POST
def finish(request: SignedInRequest, pk: UUID) -> HttpResponse:
    season = fetch(Season, pk, request.user, Role.OWNER)
    with refusal_as_message(request):
        seasons.finish_season(season, force="force" in request.POST)
    return redirect(season)


def _table(formula: Formula, rows: list[Row[Player]]) -> dict[str, Any]:
    return {"rows": rows, "formula": formula, "in_words": describe_formula(formula)}


def _made_up_table(formula: Formula) -> list[Row[Player]]:
    """Makes up three players: a regular, a stronger one who comes less, and a rare visitor."""
    first = (
        date.fromisoformat(formula.first_day)
        if formula.first_day
        else timezone.localdate().replace(month=1, day=1)
    )
    days = [
        (min(first, date.max - timedelta(weeks=44)) + timedelta(weeks=week)).isoformat() for week in range(44)
    ]
    habits = {
        _("Always there"): (days, 950, 2),
        _("Mostly there"): (days[:36], 1020, 1),
        _("Seldom there"): (days[::8], 1100, 3),
    }

    def series(level: int, place: int, at: int, day: str, number: int) -> Series:
        total = (
            formula.points_for(place, 1)
            if formula.unit == "place"
            else level + (at * 7 + number * 3) % 11 * 60 - 300
        )
        return Series(total, 9, 2, day, number, nominated=2 * at + number <= (formula.nominations or 0))

    numbers = (1,) if formula.unit == "place" else (1, 2)
    played = {
        Player(name=name): [
            series(level, place, at, day, number) for at, day in enumerate(own) for number in numbers
        ]
        for name, (own, level, place) in habits.items()
    }
    return season_table(played, formula)


delete = post_action(Season, seasons.delete_season, then="club", then_with="club_id", need=Role.OWNER)
publish = post_action(Season, seasons.change_season, need=Role.OWNER, switch="public")
reopen = post_action(Season, seasons.reopen_season, need=Role.OWNER)
withdraw_nomination = post_action(
    Nomination, seasons.withdraw_nomination, then="nominations", then_with="season_id"
)
