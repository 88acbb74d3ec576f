"""The odds of every hand and style that another player may have, from what he took, left and threw away."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.bots.compiled import Record, jit_entry, jit_inline
from engine.bots.thirty_one.triples import HANDS, best_swap, lookup_for, swapped
from engine.thirty_one.hands import THIRTY_ONE

MOVES = ("stock", "pile", "knock", "stand")
STOCK, PILE, KNOCK, STAND = range(4)

# A patient player takes whatever helps, and waits for a good hand. A quick one leaves an upcard that helps
# less than a draw would, and knocks as soon as he is likely to be ahead of somebody.
STYLES = 2
PATIENT, QUICK = range(STYLES)
PATIENT_KNOCK = 24.5
TOO_GOOD_TO_LEAVE = 6  # a quick player would rather take an upcard that adds so much than knock

Odds = NDArray[np.float32]  # by hand and style
# A move, the upcard, the discard or -1, the least that he may knock with, and what a quick player would need.
Turn = tuple[int, int, int, int, float]

# By half points above or below what he needs. Nothing is ruled out, because people play in all sorts of ways.
_EVEN = 2 * THIRTY_ONE
_KNOCKS = 0.005 + 0.96 / (1 + np.exp(_EVEN - np.arange(2 * _EVEN + 1)))


@jit_inline
def _chance_of_move(lookup: Record, hand: int, with_upcard: float, turn: Turn, style: int) -> float:
    move, _, _, knock_from, quick = turn
    value = lookup.value[hand]
    knocks = _KNOCKS[_EVEN + int(np.floor(2 * (value - (quick if style == QUICK else PATIENT_KNOCK)) + 0.5))]
    if style == QUICK and with_upcard >= value + TOO_GOOD_TO_LEAVE:
        knocks *= 0.05
    knocks *= value >= knock_from
    if move == KNOCK:
        return float(knocks)
    bar = lookup.next_value[hand] if style == QUICK else value
    takes = (
        0.98 if with_upcard > bar + 2 else 0.9 if with_upcard > bar else 0.1 if with_upcard > value else 0.01
    )
    return float((1 - knocks) * (takes if move == PILE else 1 - takes))


@jit_inline
def _chance_of_discard(lookup: Record, kept: int, discard: int) -> float:
    other, goes = best_swap(lookup, lookup.value, kept, discard)
    if lookup.value[other] == lookup.value[kept]:
        return 1.0 if lookup.points[discard] <= lookup.points[goes] else 0.1
    return 1.0 if lookup.value[other] < lookup.value[kept] else 0.01


@jit_entry()
def _update(lookup: Record, before: Odds, turn: Turn, moved: Odds, after: Odds) -> None:
    """`moved` and `after` start at zero."""
    move, upcard, discard, _, _ = turn
    for hand in range(HANDS):
        if before[hand, PATIENT] and lookup.value[hand] < THIRTY_ONE and not lookup.sets[hand] >> upcard & 1:
            with_upcard = lookup.value[best_swap(lookup, lookup.value, hand, upcard)[0]]
            for style in range(STYLES):
                chance = _chance_of_move(lookup, hand, with_upcard, turn, style)
                moved[hand, style] = before[hand, style] * chance
    for hand in range(HANDS):
        if discard < 0:
            for style in range(STYLES):
                after[hand, style] = moved[hand, style]
        elif not lookup.sets[hand] >> discard & 1 and (move == STOCK or lookup.sets[hand] >> upcard & 1):
            chance = _chance_of_discard(lookup, hand, discard)
            for style in range(STYLES):
                total = moved[hand, style] if move == STOCK else 0.0  # he threw what he drew
                for place in range(3):
                    if move == STOCK or lookup.cards[hand, place] == upcard:
                        total += moved[swapped(lookup, hand, place, discard), style]
                after[hand, style] = total * chance


@lru_cache(maxsize=64)
def odds_after(three_of_a_kind: float | None, turns: tuple[Turn, ...]) -> Odds:
    """Cards that are known to lie elsewhere are not yet ruled out."""
    if not turns:
        return np.ones((HANDS, STYLES), np.float32)
    before = odds_after(three_of_a_kind, turns[:-1])
    after = np.zeros_like(before)
    _update(lookup_for(three_of_a_kind), before, turns[-1], np.zeros_like(before), after)
    return after / (after.max() or np.float32(1))
