"""What a declarer has, and what he needs."""

from engine.skat.cards import card_points, matadors
from engine.skat.deal import Deal
from engine.skat.value import Result, Valuation


def goal(deal: Deal) -> Result | None:
    """The least result that makes both the game and the bid; None if none does."""
    assert deal.declaration
    assert deal.declarer is not None
    run = matadors(deal.twelve(deal.declarer), deal.declaration.game)
    return next(
        (each for each in Result if Valuation(deal.declaration, run, each, deal.auction.bid).won), None
    )


def banked(deal: Deal) -> int:
    """The declarer's card points so far, with the skat."""
    return card_points([*deal.skat, *(card for trick in deal.declarer_tricks for card in trick.cards)])
