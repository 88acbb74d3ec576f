from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from clubs.access import find
from coach import selectors
from coach.models import Puzzle
from coach.services import puzzles
from coach.wording import THEMES
from core.pages import open_to_anyone, refusal_as_message
from engine.coach.themes import CARD_PLAY, Theme
from play import visitors
from play.card_faces import face
from scoring.wording.terms import GAMES

WORK = "analysis"
_FEW = 3


@open_to_anyone
@require_GET
def next_puzzle(request: HttpRequest) -> HttpResponse:
    """With `?theme=` it is one on that theme, for as long as there is any."""
    theme = _theme(request)
    left = list(selectors.next_puzzles(visitors.find_profile(request), theme)[:_FEW])
    coming = puzzles.mine_if_due(short=sum(theme in ("", each.theme) for each in left) < _FEW)
    if not left:
        return render(request, "coach/no_puzzle.html", {"coming": coming})
    return redirect(left[0].get_absolute_url() + _query(theme))


@open_to_anyone
def puzzle(request: HttpRequest, pk: UUID) -> HttpResponse:
    found, profile = find(selectors.open_puzzles(), pk), visitors.find_profile(request)
    theme = _theme(request)
    if request.method == "POST":
        with refusal_as_message(request):
            puzzles.answer(
                found, profile or visitors.ensure_profile(request), card=request.POST.get("card", "")
            )
        return redirect(found.get_absolute_url() + _query(theme))
    context = _puzzle_context(found) | {
        "puzzle": found,
        "profile": profile,
        "score": selectors.puzzle_score(profile),
        "rating": selectors.puzzle_rating(profile),
        "query": _query(theme),
        "theme": THEMES[Theme(found.theme)][0] if found.theme else "",
        "is_off_theme": theme not in ("", found.theme),
    }
    if card := selectors.answer_to(found, profile):
        winners = get_text_list([face(each).name for each in found.solutions])
        context |= {"answer": face(card), "winners": winners, "value": found.values[card]}
    return render(request, "coach/puzzle.html", context)


def _theme(request: HttpRequest) -> str:
    asked = request.GET.get("theme", "")
    return asked if asked in CARD_PLAY else ""


def _query(theme: str) -> str:
    return f"?theme={theme}" if theme else ""


def _puzzle_context(found: Puzzle) -> dict[str, Any]:
    position = found.position
    me, declarer, leader = position["seat"], position["declarer"], position["leader"]

    def label(seat: int) -> str:
        if seat == me:
            return _("You")
        if me == declarer:
            return _("After you") if seat == (me + 1) % 3 else _("Before you")
        return _("Declarer") if seat == declarer else _("Partner")

    def row(seat: int) -> dict[str, Any]:
        return {
            "label": label(seat),
            "declares": seat == declarer,
            "faces": [face(card) for card in position["hands"][seat]],
        }

    trick = [((leader + at) % 3, card) for at, card in enumerate(position["trick"])]
    line = [(label(seat), face(card)) for seat, card in trick + found.line]
    return {
        "game": GAMES[position["game"]],
        "is_null": position["game"] == "null",
        "declares": me == declarer,
        "others": [row((me + step) % 3) for step in (1, 2)],
        "own": row(me),
        "trick": line[: len(trick)],
        "tricks": [line[at : at + 3] for at in range(0, len(line), 3)],
        "best": found.values[found.solution],
    }
