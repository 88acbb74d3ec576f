"""The start page, new games, invitations, rules and options."""

from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from clubs.access import clubs_of
from clubs.models import User
from clubs.views import clubs
from core.errors import Refused
from core.forms import Form
from core.pages import View, form_page, open_to_anyone, posted, way_back
from play import visitors
from play.card_faces import face
from play.forms import JoinForm, OptionsForm
from play.games import ONLINE_GAMES
from play.models import HOST, NICKNAME_LENGTH, Profile
from play.selectors import chairs_of, removed_chairs_of
from play.services import profiles, seats, tables
from play.table_forms import FRIEND, TABLE_FORMS
from scoring.games import CARD_GAMES
from scoring.lists.views import start_context
from scoring.models import CardGame

WORK = "play"
RECENT = 5  # running games, and as many finished ones


def refusal_as_page(view: View) -> View:
    @wraps(view)
    def page(request: HttpRequest, *args: Any, **route: Any) -> HttpResponse:
        try:
            return view(request, *args, **route)
        except Refused as refusal:
            return render(request, "play/refused.html", {"message": refusal.message}, status=refusal.status)

    return page


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return clubs.home(request)  # type: ignore[arg-type]
    return lobby(request, keeps_score_first=True)


@open_to_anyone
def lobby(request: HttpRequest, *, keeps_score_first: bool = False) -> HttpResponse:
    profile = visitors.find_profile(request)
    context = {
        "games": [
            (CardGame(key), game, [face(card) for card in game.lobby_cards])
            for key, game in ONLINE_GAMES.items()
        ],
        "chairs": [
            each
            for over in (False, True)
            for each in chairs_of(profile).filter(table__finished=over)[:RECENT]
        ],
        "has_removed": removed_chairs_of(profile).exists(),
        "profile": profile,
        "clubs": clubs_of(request.user) if isinstance(request.user, User) else [],
    }
    return render(request, "play/lobby.html", context | (start_context(request) if keeps_score_first else {}))


@open_to_anyone
@require_POST
@refusal_as_page
def new_game(request: HttpRequest, game: str, **options: Any) -> HttpResponse:
    profile, rules = visitors.ensure_profile(request), CARD_GAMES[game].rules()
    if "last_time" in request.POST:
        return redirect(tables.open_as_last_time(profile, game).table)
    return redirect(tables.open_table(profile, rules=rules, pace=profile.pace, **options).table)


@open_to_anyone
def new_table(request: HttpRequest, game: str) -> HttpResponse:
    initial = {"name": _own_name(request)}
    if club := request.GET.get("club"):
        initial |= {"open_to": club, "seat_2": FRIEND, "seat_3": FRIEND}
    last = (visitors.find_profile(request) or Profile()).own_tables.get(game, {})
    form = TABLE_FORMS[game](posted(request), game, request.user, last, initial)

    def save() -> HttpResponse:
        return redirect(tables.open_chosen(visitors.ensure_profile(request), **form.table()).table)

    return form_page(request, "play/new_table.html", form, save, game=game)


@open_to_anyone
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the link takes no seat: a messenger's preview opens it too."""
    match = seats.invited_to(code)
    try:
        chairs = seats.chairs_for(match, code, visitors.find_profile(request))
    except Refused as refusal:
        return render(request, "play/no_seat.html", {"refusal": refusal}, status=refusal.status)
    if not chairs[0].vacant:
        return redirect(match.table)
    is_named = match.table.for_club
    form = Form(posted(request)) if is_named else JoinForm(posted(request), match, chairs, _own_name(request))

    def save() -> HttpResponse:
        seats.join(match, visitors.ensure_profile(request), code=code, **form.cleaned_data)
        return redirect(match.table)

    name = match.state.name(chairs[0].seat if is_named else HOST)
    return form_page(request, "play/join.html", form, save, match=match, table=match.table, name=name)


@login_not_required
def rules(request: HttpRequest, game: str) -> HttpResponse:
    return render(request, f"play/{game}/rules.html", {"game": game})


@open_to_anyone
def options(request: HttpRequest) -> HttpResponse:
    form = OptionsForm(posted(request), initial=vars(visitors.find_profile(request) or Profile()))

    def save() -> HttpResponse:
        profile, typed = visitors.ensure_profile(request), form.cleaned_data
        with transaction.atomic():
            profiles.rename(profile, nickname=typed["nickname"])
            profiles.set_preferences(profile, four_colours=typed["four_colours"], pace=typed["pace"])
        return redirect(way_back(request, "play"))

    return form_page(request, "play/options.html", form, save)


def _own_name(request: HttpRequest) -> str:
    return (str(visitors.find_profile(request) or "") or request.user.get_username())[:NICKNAME_LENGTH]
