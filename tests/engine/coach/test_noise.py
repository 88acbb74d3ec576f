"""No advice comes from the luck of a sample, or from a network's blind spot."""

import pytest

from benchmarks.coach import bots_deal
from engine.bots.levels import choose
from engine.bots.skat.seen import read_view
from engine.bots.skat.solver.solve import Solver
from engine.coach.findings import Verdict
from engine.coach.skat.advice import advise
from engine.coach.skat.contracts import judge_discards
from engine.coach.steps import analyse, steps
from engine.coach.thirty_one.review import replayed
from tests.engine.coach.deals import CERTAIN, RED_JACKS, dealt
from tests.engine.coach.test_thirty_one import played


def last_judgement(log, seat, move):
    """Of this move, if it was judged."""
    log = log.after(seat, move)
    step = len(log.moves)
    if log.to_move is not None:
        log = log.after(log.deal.declarer, "RE")
    return next((each for each in analyse(log, seat).judgements if each.step == step), None)


@pytest.mark.parametrize(
    ("cards", "skat", "hinted"),
    [
        ("D7 CJ H9 ST SK HA S7 CA SQ HJ", "H8 HT", "G.D7.HT"),
        ("SA D9 CJ C9 DA S9 H7 HJ CK D8", "S8 C7", "C.D8.D9"),
    ],
)
def test_discards_that_the_expert_finds_by_playing_them_out_are_no_fault(cards, skat, hinted):
    """The networks and the solver both prefer another pair."""
    seen = read_view(dealt(cards, "1 p 2 p 0 18 0 s", skat=skat).view(0))
    assert not judge_discards(Solver(), 5, seen, hinted).is_fault


@pytest.mark.slow
def test_the_red_jacks_are_never_told_apart():
    hearts, diamonds = (last_judgement(RED_JACKS, 0, jack) for jack in ("HJ", "DJ"))
    assert hearts == diamonds
    assert hearts.better not in ("HJ", "DJ")


def test_a_card_with_none_but_equals_beside_it_is_no_choice():
    own, second = "CA CT CK CQ SA ST SK SQ HA HT", "C9 C8 C7 S9 S7 H9 H8 H7 D8 D7"
    assert last_judgement(dealt(own, "1 p 2 p 0 18 0 GH 0 CA", second=second), 1, "C8") is None
    assert last_judgement(dealt(own, "1 p 2 p 0 18 0 GH 0 SA", second=second), 1, "S7") is not None


def test_equal_discards_get_one_verdict():
    log = dealt("S8 SJ ST CT C8 H8 CK CQ DT C7", "1 p 2 18 0 y 2 20 0 y 2 22 0 y 2 p 0 s", skat="H7 C9")
    seven, eight = (last_judgement(log, 0, f"N.{card}.DT") for card in ("H7", "H8"))
    assert (seven, seven.is_fault) == (eight, True)


@pytest.mark.slow
@pytest.mark.parametrize(("number", "step", "seat", "card"), [(8, 23, 2, "H9"), (12, 21, 0, "CA")])
def test_what_the_solver_finds_equal_in_the_likely_layouts_is_no_fault(number, step, seat, card, monkeypatch):
    log = steps(bots_deal("skat", "club", number))[step]
    assert not last_judgement(log, seat, card).is_fault
    monkeypatch.setattr("engine.coach.skat.cards.confirms", lambda *_: True)
    assert last_judgement(log, seat, card).is_fault


@pytest.mark.parametrize("seat", range(3))
def test_a_hand_that_cannot_lose_a_trick_is_bid_to_264_in_every_seat(seat):
    found = advise(CERTAIN.split(), seat)
    assert (found["limit"], found["plan"], found["certain"]) == (264, "GO", {"game": "GO", "value": 264})


def test_only_what_is_proved_has_a_chance_of_1():
    grand, *others = advise(CERTAIN.split(), 1)["games"]
    assert (grand["game"], grand["certain"], grand["chance"], grand["hand_chance"]) == (
        "grand",
        "schwarz",
        1,
        1,
    )
    assert {(each["certain"], max(each["chance"], each["hand_chance"]) < 1) for each in others} == {
        (None, True)
    }


def test_a_certain_hand_may_bid_and_announce_all_that_it_is_worth_and_should():
    bold = dealt(CERTAIN, "1 264 0 p 2 p", seat=1)
    assert [each.verdict for each in analyse(bold.after(1, "GO").after(1, "RE"), 1).judgements] == [
        "sound"
    ] * 2
    timid = last_judgement(dealt(CERTAIN, "1 18 0 p 2 p", seat=1), 1, "GHS")
    assert (timid.better, timid.cost, timid.reason.code) == ("GO", pytest.approx(48, abs=5), "certain_game")


def test_the_expert_announces_a_certain_schwarz_from_any_seat_and_makes_it():
    log = dealt("CJ SJ HJ DJ CA CT CK CQ C9 C8", "1 p 2 240 0 p", seat=2)
    while (seat := log.to_move) is not None:
        log = log.after(seat, choose(log.view(seat), "expert", 0))
    assert (log.deal.declaration.ouvert, len(log.deal.declarer_tricks)) == (True, 10)


def test_in_31_a_last_discard_that_leaves_the_same_hand_is_no_choice():
    log = played("S2 H3 D4", "HA S3 D2", "HK", "knock pile D2")
    assert [each.step for each in analyse(log, 1).judgements] == [2, 3]
    log = played("S2 H3 D4", "H2 S3 D2", "CA", "knock pile D2")
    assert [each.step for each in analyse(log, 1).judgements] == [2]


def test_in_31_bad_luck_needs_a_replay_in_which_the_move_that_was_made_loses():
    log = bots_deal("thirty_one", "expert", 151)
    assert (log.lives_lost(0), replayed(steps(log)[5], log.moves[5].move).lives_lost(0)) == (2, 0)
    assert 6 not in [each.step for each in analyse(log, 0).judgements if each.verdict is Verdict.BAD_LUCK]
