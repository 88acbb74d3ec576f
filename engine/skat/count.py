"""Counts up a deal: what each side has or is sure of, and at the end the facts that a scorekeeper enters."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from engine.skat.cards import TRUMPS, Card, card_points, matadors
from engine.skat.deal import Deal, Phase
from engine.skat.facts import Ending, Facts, evaluate
from engine.skat.games import Declaration, Game
from engine.skat.value import POINTS, Result, Valuation, needed


def is_decided(deal: Deal) -> bool:
    """Says whether the deal is over or an announcement has failed, so that the score cannot change."""
    if deal.phase is Phase.OVER:
        return True
    if deal.declaration is None:
        return False
    if deal.declaration.schwarz_announced:
        return len(deal.declarer_tricks) < len(deal.tricks)
    return deal.declaration.schneider_announced and 120 - defended(deal) not in POINTS[Result.SCHNEIDER]


def count(deal: Deal) -> Facts | None:
    """The facts of a decided deal; None if no game was declared.

    By the official rules, a side that gives up is charged no level that its cards exclude. Nobody has
    counted such a result, so it has ticks instead of card points and tricks.
    """
    facts = count_cards(deal)
    if not (facts and deal.official) or deal.given_up_by is None or facts.ending or facts.game is Game.NULL:
        return facts
    counted = evaluate(facts)
    possible = replace(counted, result=_still_possible(deal, counted.result))
    if possible.result is counted.result:
        return facts
    schneider = possible.result is (Result.SCHNEIDER if possible.won else Result.OWN_SCHNEIDER)
    return replace(facts, points=None, tricks=None, won=possible.won, schneider=schneider)


def count_cards(deal: Deal) -> Facts | None:
    """Counts the deal with all cards not yet taken going to the side that did not give up."""
    said, declarer = deal.declaration, deal.declarer
    if said is None or declarer is None:
        return None
    points, tricks = banked(deal), len(deal.declarer_tricks)
    ending = None
    if deal.given_up_by == declarer:
        ending = Ending.CONCEDED if _concedes(deal, said, declarer) else None
    elif deal.given_up_by is not None and said.game is not Game.NULL:
        # The open trick and every unplayed card go to the declarer.
        points, tricks = 120 - defended(deal), tricks + 10 - len(deal.tricks)
    return Facts(
        matadors=matadors(deal.twelve(declarer), said.game) or None,
        bid=deal.auction.bid,
        points=points,
        tricks=tricks,
        ending=ending,
        **vars(said),
    )


def ramsch_facts(deal: Deal) -> dict[str, Any]:
    """Counts a finished Ramsch, with forehand as seat 1. The skat goes with the last trick."""
    taken: list[list[Card]] = [[], [], []]
    for trick in deal.tricks:
        taken[trick.winner] += trick.cards
    taken[deal.leader] += deal.skat
    return {
        "card_points": [card_points(cards) for cards in taken],
        "no_trick": [seat for seat, cards in enumerate(taken, 1) if not cards],
        "pushes": sum(deal.pushed),
    }


def prospect(deal: Deal, said: Declaration) -> Valuation:
    """What a game would be worth if just made, by the cards that the declarer has seen."""
    assert deal.declarer is not None
    seen = deal.hands[deal.declarer] + (deal.skat if deal.picked_up else ())
    return just_made(said, seen, deal.auction.bid)


def just_made(said: Declaration, cards: Collection[Card], bid: int | None = None) -> Valuation:
    """The game with the matadors in these cards, and with no better result than it needs."""
    return Valuation(said, matadors(cards, said.game), needed(said), bid)


def _still_possible(deal: Deal, result: Result) -> Result:
    """Sure tricks can save the side that gave up from Schwarz and Schneider, but not from losing."""
    by_declarer = deal.given_up_by == deal.declarer
    side = [seat for seat in range(3) if (seat == deal.declarer) == by_declarer]
    points, tricks = least_taken(replace(deal, given_up_by=None), side)
    if points not in POINTS[Result.OWN_SCHNEIDER]:
        return max(result, Result.SHORT) if by_declarer else min(result, Result.MADE)
    if tricks:
        return max(result, Result.OWN_SCHNEIDER) if by_declarer else min(result, Result.SCHNEIDER)
    return result


def _concedes(deal: Deal, said: Declaration, declarer: int) -> bool:
    """Says whether giving up is a concession. From his second card on, he keeps only what he has taken."""
    return said.game is Game.NULL or len(deal.hands[declarer]) >= 9


def least_taken(deal: Deal, side: Collection[int]) -> tuple[int, int]:
    """The card points and tricks that a side has, or gets by the open trick and trumps however it plays."""
    assert deal.declaration
    if deal.trick:
        seat = (deal.leader + len(deal.trick)) % 3
        ends = [least_taken(deal.play(seat, card), side) for card in deal.legal_cards]
        return min(points for points, _tricks in ends), min(tricks for _points, tricks in ends)
    trumps = TRUMPS[deal.declaration.game]
    against = [card for seat, hand in enumerate(deal.hands) if seat not in side for card in hand]
    sure = [_unbeaten(deal.hands[seat], against, trumps) for seat in side]
    taken = [trick.cards for trick in deal.tricks if trick.winner in side]
    skat = deal.skat if deal.declarer in side else ()
    # Two partners can play their sure trumps to the same tricks.
    return sum(map(card_points, [skat, *taken, *sure])), len(taken) + max(map(len, sure))


def _unbeaten(hand: Collection[Card], against: Collection[Card], trumps: tuple[Card, ...]) -> list[Card]:
    """Each trump of the other side can catch one lower trump of this hand. The cheapest are left over."""
    catchers = 0
    caught: list[Card] = []
    left = []
    for card in trumps:
        catchers += card in against
        if card in hand:
            caught.append(card)
            if len(caught) > catchers:
                caught.sort(key=lambda each: card_points([each]))
                left.append(caught.pop(0))
    return left


def goal(deal: Deal) -> Result | None:
    """The least result that makes both the game and the bid; None if none does."""
    assert deal.declaration
    assert deal.declarer is not None
    run = matadors(deal.twelve(deal.declarer), deal.declaration.game)
    games = (Valuation(deal.declaration, run, each, deal.auction.bid) for each in Result)
    return next((game.result for game in games if game.won), None)


def banked(deal: Deal) -> int:
    """The declarer's card points so far, with the skat."""
    return card_points([*deal.skat, *(card for trick in deal.declarer_tricks for card in trick.cards)])


def defended(deal: Deal) -> int:
    """The defenders' card points so far."""
    return sum(card_points(trick.cards) for trick in deal.tricks if trick.winner != deal.declarer)
