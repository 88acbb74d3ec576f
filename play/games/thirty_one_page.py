"""The template context of a table of 31 or Schwimmen."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from engine.thirty_one import schwimmen, view
from engine.thirty_one.hands import DECK, Card, hand_value
from engine.thirty_one.outcome import Showdown
from engine.thirty_one.schwimmen import ALL, KEEP, KNOCK, PUSH, SPARE
from play import wording
from play.card_faces import Face, face
from play.models import Attempt
from play.wording import Seat
from scoring.games.base import Context
from scoring.layout import layout
from scoring.wording.rules import figure
from scoring.wording.terms import POSITIONS

if TYPE_CHECKING:
    from play.match import Match

Log = view.Log | schwimmen.Log


def table_context(match: "Match", seat: int, seats: list[Seat], _asked: object, hint: str) -> Context:
    log, rules = match.log, match.state.tally.rules
    for each in seats:
        each["coins"] = range(each["row"].pennies)
        each["place"] = POSITIONS[each["row"].position] if rules.counters == "bus" else ""
        each["swims"] = rules.variant == "schwimmen"
    if not isinstance(log, Log):
        return {}
    # While bots alone hurry to the end, and after it, the deal that put this seat out stays on the table.
    if seat and not any(map(match.is_in, match.people)):
        number = match.state.tally.lasted[seat - 1]
        played = match.table.played.filter(number=number).last()
        if isinstance(last := played and match.replay(played), Log):
            recalled = deal_context(last, seats, seat, is_turn=False) | {"recalled": number}
            return recalled | _result(match, last, number, seats)
    context = deal_context(log, seats, seat, is_turn=match.mover == seat and seat in match.present, hint=hint)
    return context | (_result(match, log, match.table.number, seats) if match.shows_result else {})


def deal_context(log: Log, seats: list[Seat], seat: int, *, is_turn: bool, hint: str = "") -> Context:
    """What a seat sees of a deal, at a table or in a lesson. Seat 0 only watches, and has no hand."""
    # A screen reader can catch up on the moves of once round a full table.
    latest = _swaps_told(log, seats, -9) if isinstance(log, schwimmen.Log) else told(log, seats, -18)
    if log.to_move is None:
        return {"phase": "over", "told": list(latest)}
    hand = log.deal.hands[seat - 1] if seat else ()
    for player, cards in zip(seats, log.deal.hands, strict=True):
        player["backs"] = range(len(cards))
    context: Context = {"phase": "playing", "told": list(latest), "hand": _faces(hand)}
    context["value"] = figure(hand_value(hand[:3], log.deal.rules)) if hand else ""
    if isinstance(log, schwimmen.Log):
        return context | _swapping(log, seats) | (_turn_to_swap(log, hand, hint) if is_turn else {})
    return context | _drawing(log, seats) | (_turn_to_draw(log, hand) if is_turn else {})


def _faces(cards: tuple[Card, ...]) -> list[Face]:
    return [face(card) for card in sorted(cards, key=DECK.index)]


def _drawing(log: view.Log, seats: list[Seat]) -> Context:
    deal, discarder = log.deal, None
    for who, move, card in _with_cards(log):
        if move == "discard":
            discarder = who + 1
        else:
            seats[who] |= {"took": card and face(card), "says": wording.SAYINGS.get(move, "")}
    return {
        "stock": len(deal.stock),
        "pile": face(deal.pile[0]) if deal.pile else None,
        "discarder": discarder,
        "drawn_from": "pile" if deal.taken_from_pile else "stock",
    }


def told(log: view.Log, seats: list[Seat], first: int) -> Iterator[tuple[int, str]]:
    """The moves from the `first` on, each with its number."""
    for at, (who, move, card) in list(enumerate(_with_cards(log)))[first:]:
        yield at, wording.told(seats[who], move, face(card).name if card else "")


def _with_cards(log: view.Log) -> Iterator[tuple[int, str, Card | None]]:
    """Each move with the card that everyone saw in it."""
    top = log.dealt.pile[0]
    for each in log.moves:
        if each.move in DECK:
            top = each.move
            yield each.seat, "discard", top
        else:
            yield each.seat, each.move, top if each.move == "pile" else None


def _turn_to_draw(log: view.Log, hand: tuple[Card, ...]) -> Context:
    if log.deal.must_discard:
        return {"status": _("Tap a card to discard it."), "picks_card": True, "fresh": hand[3:]}
    if log.deal.knocker is not None:
        return {"status": _("Your last turn: draw a card, or stand.")}
    if KNOCK in log.legal:
        return {"status": _("Draw a card, or knock.")}
    return {"status": _("Draw a card. A knock needs %(least)s.") % {"least": log.deal.rules.knock_minimum}}


def _swapping(log: schwimmen.Log, seats: list[Seat]) -> Context:
    says = {KNOCK: wording.SAYINGS[KNOCK], PUSH: wording.SAYINGS[PUSH], ALL: _("All three")}
    for each in log.moves:
        taken = each.move.partition(".")[2]
        seats[each.seat] |= {"took": taken and face(taken), "says": says.get(each.move, "")}
    return {
        "middle_template": "play/thirty_one/schwimmen.html",
        "middle": [face(card) for card in log.deal.middle],
        "last_mover": log.moves[-1].seat + 1 if log.moves else None,
        "gives_one": True,
    }


def _swaps_told(log: schwimmen.Log, seats: list[Seat], first: int) -> Iterator[tuple[int, str]]:
    for at, each in list(enumerate(log.moves))[first:]:
        move, *turned_up = each.public.split()
        if "." in move:
            given, taken = map(wording.card_name, move.split("."))
            swap = _("%(given)s for %(taken)s") % {"given": given, "taken": taken}
            text = wording.told(seats[each.seat], "swap", swap)
        else:
            text = wording.told(seats[each.seat], move)
        if turned_up:
            cards = ", ".join(map(wording.card_name, turned_up[-1].split(".")))
            text += " " + _("In the middle: %(cards)s.") % {"cards": cards}
        yield at, text


def _turn_to_swap(log: schwimmen.Log, hand: tuple[Card, ...], hint: str) -> Context:
    if log.legal == [KEEP, SPARE]:
        status = _("You deal. Do you keep your cards?")
    elif log.deal.knocker is not None:
        status = _("Your last turn: pick a card here and one above, or push.")
    elif KNOCK in log.legal:
        status = _("Pick a card here and one above.")
    else:
        least = log.deal.rules.knock_minimum
        status = _("Pick a card here and one above. A knock needs %(least)s.") % {"least": least}
    return {"status": status, "picked": hint.split("."), "gives": hand if log.deal.middle else ()}


def _result(match: "Match", log: Log, number: int, seats: list[Seat]) -> Context:
    table, me = match.table, next((each for each in seats if each["is_me"]), None)
    result = showdown_result(log, match.state.tallies[number].showdown, number, seats)
    result["out_in_place"] = me["row"].rank if me and not me["row"].lives else None
    if me and table.day and table.finished:
        result["attempt"] = Attempt.objects.filter(table=table, finished=True).first()
    bus = layout(match.state) if log.deal.rules.counters == "bus" else None
    if bus and me:
        bus["players"][me["number"] - 1] |= {"name": me["label"], "short": me["label"]}
    return {"result": result, "bus": bus}


def showdown_result(log: Log, showdown: Showdown, number: int, seats: list[Seat]) -> Context:
    deal, seat = log.deal, next((each["number"] for each in seats if each["is_me"]), 0)
    headline, tone = _("Deal %(number)s") % {"number": number}, ""
    if seat in showdown.playing:
        lost = showdown.losses.get(seat, 0)
        headline, tone = wording.safe_or_lost(lost), "bad" if lost else "good"
    hands = [
        {
            "by": seats[at],
            "faces": _faces(hand),
            "value": "" if at + 1 == showdown.fire else figure(hand_value(hand, deal.rules)),
            "lost": showdown.losses.get(at + 1, 0),
        }
        for at, hand in enumerate(deal.hands)
        if log.shown["hands"][at] or (hand and at + 1 == seat)
    ]
    explanation = " ".join(wording.showdown_sentences(showdown, seats))
    return {"headline": headline, "tone": tone, "explanation": explanation, "hands": hands}
