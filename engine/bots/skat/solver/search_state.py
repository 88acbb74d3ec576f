"""What a search works with: the rules of its game as tables, and what it has found out so far.

Seat 0 is the declarer. Within one deal, the cards left and the seat to lead identify a position.
"""

from typing import cast

import numba
import numpy as np

from engine.bots.compiled import Record, jit_entry, jit_inline
from engine.bots.skat.bits import BEATS, FOLLOWS, POINTS, TRUMP_CARDS

_TRANSPOSITION_BITS = 16
LAST_DEAL = 2**9 - 1
UNKNOWN = -1
# Not a plain int: a recursive call with a literal in it crashes when it is loaded from numba's cache.
NO_CARD = cast(int, np.int64(32))
_BYTE_POINTS = POINTS.reshape(3, 4, 8) @ (np.arange(256) >> np.arange(8)[:, None] & 1)

_TRUMP_BOUNDS = np.dtype(
    [
        ("cashable", np.int64, 3),  # by leader; see `sure._pack_cashed`
        ("ruffers", np.uint8, 3),  # which of the next two seats has trumps left after that
        ("his", np.uint8),  # points in the declarer's trumps that cannot be caught
        ("theirs", np.uint8),
        ("deal", np.int16),
    ],
    align=True,
)
SEARCH_STATE = np.dtype(
    [
        ("follows", np.int64, 32),
        ("beats", np.int64, 32),
        ("points", np.int64, 32),
        ("byte_points", np.uint8, (4, 256)),  # of any set of cards, a byte at a time
        ("trumps", np.int64),
        ("hands", np.int64, 5),  # as they were at the start; seats 0 and 1 twice, to save a division
        ("deal", np.int64),  # counts the deals solved; it is in every key, so old entries never match
        ("priorities", np.int64, (31, 32)),  # by the number of cards left, and card
        ("trump_bounds", _TRUMP_BOUNDS, 2**11),
        ("cashable", np.int64, (3, 4, 4, 2**7)),  # by leader, who can ruff, suit, and its cards left
        ("transpositions", np.int64, 2**_TRANSPOSITION_BITS),
    ],
    align=True,
)


def new_state() -> Record:
    """It takes 1 MB, and only one thread may use it."""
    return np.zeros(1, SEARCH_STATE)[0]


@jit_entry(numba.void(numba.from_dtype(SEARCH_STATE), *[numba.int64] * 4))
def begin_deal(state: Record, kind: int, declarer: int, left: int, right: int) -> None:
    """Takes the three hands, and forgets what was found out about the deal before."""
    if state.deal == LAST_DEAL:
        state.deal = 0
        state.transpositions.fill(0)
        for bounds in state.trump_bounds:
            bounds.deal = 0
    state.deal += 1
    state.cashable.fill(UNKNOWN)
    for card in range(32):
        state.follows[card], state.beats[card] = FOLLOWS[kind, card], BEATS[kind, card]
        state.points[card] = POINTS[kind, card]
    for byte in range(4):
        for cards in range(256):
            state.byte_points[byte, cards] = _BYTE_POINTS[kind, byte, cards]
    state.trumps = TRUMP_CARDS[kind]
    for seat, hand in enumerate((declarer, left, right, declarer, left)):
        state.hands[seat] = hand


@jit_inline
def points_of(state: Record, cards: int) -> int:
    table = state.byte_points
    low = np.int64(table[0, cards & 255]) + np.int64(table[1, cards >> 8 & 255])
    return int(low + np.int64(table[2, cards >> 16 & 255]) + np.int64(table[3, cards >> 24 & 255]))


@jit_inline
def _key(state: Record, cards: int, leader: int) -> int:
    return int((state.deal * 4 + leader) << 32 | cards)


@jit_inline
def _slot(key: int) -> int:
    return key * 0x5851F42D4C957F2D >> 64 - _TRANSPOSITION_BITS & (1 << _TRANSPOSITION_BITS) - 2


@jit_inline
def look_up(state: Record, cards: int, leader: int) -> tuple[int, int, int]:
    """Returns the lower bound, the upper bound and the best lead that the transposition table holds."""
    key = _key(state, cards, leader)
    first, second = state.transpositions[_slot(key)], state.transpositions[_slot(key) + 1]
    found = first if first >> 20 == key else second if second >> 20 == key else NO_CARD << 14 | 127 << 7
    return found & 127, found >> 7 & 127, found >> 14 & 63


@jit_inline
def store(state: Record, cards: int, leader: int, least: int, most: int, lead: int) -> None:
    """Writes to the transposition table. Each bucket holds two positions, and the older one is dropped."""
    key = _key(state, cards, leader)
    slot = _slot(key)
    if state.transpositions[slot] >> 20 != key:
        state.transpositions[slot + 1] = state.transpositions[slot]
    state.transpositions[slot] = key << 20 | lead << 14 | most << 7 | least
