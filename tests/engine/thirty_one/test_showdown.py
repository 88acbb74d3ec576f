from functools import reduce

import pytest

from engine.thirty_one.hands import hand_value
from engine.thirty_one.rules import Rules
from engine.thirty_one.tally import Tally
from tests.engine.refusals import refused


def after(*deals, seats=3, **rules):
    return reduce(Tally.add, deals, Tally.start(Rules(**rules), seats))


def knock(knocker, *hands):
    return {"knocker": knocker, "hands": hands}


@pytest.mark.parametrize(
    ("cards", "three_of_a_kind", "value"),
    [
        ("SA SK ST", None, 31),
        ("SQ SJ S9", None, 29),
        ("C2 C3 DK", None, 10),
        ("C7 C4 DK", None, 11),
        ("C8 H8 D8", None, 8),
        ("C8 H8 D8", 30, 30),
        ("CA HA DA", 30.5, 30.5),
        ("CK HQ DJ", 30.5, 10),
    ],
)
def test_a_hand_is_worth_its_best_suit(cards, three_of_a_kind, value):
    assert hand_value(cards.split(), Rules(three_of_a_kind)) == value


@pytest.mark.parametrize(
    ("deal", "lives"),
    [
        (knock(1, 28, 20, 25), (4, 3, 4)),
        (knock(1, 19, 20, 25), (2, 4, 4)),  # the knocker alone is lowest
        (knock(1, 20, 20, 25), (4, 3, 4)),  # he ties for lowest and is safe
        (knock(1, 20, 20, 20), (4, 3, 3)),
        (knock(1, 28, 20, 20), (4, 3, 3)),
        (knock(1, 25, 25, 20), (4, 4, 3)),  # a tie with him that is not for lowest
        (knock(1, 10, 31, 25), (3, 4, 3)),  # a 31 after the knock
        (knock(None, None, 31, None), (3, 4, 3)),
        (knock(None, 31, 31, 12), (4, 4, 3)),  # two on the deal
        (knock(None, 31, 31, 31), (4, 4, 4)),
        (knock(2, ["SA", "SK", "H2"], 22, ["D9", "D8", "D3"]), (4, 4, 3)),
        ({"drawn": True}, (4, 4, 4)),
        ({"knocker": 1, "lowest": [1]}, (2, 4, 4)),
        ({"knocker": 1, "lowest": [1, 3]}, (4, 4, 3)),
        ({"thirty_one": [3]}, (3, 3, 4)),
    ],
)
def test_who_loses(deal, lives):
    assert after(deal).lives == lives


def test_three_of_a_kind_ties_30_or_beats_it():
    deal = knock(1, ["C2", "H2", "D2"], ["SK", "SQ", "SJ"])
    assert after(deal, seats=2).lives == (2, 4)
    assert after(deal | {"knocker": 2}, seats=2, three_of_a_kind=30).lives == (3, 4)
    assert after(deal | {"knocker": 2}, seats=2, three_of_a_kind=30.5).lives == (4, 2)


@pytest.mark.parametrize(
    ("deal", "code"),
    [
        (knock(None, 20, 21, 22), "knocker_missing"),
        (knock(4, 20, 21, 22), "no_such_seat"),
        (knock(1, 20, 21), "one_per_seat"),
        (knock(1, 20, None, 22), "hand_missing"),
        (knock(1, 20, 32, 22), "no_such_hand_value"),
        (knock(1, 20, 1, 22), "no_such_hand_value"),
        (knock(1, 20, 30.5, 22), "no_such_hand_value"),
        (knock(1, 17, 21, 22), "knock_too_low"),
        (knock(1, 20, ["SA", "SK"], 22), "three_cards"),
        (knock(1, 20, ["SA", "SK", "S1"], 22), "no_such_card"),
        (knock(1, 20, ["SA", "SK", "H2"], ["H2", "H3", "H4"]), "card_twice"),
        (knock(1, 20, 21, 22) | {"lowest": [2]}, "taps_against_hands"),
        (knock(None, 20, 21, 31) | {"thirty_one": [2]}, "taps_against_hands"),
        ({"knocker": 1}, "lowest_missing"),
        ({"knocker": 1, "drawn": True}, "drawn_but_decided"),
        ({"thirty_one": [1], "lowest": [2]}, "lowest_after_thirty_one"),
    ],
)
def test_the_impossible_is_refused(deal, code):
    assert refused(after, deal, knock_minimum=18) == code


def test_three_pennies_then_the_county_then_out_is_the_same_as_the_bus():
    rows = [after(*[knock(1, 30, 20, 25)] * losses).standings[1] for losses in range(5)]
    assert [(row.pennies, row.on_the_county, row.position) for row in rows] == [
        (3, False, "back"),
        (2, False, "middle"),
        (1, False, "front"),
        (0, True, "stairs"),
        (0, False, "off"),
    ]


def test_losing_two_on_the_county_is_simply_out_and_the_deal_skips_that_seat():
    tally = after(knock(2, 30, 20, 25), lives=1)
    assert (tally.lives, tally.dealer) == ((1, 0, 1), 3)
    assert refused(tally.add, knock(1, 30, 20, 25)) == "already_out"
    assert refused(tally.add, knock(2, 30, None, 25)) == "already_out"


def test_who_goes_out_later_ranks_higher_and_going_out_together_shares_a_place():
    tally = after(knock(1, 30, 20, 25, 25), knock(1, 30, None, 25, 25), seats=4, lives=1)
    assert [(row.rank, row.outlasted) for row in tally.standings] == [(1, 3), (4, 0), (2, 1), (2, 1)]
    assert refused(tally.add, {"drawn": True}) == "already_decided"
