"""Finds positions in which, with open cards, one choice wins and every other loses."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from engine.bots.keyed_random import KeyedRandom
from engine.bots.levels import choose
from engine.bots.skat.solver.solve import Solver
from engine.coach.skat.open_cards import after_each_card, best_play
from engine.skat.cards import DECK, Card
from engine.skat.count import goal
from engine.skat.deal import Deal, Phase
from engine.skat.equals import card_choices
from engine.skat.value import Result
from engine.skat.view import Log

_CARDS_IN_HAND = range(3, 8)  # with more, nobody can work it out
_LEAST_CHOICE = 3


@dataclass(frozen=True)
class Find:
    deal: Deal
    solution: Card  # the highest, if the winning card has equals
    values: dict[Card, float]  # of every legal card, as in a Standing
    line: list[tuple[int, Card]]  # best play from the solution to the end


def mine(logs: Sequence[Log]) -> Find | None:
    """Finds the shortest puzzle that its player missed: a card that anyone would play makes no puzzle."""
    solver = Solver()
    for before, after in reversed(list(pairwise(logs))):
        deal, made = before.deal, after.moves[-1]
        if (
            deal.phase is not Phase.PLAYING
            or goal(deal) is not Result.MADE
            or made.move not in deal.legal_cards
        ):
            continue
        if len(deal.hands[made.seat]) in _CARDS_IN_HAND and len(open_to_it := choices(deal)) >= _LEAST_CHOICE:
            ends = after_each_card(solver, deal)
            winners = [cards for cards in open_to_it if ends[cards[0]].winning]
            if len(winners) == 1 and made.move not in winners[0]:
                solution, values = winners[0][0], {card: end.value for card, end in ends.items()}
                rest = best_play(solver, deal.play(made.seat, solution))
                return Find(deal, solution, values, [(made.seat, solution), *rest])
    return None


def bots_deal(number: int) -> list[Log]:
    """A deal among three club players at every step, the same on every installation."""
    logs = [Log(Deal.start(sorted(DECK, key=lambda card: KeyedRandom("puzzle", number, card).number())))]
    while (seat := logs[-1].to_move) is not None:
        logs.append(logs[-1].after(seat, choose(logs[-1].view(seat), "club", 0)))
    return logs


def choices(deal: Deal) -> list[tuple[Card, ...]]:
    """Groups equal cards with all cards open, so that the skat's cards separate none."""
    assert deal.declaration
    out = [card for seat, hand in enumerate(deal.hands) if seat != deal.to_move for card in hand]
    return card_choices(deal.legal_cards, deal.trick, out, deal.declaration.game)
