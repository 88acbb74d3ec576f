"""The 52 cards, such as "SA" for the ace of spades, and what three of them are worth."""

from collections.abc import Sequence

from engine.thirty_one.rules import Rules

Card = str

THIRTY_ONE = 31
SUITS = "CSHD"
_POINTS = {"A": 11, "K": 10, "Q": 10, "J": 10, "T": 10} | {str(pips): pips for pips in range(9, 1, -1)}
DECK = tuple(suit + rank for suit in SUITS for rank in _POINTS)


def hand_value(cards: Sequence[Card], rules: Rules) -> float:
    if rules.three_of_a_kind and len({card[1] for card in cards}) == 1:
        return rules.three_of_a_kind
    return max(sum(_POINTS[card[1]] for card in cards if card[0] == suit) for suit in SUITS)


def is_hand_value(value: float, rules: Rules) -> bool:
    return value in range(2, THIRTY_ONE + 1) or value == rules.three_of_a_kind
