"""Opening a sheet, which is where it is given its season."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from clubs.access import SignedInRequest, fetch
from clubs.models import Club, Role
from core.idempotency import create_once
from core.pages import form_page, posted, way_back
from scoring.forms.new_sheet import NewSheetForm
from scoring.games import CARD_GAMES
from scoring.models import OPEN_END, Sheet
from scoring.services.sheets import blank_sheet
from tournaments.games import GAMES
from tournaments.models import Season
from tournaments.seasons.forms.season_choice import USUAL, SeasonChoice, season_hint_response, series_field
from tournaments.seasons.forms.seasons import SheetSeasonForm
from tournaments.seasons.selectors.seasons import open_seasons, season_of
from tournaments.seasons.selectors.terms import fit_in, fitting_season, terms_of
from tournaments.seasons.services.seasons import count_toward, open_sheet_in
from tournaments.seasons.terms import Play
from tournaments.seasons.wording import sheet_counts, what_counts

WORK = "page"


@never_cache
def new_sheet(request: SignedInRequest, pk: UUID, game: str) -> HttpResponse:
    club = fetch(Club, pk, request.user, Role.SCOREKEEPER)
    seasons = open_seasons(club).filter(game=game)
    sheets, again = club.sheets.filter(game=game, table=None), request.GET.get("again")
    like = fetch(sheets, again, request.user) if again else sheets.order_by("-created").first()
    before = season_of(like) if like and again else None
    named = fetch(seasons, request.GET["season"], request.user) if request.GET.get("season") else None
    first_choice = named.pk if named else "" if again and not before else USUAL

    def filled_in(data: QueryDict | None) -> NewSheetForm:
        """The form starts like the club's last sheet or, with `again`, like that one with its players."""
        form = CARD_GAMES[game].new_sheet_form(data, club, like, same_players=bool(again))
        form.fields |= {"season": SeasonChoice(list(seasons), first_choice), "series": series_field()}
        if named and data is None:
            form.initial = {**form.initial, **_as_in(named, form)}
        return form

    def planned(form: NewSheetForm) -> tuple[Season | None, Play]:
        seats, rules = max(len(form.seated()), CARD_GAMES[game].seats[0]), form.rules()
        length = blank_sheet(club, rules, seats, length=form.length(seats)).length
        play, chosen = Play(form.cleaned_data["played_on"], rules, length, seats), form.cleaned_data["season"]
        return fitting_season(club, game, play, prefer=before) if chosen == USUAL else chosen, play

    def in_words(data: QueryDict) -> str:
        if not (form := filled_in(data)).is_valid():
            return ""
        season, play = planned(form)
        return what_counts(season, club, game, play)

    if answer := season_hint_response(request, in_words):
        return answer
    form, template = filled_in(posted(request)), f"scoring/{game}/new.html"
    if form.is_bound:
        form.full_clean()
        form.add_guest(request.user)
        if request.POST.keys() & {"add_guest", "pick", "another"}:
            return render(request, template, {"form": form, "club": club})

    def save() -> HttpResponse:
        typed, (season, play) = form.cleaned_data, planned(form)
        details = {
            "players": form.seated(),
            "rules": play.rules,
            "length": play.deals or OPEN_END,
            "played_on": play.day,
            "series": typed["series"],
        }
        is_plain = not fit_in(season, play).differences if season else typed["season"] != USUAL
        start = partial(open_sheet_in, season, club, **details)
        sheet = create_once(Sheet, request.user, typed["key"], [typed["season"], details], start)[0]
        if not is_plain:
            messages.info(request, sheet_counts(sheet))
        return redirect(way_back(request, sheet))

    return form_page(request, template, form, save, club=club)


def _as_in(season: Season, form: NewSheetForm) -> dict[str, Any]:
    """Returns the form's values for a sheet with the season's rules and length."""
    terms = terms_of(season)
    values = form.filled_with(vars(terms.rules)) if terms.rules else {}
    return values | (GAMES[season.game].length_in_form(terms.length) if terms.length else {})


def sheet_season(request: SignedInRequest, pk: UUID) -> HttpResponse:
    sheet = fetch(Sheet, pk, request.user, Role.SCOREKEEPER)
    form = SheetSeasonForm(posted(request), sheet)

    def save() -> HttpResponse:
        typed = form.cleaned_data
        count_toward(typed["season"], sheet, author=request.user, series=typed["series"])
        messages.info(request, sheet_counts(sheet))
        return redirect(sheet)

    context = {"sheet": sheet, "counts": sheet_counts(sheet)}
    return form_page(request, "tournaments/season/of_sheet.html", form, save, **context)
