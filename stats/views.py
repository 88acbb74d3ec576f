from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from clubs.access import SignedInRequest, abilities, fetch
from clubs.models import Club, Player
from core.errors import Refused
from core.pages import page_of
from scoring.games import DEFAULT_GAME
from scoring.models import CardGame
from scoring.selectors import sheets_with
from stats import charts
from stats.calculations.rating import SETTLED
from stats.forms import RemainingForm, ScopeForm
from stats.games import STATISTICS
from stats.selectors.chances import season_chances
from stats.selectors.club import ClubStatistics, games_among, is_regular
from stats.selectors.player import PlayerStatistics
from tournaments.calculations.formula import Formula
from tournaments.models import Season
from tournaments.seasons.formula_wording import describe_formula

WORK = "slow"
_ROWS = 100


@require_GET
def club(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user)
    scope = _scope(request, games_among(club.sheets.all()))
    found = ClubStatistics(club, scope["game"], scope["year"])
    rows = found.rows
    shown = rows if "everyone" in request.GET else [row for row in rows if is_regular(row.player)] or rows
    page = page_of(request, shown, _ROWS)
    context = {
        "club": club,
        "found": found,
        "years": found.history.years,
        "page": page,
        "rows": list(zip(page, charts.rating_bars([row.rating for row in page]), strict=True)),
        "hidden": len(rows) - len(shown),
        "settled": SETTLED,
        "seasons": club.seasons.filter(finished=False, category="", game=scope["game"]),
    }
    return render(request, "stats/club.html", context | scope)


@require_GET
def player(request: SignedInRequest, pk: UUID) -> HttpResponse:
    player = fetch(Player, pk, request.user)
    scope = _scope(request, games_among(sheets_with(player)))
    found = PlayerStatistics(player, scope["game"], scope["year"])
    own, usual = found.figures.shares, found.club_figures.shares
    statistics = scope["statistics"]
    labels = statistics.shares
    context = {
        "club": player.club,
        "player": player,
        "found": found,
        "years": found.years,
        "shares": [(label, own[name], usual[name]) for name, label in labels.items() if own[name].whole],
        "most_played": max((kind.played.part for kind in found.kinds), default=0),
        "form_chart": charts.form_chart(
            found.form, found.club_figures.average, in_percent=statistics.in_percent
        ),
        "dot_series": max((dot.series for dot in found.form[-1:]), default=1),
        "rating_chart": charts.rating_chart(found.ratings),
        "opponents": found.opponents[:_ROWS],
    }
    return render(request, "stats/player.html", context | scope | abilities(player.club_id, request.user))


@require_GET
def chances(request: SignedInRequest, pk: UUID) -> HttpResponse:
    season, found = fetch(Season.objects.filter(category=""), pk, request.user), None
    formula = Formula(**season.formula)
    form = RemainingForm(request.GET, by_place=formula.unit == "place")
    if form.is_valid():
        try:
            found = season_chances(season, form.cleaned_data["remaining"])
            form.resend_with(remaining=found.remaining)
        except Refused as refusal:
            form.refuse(refusal)
    context = {
        "season": season,
        "formula": formula,
        "in_words": describe_formula(formula),
        "form": form,
        "found": found,
        "rows": found and found.rows[:_ROWS],
    }
    return render(request, "stats/chances.html", context, status=200 if found else 400)


def _scope(request: HttpRequest, games: list[str]) -> dict[str, Any]:
    """The game and the year that the address asks for."""
    form = ScopeForm(request.GET)
    if not form.is_valid():
        raise Http404
    game = form.cleaned_data["game"] or next(iter(games), DEFAULT_GAME)
    year = form.cleaned_data["year"]
    return {
        "game": game,
        "statistics": STATISTICS[game],
        "scope_query": urlencode({"game": game, "year": year} if year else {"game": game}),
        "games": [each for each in CardGame if each in (game, *games)],
        "year": year,
    }
