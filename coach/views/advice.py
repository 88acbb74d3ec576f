"""The hand adviser."""

from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from clubs.access import find
from coach.forms import SEATS, HandForm
from coach.limits import asker_of
from coach.models import Advice
from coach.services import advice, jobs
from core.pages import form_page, open_to_anyone, posted
from engine.skat.cards import SUITS
from engine.skat.notation import read_declaration
from play import visitors
from play.card_faces import face
from play.reasons import percent
from play.wording import POSITIONS, card_index, game_name
from scoring.wording.terms import GAME_SIGNS, GAMES, SUIT_SIGNS

WORK = "analysis"
_RANKS = "JATKQ987"
_LEVELS = {"schneider": "Schneider", "schwarz": "Schwarz"}


@open_to_anyone
def hand(request: HttpRequest) -> HttpResponse:
    """`?cards=` and `?position=` fill the form in, to change an earlier hand."""
    form, typed = HandForm(posted(request)), posted(request) or request.GET

    def save() -> HttpResponse:
        return redirect(advice.ask(asker=asker_of(request), **form.cleaned_data)[0])

    keys = [
        {"face": face(suit + rank), "sign": SUIT_SIGNS[suit], "suit": suit, "index": card_index(suit + rank)}
        for rank in _RANKS
        for suit in SUITS.values()
    ]
    chosen = {"chosen": typed.getlist("cards"), "position": typed.get("position", "0")}
    return form_page(request, "coach/hand.html", form, save, keys=keys, seats=SEATS, **chosen)


@open_to_anyone
@require_GET
def result(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = jobs.requeue_if_stalled(find(Advice, pk))
    if not (found := job.result):
        return render(request, "coach/waiting.html", {"job": job})
    games = [
        each
        | {name: percent(each[name]) for name in ("chance", "hand_chance")}
        | {"name": GAMES[each["game"]], "sign": GAME_SIGNS[each["game"]] if each["game"] in SUITS else ""}
        | {"level": _LEVELS.get(each["certain"])}
        for each in found["games"]
    ]
    certain = found["certain"]
    context = {
        "same_hand": urlencode({"position": job.position, "cards": job.cards.split(".")}, doseq=True),
        "profile": visitors.find_profile(request),
        "faces": [face(card) for card in job.cards.split(".")],
        "seat": POSITIONS[job.position],
        "limit": found["limit"],
        "plan": found["plan"] and game_name(read_declaration(found["plan"])),
        "certain": certain and certain | {"name": game_name(read_declaration(certain["game"]))},
        "games": games,
    }
    return render(request, "coach/advice.html", context)
