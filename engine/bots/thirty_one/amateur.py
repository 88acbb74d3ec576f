"""The two levels that play by rules of thumb."""

from statistics import fmean

from engine.bots.keyed_random import KeyedRandom
from engine.bots.thirty_one.seen import Seen
from engine.thirty_one.hands import THIRTY_ONE, Card, hand_value
from engine.thirty_one.rules import Rules


def beginner(seen: Seen, random: KeyedRandom) -> str:
    """Takes whatever helps at once, and knocks late, however the deal has gone."""
    if seen.drawing:
        return _discard(seen)
    if _may_knock(seen) and seen.value >= random.between(25, 29):
        return "knock"
    return _draw(seen, takes_pile=seen.value_with(seen.pile[-1]) > seen.value)


def club(seen: Seen) -> str:
    """Weighs the upcard against the stock, and knocks early, before the others have collected."""
    if seen.drawing:
        return _discard(seen)
    with_upcard = seen.value_with(seen.pile[-1])
    enough = quick_knock(len(seen.held) - 1, sum(turn.seat == seen.seat for turn in seen.turns))
    if _may_knock(seen) and seen.value >= enough and with_upcard < seen.value + 6:
        return "knock"
    from_stock = fmean(max(seen.value, seen.value_with(card)) for card in seen.unseen) if seen.stock else 0
    return _draw(seen, takes_pile=with_upcard > max(seen.value, from_stock))


def quick_knock(rivals: int, turns: int) -> float:
    """The hand that is likely to beat the lowest of so many rivals, after so many turns each."""
    return float(min(29, 21.5 + 1.3 * turns - 2.5 * min(rivals, 3) ** 0.7))


def _may_knock(seen: Seen) -> bool:
    return "knock" in seen.legal_moves and seen.value_with(seen.pile[-1]) < THIRTY_ONE


def _draw(seen: Seen, takes_pile: bool) -> str:
    if takes_pile:
        return "pile"
    return "stock" if seen.stock else "stand"


def _discard(seen: Seen) -> Card:
    """Keeps the best three, and among equals the higher cards, which the next player would like too."""
    cards = sorted(seen.legal_moves)
    return max(cards, key=lambda card: (seen.value_without(card), -hand_value([card], Rules())))
