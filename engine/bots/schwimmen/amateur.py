"""The two levels that play by rules of thumb. A turn is the hand that it leaves, or KNOCKS."""

from engine.bots.keyed_random import KeyedRandom
from engine.bots.schwimmen.hands import BITS, as_bits, best_hand, merits, values
from engine.bots.schwimmen.seen import Seen
from engine.thirty_one.hands import THIRTY_ONE, hand_value
from engine.thirty_one.rules import Rules
from engine.thirty_one.schwimmen import ALL, KEEP, KNOCK, PUSH, SPARE

KNOCKS = 0
_KEEPS_FROM = 17  # about the value of three cards at random


class Thumb:
    """The club player's turn, which the expert also expects of everybody."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.values, self.merits = values(rules.three_of_a_kind), merits(rules.three_of_a_kind)
        self._least, self._players = rules.knock_minimum or 0, players

    def enough_to_knock(self, turns: int) -> float:
        """The fewer turns that the others have had, the likelier that one of them is lower."""
        return max(self._least, min(22 + 2 * turns / self._players, 27))

    def turn(self, hand: int, middle: int, turns: int, *, knocked: bool) -> int:
        value = self.values
        best = best_hand(hand, middle, value.__getitem__)
        if knocked or value[best] >= THIRTY_ONE:
            return best
        if best == hand and value[hand] >= self.enough_to_knock(turns):
            return KNOCKS
        return best_hand(hand, middle, self.merits.__getitem__)


def written(seen: Seen, turn: int) -> str:
    if turn == KNOCKS:
        return KNOCK
    given = [card for card in seen.hand if not BITS[card] & turn]
    taken = [card for card in seen.middle if BITS[card] & turn]
    return {0: PUSH, 3: ALL}.get(len(given)) or f"{given[0]}.{taken[0]}"


def as_dealer(seen: Seen) -> str:
    return KEEP if hand_value(seen.hand, seen.rules) >= _KEEPS_FROM else SPARE


def club(seen: Seen) -> str:
    """Collects toward a suit or three of a kind, and knocks when the middle has nothing for a good hand."""
    hand, middle, thumb = as_bits(seen.hand), as_bits(seen.middle), Thumb(seen.rules, len(seen.held))
    return written(seen, thumb.turn(hand, middle, len(seen.turns), knocked=seen.knocker is not None))


def beginner(seen: Seen, random: KeyedRandom) -> str:
    """Takes whatever helps at once, and knocks late."""
    value, hand = values(seen.rules.three_of_a_kind), as_bits(seen.hand)
    best = best_hand(hand, as_bits(seen.middle), value.__getitem__)
    knocks = best == hand and KNOCK in seen.legal_moves and value[hand] >= random.between(24, 30)
    return written(seen, KNOCKS if knocks else best)
