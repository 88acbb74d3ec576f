"""How the Skat expert bids and declares."""

from dataclasses import replace
from importlib.resources import files
from random import Random

import numpy as np
import pytest

from engine.bots.levels import choose
from engine.bots.skat import bits
from engine.bots.skat.expert import network, trials
from engine.bots.skat.expert.bidding import Outlook
from engine.bots.skat.expert.stakes import for_defender, stakes
from engine.bots.skat.seen import Seen, read_view
from engine.skat.cards import DECK
from engine.skat.games import Declaration, Game
from engine.skat.table_rules import PLAIN, TOURNAMENT
from engine.skat.value import Result
from tests.engine.bots.tables import skat_view

AT_FOUR = replace(TOURNAMENT, seats=4)


def last_to_speak(rules, hands=40):
    """The hands on which forehand plays after two passes."""
    views = (skat_view(0, " ".join(Random(number).sample(DECK, 10)), "1 p 2 p") for number in range(hands))
    return {
        at for at, view in enumerate(views) if choose(view | {"rules": rules.written}, "expert", 0) != "p"
    }


@pytest.mark.parametrize(
    ("rules", "won", "lost"), [(PLAIN, 24, -48), (TOURNAMENT, 74, -138), (AT_FOUR, 74, -128)]
)
def test_a_game_is_played_for_the_scoring_in_force(rules, won, lost):
    with_one = stakes(Declaration(Game.CLUBS), 18, rules)[1]
    assert (with_one[Result.MADE], with_one[Result.SHORT]) == (won, lost)


def test_a_defender_gains_his_share_of_what_the_declarer_loses():
    """A game of 36 that is sure to be lost, and one that is sure to be won."""
    assert [for_defender(81, 18, rules) for rules in (TOURNAMENT, PLAIN, AT_FOUR)] == [81, 36, 152 / 3]
    assert [for_defender(-43, 18, rules) for rules in (TOURNAMENT, PLAIN, AT_FOUR)] == [-43, -18, -86 / 3]


@pytest.mark.slow
def test_the_expert_bids_more_where_a_loss_costs_less_and_to_escape_a_ramsch():
    usual = last_to_speak(TOURNAMENT, 80)
    assert usual < last_to_speak(AT_FOUR, 80)
    assert last_to_speak(replace(TOURNAMENT, ramsch="lost_game"), 80) - usual


def test_the_short_cut_of_a_bid_agrees_with_the_whole_rating():
    for number in range(10):
        outlook = Outlook(Seen(number % 3, Random(number).sample(DECK, 10)), 18, 0)
        best = max(outlook.before_the_skat().values())
        assert (outlook.is_worth_more_than(best - 0.01), outlook.is_worth_more_than(best + 0.01)) == (
            True,
            False,
        )


def test_every_layout_deals_each_card_once():
    seen = read_view(skat_view(0, "CJ SJ CA CT C9 HA HT H7 DT D8", "1 p 2 p 0 18 0 s w S7.S8"))
    ten = bits.as_bits(seen.hand[:10], Game.GRAND)
    for layouts in (trials.any_layouts(ten, 1), trials.likely_layouts(seen, 231, 0)):
        assert (np.bitwise_count(layouts) == [10, 10, 10, 2]).all()
        assert (np.bitwise_or.reduce(layouts, axis=1) == bits.ALL_CARDS).all()
        assert (set(layouts[:, 0]), len(set(layouts[:, 1])) > 200) == ({ten}, True)


def test_the_weights_for_playing_are_the_learned_ones_rounded_and_cannot_overflow():
    with files("engine.bots").joinpath("models/expert.npz").open("rb") as file:
        learned = network.load(file, network.NETWORK)
    playing = network.trained()
    assert network.rounded(learned).tobytes() == playing.tobytes()
    most_features = network.INPUTS["common"].shape[0] + network.INPUTS["features"].shape[1]
    assert (
        most_features * int(np.abs(playing["rows"]).max()) + int(np.abs(playing["first_bias"]).max()) < 2**15
    )
