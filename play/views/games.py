"""Somebody's own games: all of them, removing one, and bringing it back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from core.pages import open_to_anyone, page_of, refusal_as_message, way_back
from play import visitors
from play.match import Match
from play.selectors import chairs_of, removed_chairs_of
from play.services import own_games

WORK = "play"
ON_A_PAGE = 50


@open_to_anyone
@require_GET
def games(request: HttpRequest) -> HttpResponse:
    profile = visitors.find_profile(request)
    page = page_of(request, chairs_of(profile).order_by("-table__changed"), ON_A_PAGE)
    return render(request, "play/games.html", {"page": page, "removed": removed_chairs_of(profile)})


@require_POST
@visitors.with_seat
def remove(request: HttpRequest, match: Match, seat: int) -> HttpResponse:
    with refusal_as_message(request):
        own_games.remove(match, seat)
        messages.success(request, _("Removed. For seven days you can bring it back under “All your games”."))
    return redirect(way_back(request, "play_games"))


@require_POST
@visitors.with_seat
def bring_back(request: HttpRequest, match: Match, seat: int) -> HttpResponse:
    with refusal_as_message(request, success=_("The game is back on your list.")):
        own_games.bring_back(match, seat)
    return redirect(way_back(request, "play_games"))
