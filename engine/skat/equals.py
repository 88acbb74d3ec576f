"""Which cards are equal in play: whichever of them is chosen, the deal can go on in just the same ways."""

from collections.abc import Collection, Hashable, Sequence
from itertools import combinations, groupby

from engine.skat.cards import Card, card_points, playable, suits, winning_card
from engine.skat.games import Game


def card_choices(
    hand: Sequence[Card], trick: Sequence[Card], out: Collection[Card], game: Game
) -> list[tuple[Card, ...]]:
    """The legal cards in groups of equals, each from its highest. `out` is what the others may still hold.

    Equal cards are of one suit and count the same, and no card that they can still meet lies between them.
    """
    legal = playable(hand, trick, game)
    live = {*legal, *out, *([winning_card(trick, game)] if trick else [])}
    return [
        tuple(run)
        for suit in suits(game)
        for (is_legal, _worth), run in groupby(
            (card for card in suit if card in live), key=lambda card: (card in legal, _points([card], game))
        )
        if is_legal
    ]


def equal_discards(twelve: Collection[Card], two: Collection[Card], game: Game) -> list[tuple[Card, Card]]:
    """All pairs that bank as much and leave the same hand, but for the names of cards or suits."""

    def outcome(away: Collection[Card]) -> Hashable:
        trumps, *plain = (
            tuple((card in twelve, _points([card], game)) for card in suit if card not in away)
            for suit in suits(game)
        )
        return trumps, tuple(sorted(plain))

    wanted, banked = outcome(two), _points(two, game)
    pairs = combinations(sorted(twelve), 2)
    return [pair for pair in pairs if _points(pair, game) == banked and outcome(pair) == wanted]


def _points(cards: Collection[Card], game: Game) -> int:
    return 0 if game is Game.NULL else card_points(cards)
