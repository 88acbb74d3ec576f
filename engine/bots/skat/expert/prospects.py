"""What a declarer can expect from his cards, by the OUTCOME networks. Compiled."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.bots.compiled import Record, count, entry, inlined, part
from engine.bots.skat.bits import GRAND_GAME, TRUMP_CARDS, matador_run, renumber
from engine.bots.skat.expert.holdings import note_bidder, note_declarer
from engine.bots.skat.expert.network import DEFENCE, OUTCOME, OUTPUTS, Networks, think
from engine.bots.skat.expert.position import BEFORE_THE_SKAT, DECLARER, HAND, SKAT
from engine.bots.skat.expert.worlds import START, Integers

Floats = NDArray[np.float64]


@inlined
def chance(log_odds: float) -> float:
    return float(1 / (1 + np.exp(-log_odds)))


@inlined
def ask_outcome(question: Record, position: Record) -> None:
    question.network, question.options, question.common[0] = OUTCOME + position.kind, 1, 0
    note_declarer(question.facts[0], position, False)


@inlined
def put_away(position: Record, discards: int) -> None:
    position.hands[DECLARER] = (position.hands[DECLARER] | position.hands[SKAT]) & ~discards
    position.hands[SKAT] = discards


@inlined
def spare_cards(twelve: int, kind: int) -> int:
    """Trumps are put away only if there is little else."""
    plain: int = twelve & ~TRUMP_CARDS[kind]
    return plain if count(plain) > 2 else twelve


@part
def _worth(networks: Networks, mind: Record, position: Record, stakes: Floats, boldness: float) -> float:
    """Each output is the chance of one more step up the stakes."""
    ask_outcome(mind.question, position)
    think(networks, mind.question, mind.answer)
    worth = stakes[1]
    for output in range(OUTPUTS):
        worth += chance(mind.answer.outputs[0, output] + boldness) * (stakes[output + 2] - stakes[output + 1])
    return float(worth)


@entry()
def rate_skats(
    networks: Networks,
    mind: Record,
    positions: Any,
    stakes: Floats,
    boldness: float,
    skats: Integers,
    worths: Floats,
    discards: Integers,
) -> None:
    """For each skat, numbered as in a Grand: what the start's game is worth, and with which discards."""
    position = positions[START]
    ten = position.hands[DECLARER]
    for at in range(len(skats)):
        position.hands[DECLARER], position.hands[SKAT] = ten, renumber(skats[at], GRAND_GAME, position.game)
        twelve = ten | position.hands[SKAT]
        row, firsts = stakes[matador_run(twelve, position.kind)], spare_cards(twelve, position.kind)
        worths[at] = -1e9
        if position.way & (HAND | BEFORE_THE_SKAT):
            worths[at], firsts = _worth(networks, mind, position, row, boldness), 0
        while firsts:
            first = firsts & -firsts
            seconds = firsts = firsts ^ first
            while seconds:
                put_away(position, first | seconds & -seconds)
                seconds &= seconds - 1
                worth = _worth(networks, mind, position, row, boldness)
                if worth > worths[at]:
                    worths[at], discards[at] = worth, position.hands[SKAT]


@entry()
def rate_as_laid(networks: Networks, mind: Record, positions: Any, stakes: Floats, boldness: float) -> float:
    """What the start's game is worth with the discards that lie in its skat."""
    position = positions[START]
    row = stakes[matador_run(position.hands[DECLARER] | position.hands[SKAT], position.kind)]
    return _worth(networks, mind, position, row, boldness)


@entry()
def defence_share(networks: Networks, mind: Record, hand: int, game: int, step: int) -> float:
    """Of `holdings.DEFENCE_RANGE`, against a declarer who would go no higher than this step."""
    mind.question.network, mind.question.options, mind.question.common[0] = DEFENCE, 1, 0
    note_bidder(mind.question.facts[0], hand, game, step, 0)
    think(networks, mind.question, mind.answer)
    return chance(mind.answer.outputs[0, 0])
