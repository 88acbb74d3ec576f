import pytest

from benchmarks.coach import bots_deal
from engine.coach.findings import Verdict
from engine.coach.steps import analyse
from engine.thirty_one.hands import DECK
from engine.thirty_one.rules import Rules
from engine.thirty_one.view import Log


def played(own, other, upcard, moves):
    """Seat 0 begins, against one other."""
    top = [card for pair in zip(own.split(), other.split(), strict=True) for card in pair] + [upcard]
    log = Log.start(top + [card for card in DECK if card not in top], Rules(), (4, 4), 1)
    for move in moves.split():
        log = log.after(log.to_move, move)
    return log


def test_knocking_on_a_poor_hand_is_a_mistake():
    analysis = analyse(played("S2 H3 D4", "HA HK D2", "C2", "knock stand"), 0)
    [found] = analysis.judgements
    assert (found.verdict, found.better, found.reason.code) == ("mistake", "stock", "knock_too_early")
    assert [(each.value, each.winning) for each in analysis.course] == [(-17, False)] * 3


def test_leaving_the_card_that_makes_31_is_a_mistake():
    [found] = analyse(played("D5 D6 D7", "HA HK D2", "HQ", "knock stand"), 1).judgements
    assert (found.verdict, found.better, found.reason.values) == (
        "mistake",
        "pile",
        {"value": 21, "better_value": 31},
    )


def test_a_sound_knock_into_a_better_hand_is_no_fault():
    log = played("SA SK S7", "HA HK H9", "C2", "knock stand")
    [found] = analyse(log, 0).judgements
    assert (log.lives_lost(0), found.is_fault) == (2, False)


@pytest.mark.slow
def test_the_expert_is_seldom_faulted_and_only_a_loser_is_unlucky():
    shares, unlucky = {}, []
    for level in ("expert", "beginner"):
        deals = [bots_deal("thirty_one", level, number) for number in range(10)]
        found = [
            (log, seat, each) for log in deals for seat in range(3) for each in analyse(log, seat).judgements
        ]
        shares[level] = sum(each.is_fault for *_deal, each in found) / len(found)
        unlucky += [log.lives_lost(seat) for log, seat, each in found if each.verdict is Verdict.BAD_LUCK]
    assert shares["expert"] < 0.02 < 0.08 < shares["beginner"]
    assert min(unlucky) > 0


def test_anothers_31_ends_the_course_as_a_loss():
    course = analyse(played("HA HK D2", "SA SK S7", "HQ", "pile D2"), 1).course
    assert [(each.value, each.winning) for each in course] == [(7, True), (7, True), (-3, False)]
