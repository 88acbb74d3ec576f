"""What comes of each card in each world if all play their best with open cards. Compiled."""

from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from engine.bots.compiled import Record, jit_entry, jit_inline, lowest
from engine.bots.skat.bits import points_in
from engine.bots.skat.expert.position import POSITION, declarer_points, play
from engine.bots.skat.expert.worlds import TRIAL, Integers, begin
from engine.bots.skat.solver.search_state import NO_CARD, SEARCH_STATE, begin_deal
from engine.bots.skat.solver.trump_search import search
from engine.skat.value import TO_WIN


@jit_inline
def _declarer_wins(state: Record, position: Record) -> bool:
    cards = position.hands[0] | position.hands[1] | position.hands[2] | position.trick
    need, left = TO_WIN - declarer_points(position), points_in(cards, position.kind)
    if not 0 < need <= left:
        return need <= 0
    lead = position.lead if position.on_table else NO_CARD
    second = lowest(position.trick ^ 1 << lead) if position.on_table == 2 else NO_CARD
    leader = (position.to_move + 3 - position.on_table) % 3
    return search(state, cards, leader, need, left, lead, second) >= need


@jit_entry(
    numba.void(
        numba.from_dtype(SEARCH_STATE),
        numba.from_dtype(POSITION)[::1],
        numba.int64[::1],
        numba.int64[::1],
        numba.int64[:, ::1],
        numba.boolean[:, ::1],
    )
)
def solve_cards(
    state: Record, positions: Any, plays: Integers, cards: Integers, worlds: Integers, wins: NDArray[np.bool_]
) -> None:
    """By card and world, whether the declarer of a suit game or Grand reaches 61 points."""
    for world in range(len(worlds)):
        position = begin(positions, worlds[world])
        begin_deal(state, position.kind, position.hands[0], position.hands[1], position.hands[2])
        for card in plays:
            play(position, card)
        for at in range(len(cards)):
            positions[TRIAL] = position
            play(positions[TRIAL], cards[at])
            wins[at, world] = _declarer_wins(state, positions[TRIAL])
