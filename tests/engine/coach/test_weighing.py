from random import Random

import pytest

from engine.bots.rating import Rating
from engine.coach.findings import Analysis, Judgement, Standing, Verdict, accuracy
from engine.coach.weighing import Scale, weigh

SCALE = Scale(slip=4, mistake=12)


def noisy(worths, noise, salt=0):
    def rate(seed, among):
        random = Random(f"{seed} {salt}")
        return {move: Rating(random.gauss(worths[move], noise), 0.5) for move in among or worths}

    return rate


@pytest.mark.parametrize(
    ("lead", "verdict"), [(-5, "sound"), (0, "sound"), (3, "sound"), (8, "slip"), (30, "mistake")]
)
def test_the_verdict_follows_the_cost(lead, verdict):
    found = weigh(7, noisy({"made": 0, "other": lead}, 0.2), "made", SCALE)
    assert (found.step, found.verdict, found.better) == (7, verdict, "other" if lead > 3 else None)
    assert found.cost == pytest.approx(lead if lead > 3 else 0, abs=0.5)


def test_noise_among_ten_equal_cards_is_seldom_a_slip_and_hardly_ever_a_mistake():
    equal = dict.fromkeys("abcdefghij", 0)
    verdicts = [weigh(1, noisy(equal, 15, salt), "a", SCALE).verdict for salt in range(400)]
    assert verdicts.count(Verdict.SOUND) > 380
    assert verdicts.count(Verdict.MISTAKE) < 6


def test_a_slip_counts_half_and_bad_luck_costs_nothing():
    assert accuracy(Judgement(1, verdict) for verdict in Verdict) == 62
    assert accuracy([Judgement(1)] * 500 + [Judgement(1, Verdict.SLIP)]) == 99
    assert accuracy([]) is None


def test_a_turn_is_a_change_between_two_known_winners():
    sides = [True, True, False, None, True, False]
    assert Analysis([None, *(Standing(0, each) for each in sides)], 61, []).turns == [3, 6]
