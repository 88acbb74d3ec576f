"""Replaces a hint that would let go of a result that is certain."""

from functools import lru_cache

from engine.bots.skat.contract import Plan, best_plan
from engine.bots.skat.seen import Seen, read_view
from engine.bots.views import View
from engine.skat.cards import Card
from engine.skat.certain import Endgame, certain_game
from engine.skat.deal import Phase
from engine.skat.kontra import DOUBLINGS
from engine.skat.notation import PASS, write_declaration
from engine.skat.value import Result


def keep_certain(view: View, move: str) -> str:
    seen = read_view(view)
    if seen.is_ramsch or move in DOUBLINGS:
        return move
    if seen.phase is Phase.PLAYING:
        return _safe_card(seen, move) if seen.seat == seen.declarer else move
    if seen.picked_up or not (certain := certain_game(seen.hand, seen.seat)):
        return move
    if seen.phase is Phase.AUCTION:
        return seen.stay_in if move == PASS and seen.next_bid and seen.next_bid <= certain.value else move
    bid, plan = seen.auction.bid, Plan(certain.declaration, (), certain.value, chance=1)
    is_best = bid <= plan.value and plan.worth(bid, seen.rules) >= best_plan(seen).worth(bid, seen.rules)
    return write_declaration(plan.declaration) if is_best else move


def _safe_card(seen: Seen, card: Card) -> Card:
    safe = _safest(seen.ending)
    return safe[0] if safe and card not in safe else card


@lru_cache(maxsize=256)
def _safest(ending: Endgame) -> tuple[Card, ...]:
    """The cards that hold on to the best result that is certain. A reload must not repeat the search."""
    safe: list[Card] = []
    for result in (Result.MADE, Result.SCHNEIDER, Result.SCHWARZ):
        if not (cards := ending.safe_cards(result)):
            break
        safe = cards
    return tuple(safe)
