"""The adviser's chances are what experts win."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.chances import FOUR_JACKS, Trial
from engine.coach.skat.advice import advise
from engine.coach.skat.chances import Chances
from engine.skat.games import Declaration, Game
from training.chances import fit


@pytest.mark.slow
def test_four_jacks_with_six_blanks_get_the_58_percent_that_the_released_experts_won():
    """The networks alone say 81%. The margin is that of the count of the experts' wins."""
    [clubs] = [each for each in advise(FOUR_JACKS.cards, FOUR_JACKS.seat)["games"] if each["game"] == "clubs"]
    assert clubs["hand_chance"] == pytest.approx(0.58, abs=0.05)


def test_a_chance_does_not_depend_on_the_order_of_the_cards():
    assert replace(FOUR_JACKS, cards=FOUR_JACKS.cards[::-1]).chance == FOUR_JACKS.chance


def test_the_lead_counts_for_a_grand_with_two_jacks_and_long_suits():
    cards = ["CJ", "DJ", "CA", "CT", "CK", "CQ", "C9", "SA", "ST", "SK"]
    grand = Declaration(Game.GRAND, hand=True)
    forehand, rearhand = (Chances(cards, seat).shares(grand) for seat in (0, 2))
    assert np.greater(forehand, rearhand).all()


@pytest.mark.parametrize(("game", "won"), [(Game.NULL, True), (Game.GRAND, False)])
def test_the_benchmark_tells_a_won_game_from_a_lost_one(game, won):
    cards = ["C7", "C8", "C9", "S7", "S8", "S9", "H7", "H8", "D7", "D8"]
    assert Trial(cards, 1, Declaration(game), 0).experts_win() is won


def test_the_fit_finds_the_weights_that_made_its_examples():
    signs = np.random.default_rng(0).normal(0, 1.5, (2000, 2))
    wins = 1 / (1 + np.exp(-(signs @ [0.8, -0.2] + 0.4)))
    examples = [
        ({"played": a, "helped": b, "always": 1}, won) for (a, b), won in zip(signs, wins, strict=True)
    ]
    assert fit(examples) == pytest.approx({"played": 0.8, "helped": -0.2, "always": 0.4}, abs=0.02)
