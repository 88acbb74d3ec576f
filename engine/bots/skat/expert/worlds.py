"""Where the unseen cards may lie, and what comes of each card there. A world is three hands and a skat.

Every function takes three positions: the start of play, and two as scratch space.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.bots.compiled import Record, count, jit_entry, jit_helper, jit_inline
from engine.bots.skat.bits import matador_run
from engine.bots.skat.expert.hand_features import encode_bidder, encode_declarer
from engine.bots.skat.expert.network import BIDDER_FIT, DECLARER_FIT, Networks, forward
from engine.bots.skat.expert.policy import lowest_equal, play_out, rate_cards
from engine.bots.skat.expert.position import DECLARER, SKAT, declarer_points, play, result

Integers = NDArray[np.int64]

START, _NOW, TRIAL = range(3)
POLICYS_CARD = -1  # a card to try: whichever the policy plays
# Others do not bid and play quite as the networks do, so what the networks infer counts for less.
_TRUST_IN_FIT, _TRUST_IN_PLAY, _ANY_CARD = 0.8, 0.55, 0.05
_WARM_UP_SWAPS, _SWAPS_A_WORLD = 300, 8


@jit_inline
def any_of(cards: int) -> int:
    """One card as a set, or none if there is none."""
    for _ in range(int(np.random.random() * count(cards))):
        cards &= cards - 1
    return cards & -cards


@jit_helper
def _fit(networks: Networks, buffers: Record, position: Record, seat: int) -> float:
    """The log of how much likelier a seat's bids, game and discards make its cards in this world."""
    inputs = buffers.inputs
    inputs.options, inputs.common[0] = 1, 0
    if seat == DECLARER:
        inputs.network = DECLARER_FIT + position.kind
        encode_declarer(inputs.features[0], position, True)
    else:
        inputs.network = BIDDER_FIT
        hand, bid, declined = position.hands[seat], position.bids[seat], position.declined[seat]
        encode_bidder(inputs.features[0], hand, position.game, bid, declined)
    forward(networks, inputs, buffers.activations)
    return float(_TRUST_IN_FIT * buffers.activations.outputs[0, 0])


@jit_inline
def _new_fit(networks: Networks, buffers: Record, positions: Any, seat: int, fit: float) -> float:
    """A seat's fit in the trial, which is the old one if its cards are."""
    now, trial = positions[_NOW].hands, positions[TRIAL].hands
    is_same = now[seat] == trial[seat] and (seat != DECLARER or now[SKAT] == trial[SKAT])
    return fit if is_same else _fit(networks, buffers, positions[TRIAL], seat)


@jit_helper
def _propose(hands: Integers, allowed: Integers, viewer: int) -> bool:
    """Swaps two unseen cards, or passes three round. Each change is as likely as the one that undoes it."""
    turn = int(np.random.random() * 6)
    one, two, three = (
        (viewer + 1 + turn % 3) % 4,
        (viewer + 1 + (turn + 1) % 3) % 4,
        (viewer + 1 + (turn + 2) % 3) % 4,
    )
    if not allowed[SKAT]:
        one, two, three = 1, 2, SKAT
    if np.random.random() < 0.85 or not allowed[SKAT]:
        first, second = any_of(hands[one] & allowed[two]), any_of(hands[two] & allowed[one])
        third, three = second, two
    else:
        if turn > 2:
            two, three = three, two
        first, second = any_of(hands[one] & allowed[one]), any_of(hands[two] & allowed[two])
        third = any_of(hands[three] & allowed[three])
    if not (first & allowed[two] and second & allowed[three] and third & allowed[one]):
        return False
    hands[one] ^= first ^ third
    hands[two] ^= second ^ first
    hands[three] ^= third ^ second
    return True


@jit_entry()
def draw(
    networks: Networks,
    buffers: Record,
    positions: Any,
    allowed: Integers,
    viewer: int,
    seed: int,
    worlds: Integers,
) -> None:
    """Fills `worlds` by a Metropolis walk from the start's own.

    `allowed` has the unseen cards that each place may hold.
    """
    np.random.seed(seed)
    positions[_NOW] = positions[TRIAL] = positions[START]
    now, trial = positions[_NOW].hands, positions[TRIAL].hands
    left, right = (viewer + 1) % 3, (viewer + 2) % 3
    fits = _fit(networks, buffers, positions[_NOW], left), _fit(networks, buffers, positions[_NOW], right)
    for world in range(len(worlds)):
        for _ in range(_SWAPS_A_WORLD if world else _WARM_UP_SWAPS):
            if not _propose(trial, allowed, viewer):
                continue
            left_fit = _new_fit(networks, buffers, positions, left, fits[0])
            right_fit = _new_fit(networks, buffers, positions, right, fits[1])
            gain = left_fit + right_fit - fits[0] - fits[1]
            accepted = gain >= 0 or np.random.random() < np.exp(gain)
            fits = (left_fit, right_fit) if accepted else fits
            for place in range(4):
                now[place] = trial[place] = trial[place] if accepted else now[place]
        for place in range(4):
            worlds[world, place] = now[place]


@jit_inline
def begin(positions: Any, world: Integers) -> Record:
    positions[_NOW] = positions[START]
    for place in range(4):
        positions[_NOW].hands[place] = world[place]
    return positions[_NOW]


@jit_helper
def _chance_of_card(networks: Networks, buffers: Record, position: Record, card: int) -> float:
    best, meant = rate_cards(networks, buffers, position), lowest_equal(position, card)
    if buffers.inputs.options == 1:
        return 1.0
    total = own = 0.0
    for option in range(buffers.inputs.options):
        odds = np.exp(
            _TRUST_IN_PLAY * (buffers.activations.outputs[option, 0] - buffers.activations.outputs[best, 0])
        )
        total += odds
        own += odds * (buffers.inputs.cards[option] == meant)
    return float((1 - _ANY_CARD) * own / total + _ANY_CARD / buffers.inputs.options)


@jit_entry()
def weigh(
    networks: Networks,
    buffers: Record,
    positions: Any,
    plays: Integers,
    viewer: int,
    worlds: Integers,
    weights: Any,
) -> None:
    """Multiplies each world's weight by the chance that the others would have played as they did."""
    for world in range(len(worlds)):
        position = begin(positions, worlds[world])
        for card in plays:
            if position.to_move != viewer:
                weights[world] *= _chance_of_card(networks, buffers, position, card)
            play(position, card)


@jit_entry()
def try_cards(
    networks: Networks,
    buffers: Record,
    positions: Any,
    plays: Integers,
    cards: Integers,
    worlds: Integers,
    ends: Integers,
) -> None:
    """Plays each card out in each world. An end is the matadors, the Result and the declarer's points.

    With no cards to try, only leaves the policy's rating of the first world in the buffers.
    """
    for world in range(len(worlds)):
        position, trial = begin(positions, worlds[world]), positions[TRIAL]
        matadors = matador_run(position.hands[DECLARER] | position.hands[SKAT], position.kind)
        for card in plays:
            play(position, card)
        if not len(cards):
            rate_cards(networks, buffers, position)
        for at in range(len(cards)):
            positions[TRIAL] = position
            if cards[at] != POLICYS_CARD:
                play(trial, cards[at])
            play_out(networks, buffers, trial)
            ends[0, at, world] = matadors
            ends[1, at, world] = result(trial)
            ends[2, at, world] = declarer_points(trial)
