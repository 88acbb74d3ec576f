"""Plays deals with the networks as they stand, and writes down what can be learnt from them."""

from typing import Any

import numba
import numpy as np

from engine.bots.compiled import Record, jit_helper, jit_inline
from engine.bots.skat.bits import ALL_CARDS, NULL
from engine.bots.skat.expert import network as net
from engine.bots.skat.expert.hand_features import DEFENCE_RANGE, encode_bidder, encode_declarer
from engine.bots.skat.expert.network import Networks
from engine.bots.skat.expert.policy import play_out, rate_cards
from engine.bots.skat.expert.position import (
    BEFORE_THE_SKAT,
    DECLARER,
    POSITION,
    SKAT,
    declarer_points,
    is_over,
    play,
    result,
)
from engine.bots.skat.expert.prospects import encode_outcome
from engine.bots.skat.expert.worlds import any_of
from engine.skat.standings import GAME_BONUS
from engine.skat.value import Result
from training import contracts
from training.contracts import AUCTION, DEFENDERS_BONUS, GAME_COUNT, STEP

# For the declarer, by Result, as a share of what lies between winning and losing.
_LEVELS = np.array([-0.1, -0.07, 0, 0, 0.06, 0.1])
_PER_POINT = 0.002  # gives a direction where the result is the same
_SHORT, _MADE = int(Result.SHORT), int(Result.MADE)
_EXAMPLES_A_DEAL = 60  # at most

WORKSPACE = np.dtype([("buffers", net.BUFFERS), ("auction", AUCTION), ("written", np.int64)], align=True)
_FRESH, _GAME, _TRIAL = range(3)

End = tuple[int, int]  # the Result, and the declarer's points
_NOT_KNOWN = -1


@jit_inline
def _next_example(workspace: Record, examples: Any) -> Record:
    workspace.written += 1
    return examples[workspace.written - 1]


@jit_helper
def _reward(game: Record, reached: int, points: int) -> float:
    """The mover's reward. Early on, 59 or 62 points is mostly luck, so the step between is blurred."""
    blur = 0.7 * (7 - game.tricks[0] - game.tricks[1])
    won = 1 / (1 + np.exp((60.5 - points) / blur)) if blur > 0 and game.kind != NULL else reached >= _MADE
    reward = float(won + _LEVELS[reached] + _PER_POINT * points)
    return reward if game.to_move == DECLARER else -reward


@jit_inline
def _is_settled(game: Record) -> bool:
    """Won or lost, and nobody can be Schneider."""
    his, theirs = declarer_points(game), game.points[1]
    return bool(min(his, theirs) > 30 and (his > 60 or theirs >= 60))


@jit_helper
def _finish(networks: Networks, buffers: Record, position: Record) -> End:
    play_out(networks, buffers, position)
    return result(position), declarer_points(position)


@jit_helper
def _shortlist(buffers: Record, favourite: int, chosen: int, inputs: Record) -> None:
    """Leaves out most options that the policy is sure about: they cost a play-out and teach little."""
    least = buffers.activations.outputs[favourite, 0] - (3.5 if np.random.random() < 0.9 else 99)
    inputs.options = 0
    for option in range(buffers.inputs.options):
        if option == chosen or buffers.activations.outputs[option, 0] > least:
            inputs.cards[inputs.options] = buffers.inputs.cards[option]
            for at in range(buffers.inputs.features[option, 0] + 1):
                inputs.features[inputs.options, at] = buffers.inputs.features[option, at]
            inputs.options += 1


@jit_helper
def _explore(buffers: Record) -> int:
    """Samples an option by the policy's odds, and now and then at random."""
    if np.random.random() < 0.04:
        return int(np.random.randint(buffers.inputs.options))
    choice, best = 0, -np.inf
    for option in range(buffers.inputs.options):
        merit = buffers.activations.outputs[option, 0] - np.log(-np.log(np.random.random()))
        if merit > best:
            choice, best = option, merit
    return choice


@jit_helper
def _record_choice(
    networks: Networks, workspace: Record, positions: Any, example: Record, favourite: int, expected_end: End
) -> tuple[int, End]:
    """Plays each card out in the true deal. Returns the card to go on with, and the end that it led to."""
    game, buffers = positions[_GAME], workspace.buffers
    option, chosen_end = _explore(buffers), expected_end
    expected, chosen = int(buffers.inputs.cards[favourite]), int(buffers.inputs.cards[option])
    example.inputs = buffers.inputs
    _shortlist(buffers, favourite, option, example.inputs)
    if example.inputs.options == 1:
        return chosen, chosen_end
    workspace.written += 1
    for option in range(example.inputs.options):
        card, end = int(example.inputs.cards[option]), expected_end
        if card != expected or end[0] == _NOT_KNOWN:
            positions[_TRIAL] = game
            play(positions[_TRIAL], card)
            end = _finish(networks, buffers, positions[_TRIAL])
        example.targets[option] = _reward(game, end[0], end[1])
        chosen_end = end if card == chosen else chosen_end
    return chosen, chosen_end


@jit_helper
def _record_play(networks: Networks, workspace: Record, positions: Any, examples: Any) -> None:
    game, buffers, end = positions[_GAME], workspace.buffers, (_NOT_KNOWN, 0)
    settled_too = np.random.random() < 0.1
    while not is_over(game) and (settled_too or not _is_settled(game)):
        favourite = rate_cards(networks, buffers, game)
        card = int(buffers.inputs.cards[favourite])
        if buffers.inputs.options > 1:
            card, end = _record_choice(
                networks, workspace, positions, examples[workspace.written], favourite, end
            )
        play(game, card)


@jit_helper
def _record_outcome(networks: Networks, workspace: Record, positions: Any, examples: Any) -> int:
    example = _next_example(workspace, examples)
    encode_outcome(example.inputs, positions[_GAME])
    positions[_TRIAL] = positions[_GAME]
    reached = _finish(networks, workspace.buffers, positions[_TRIAL])[0]
    for output in range(net.OUTPUTS):
        example.targets[output] = reached >= _SHORT + output
    return reached


@jit_helper
def _record_pick_up(workspace: Record, position: Record, game: int, examples: Any) -> None:
    """Ten cards are worth what they turn out to be worth with the skat."""
    example, auction = _next_example(workspace, examples), workspace.auction
    contracts.seat_at(position, auction, auction.declarer, game, BEFORE_THE_SKAT)
    if np.random.random() < 0.5:  # as at the start of an auction
        position.bids[1] = position.bids[2] = 0
    encode_outcome(example.inputs, position)
    for output in range(net.OUTPUTS):
        example.targets[output] = auction.chances[game, output]


@jit_helper
def _swap_some(hand: int, skat: int) -> tuple[int, int]:
    """One to three swaps, each as likely as the one that undoes it."""
    for _ in range(np.random.randint(1, 4)):
        rest, where = ALL_CARDS & ~hand & ~skat, np.random.randint(4) if skat else 0
        swapped = any_of(skat if where == 3 else hand) | any_of(skat if where == 2 else rest)
        hand ^= swapped * (where != 3)
        skat ^= swapped * (where >= 2)
    return hand, skat


@jit_helper
def _record_fits(workspace: Record, positions: Any, examples: Any) -> None:
    game, other = positions[_GAME], positions[_TRIAL]
    positions[_TRIAL] = game
    other.hands[DECLARER], other.hands[SKAT] = _swap_some(game.hands[DECLARER], game.hands[SKAT])
    inputs = _next_example(workspace, examples).inputs
    inputs.network, inputs.options, inputs.common[0] = net.DECLARER_FIT + game.kind, 2, 0
    encode_declarer(inputs.features[0], game, True)
    encode_declarer(inputs.features[1], other, True)
    seat = np.random.randint(1, 3)
    inputs = _next_example(workspace, examples).inputs
    inputs.network, inputs.options, inputs.common[0] = net.BIDDER_FIT, 2, 0
    for option in range(2):
        hand = _swap_some(game.hands[seat], 0)[0] if option else game.hands[seat]
        encode_bidder(inputs.features[option], hand, game.game, game.bids[seat], game.declined[seat])


@jit_helper
def _record_defence(workspace: Record, game: Record, reached: int, examples: Any) -> None:
    """A defender's points less the mean of the other two, by how far the declarer would have bid."""
    auction, seat, example = workspace.auction, np.random.randint(1, 3), _next_example(workspace, examples)
    value = contracts.game_value(game.hands[DECLARER] | game.hands[SKAT], game.game, game.game_flags)
    won = reached >= _MADE and value >= auction.bids[auction.declarer]
    lead = -(value + GAME_BONUS) / 2 if won else value + (GAME_BONUS + DEFENDERS_BONUS) / 2
    example.inputs.network, example.inputs.options, example.inputs.common[0] = net.DEFENCE, 1, 0
    encode_bidder(
        example.inputs.features[0], game.hands[seat], game.game, STEP[auction.limits[auction.declarer]], 0
    )
    low, high = DEFENCE_RANGE
    for output in range(net.OUTPUTS):
        example.targets[output] = (min(max(lead, low), high) - low) / (high - low)


@jit_helper
def _record_deal(
    networks: Networks, workspace: Record, positions: Any, examples: Any, with_play: bool
) -> None:
    buffers, auction, game = workspace.buffers, workspace.auction, positions[_GAME]
    positions[_GAME] = positions[_FRESH]
    forced = np.random.random() < 0.12
    contracts.deal(auction)
    if not contracts.hold_auction(networks, buffers, game, auction, forced):
        return
    careless = 3.0 if np.random.random() < 0.15 else 0.4
    for each in range(GAME_COUNT):
        contracts.find_discards(networks, buffers, game, auction, each, careless)
        if np.random.random() < 0.3:
            _record_pick_up(workspace, game, each, examples)
    for noise in (400.0, 100.0, 25.0):  # the last is a game that someone might really declare
        contracts.declare(networks, buffers, game, auction, noise, noise / 5)
        reached = _record_outcome(networks, workspace, positions, examples)
    if not forced:
        _record_fits(workspace, positions, examples)
        _record_defence(workspace, game, reached, examples)
    if with_play:
        contracts.declare(networks, buffers, game, auction, 50.0, np.random.uniform(0, 150))
        _record_play(networks, workspace, positions, examples)


@numba.njit()
def _seed(seed: int) -> None:
    np.random.seed(seed)


@numba.njit()
def _fill(
    networks: Networks, workspace: Record, positions: Any, examples: Any, share_with_play: float
) -> int:
    deals = 0
    while workspace.written < len(examples) - _EXAMPLES_A_DEAL:
        _record_deal(networks, workspace, positions, examples, np.random.random() < share_with_play)
        deals += 1
    return deals


def gather(networks: Networks, examples: Any, share_with_play: float, seed: int) -> int:
    """Fills `examples`, and returns the number of deals that it took."""
    _seed(seed)
    written = np.zeros(len(examples) + 2 * _EXAMPLES_A_DEAL, examples.dtype)
    deals = _fill(networks, np.zeros(1, WORKSPACE)[0], np.zeros(3, POSITION), written, share_with_play)
    examples[:] = written[: len(examples)]
    return deals
