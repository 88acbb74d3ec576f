"""By the official rules, a side that gives up pays for no level that its cards exclude."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from engine.skat.cards import DECK, card_points
from engine.skat.count import count, count_cards, least_taken
from engine.skat.deal import Deal
from engine.skat.facts import evaluate
from engine.skat.record import OFFICIAL, replay
from engine.skat.value import Result
from engine.skat.view import Log
from tests.engine.skat.records import FOREHAND_AT_18 as AT_18
from tests.engine.skat.records import HANDS, record

# Forehand's cards come first.
WITHOUT_4 = (
    "CA.CT.CK.SA.ST.SK.HA.HT.DA.DT",
    "CJ.SJ.CQ.C9.SQ.S9.HK.HQ.DK.DQ",
    "HJ.DJ.C8.C7.S8.S7.H9.H8.D9.D8",
    "H7.D7",
)
WITH_1 = (WITHOUT_4[0].replace("CK", "CJ"), WITHOUT_4[1].replace("CJ", "CK"), *WITHOUT_4[2:])
WITH_1_AND_DJ = (WITH_1[0].replace("SK", "DJ"), WITH_1[1], WITH_1[2].replace("DJ", "SK"), WITH_1[3])
WITHOUT_7 = (
    "CQ.C9.C8.C7.SA.ST.HA.HT.DA.DT",
    "CJ.SJ.CA.CT.SQ.S9.HK.HQ.DK.DQ",
    "HJ.DJ.CK.SK.S8.S7.H9.H8.D9.D8",
    "H7.D7",
)
NO_TRICK = "0 D7 1 DA 2 DT 1 CA 2 C8 0 S9"


@pytest.mark.parametrize(
    ("hands", "moves", "official", "on_the_server"),
    [
        (WITHOUT_4, f"{AT_18} 0 GH 1 RE 2 RE", 168, 192),
        (HANDS, f"{AT_18} 0 GH {NO_TRICK} 0 RE", -336, -384),
        (WITH_1, f"{AT_18} 0 GH 1 RE 2 RE", 96, 120),  # one jack cannot catch the three others
        (WITH_1_AND_DJ, f"{AT_18} 0 GH 1 RE 2 RE", 120, 120),  # it can catch one of each defender
        (WITH_1_AND_DJ, f"{AT_18} 0 GH 0 DJ 1 SJ 1 RE 2 RE", 96, 120),  # the open trick is theirs
        (WITHOUT_7, f"{AT_18} 0 CH 1 RE 2 RE", 108, 132),  # 33 card points in trumps: not Schneider
        (WITHOUT_4, f"{AT_18} 0 GHZ 1 RE 2 RE", -480, 240),  # the announcement cannot be made
        (WITHOUT_4, "1 192 0 y 1 p 2 p 0 GH 1 RE 2 RE", -384, 192),  # nor can this bid
        (HANDS, f"{AT_18} 0 GH 0 RE", -288, -288),
        (WITHOUT_4, f"{AT_18} 0 NH 1 RE 2 RE", 35, 35),
    ],
)
def test_no_level_counts_that_the_cards_exclude_except_on_the_server(hands, moves, official, on_the_server):
    theirs = record(moves, hands=hands)
    ours = theirs.replace("CO[]", f"CO[{OFFICIAL}]")
    assert [replay(each).valuation.score for each in (ours, theirs)] == [official, on_the_server]


def random_position(dice, cards_played):
    log = Log(Deal.start(dice.sample(DECK, 32), official=True))
    for seat, move in [(1, dice.choice(["18", "60", "120"])), (0, "p"), (2, "p")]:
        log = log.after(seat, move)
    log = log.after(1, dice.choice([move for move in log.legal if move[0] in "CG"]))
    for _card in range(cards_played):
        log = log.after(log.to_move, dice.choice(log.legal)) if log.to_move is not None else log
    return log


@cache
def worst_of_all_lines(deal, side):
    if deal.to_move is None:
        taken = [trick.cards for trick in deal.tricks if trick.winner in side]
        return sum(map(card_points, taken)) + card_points(deal.skat) * (deal.declarer in side), len(taken)
    ends = [worst_of_all_lines(deal.play(deal.to_move, card), side) for card in deal.legal_cards]
    return tuple(map(min, zip(*ends, strict=True)))


def test_no_line_of_play_gives_a_side_less_than_it_is_called_sure_of():
    dice, with_sure_tricks = Random(1), 0
    for _deal in range(150):
        deal = random_position(dice, dice.randint(21, 26)).deal
        for side in [(1,), (0, 2)] if deal.to_move is not None and len(deal.tricks) > 6 else []:
            (points, tricks), worst = least_taken(deal, side), worst_of_all_lines(deal, side)
            assert (points <= worst[0], tricks <= worst[1]) == (True, True)
            with_sure_tricks += tricks > sum(trick.winner in side for trick in deal.tricks)
    assert with_sure_tricks > 20


def test_giving_up_at_any_moment_gives_a_level_that_the_matadors_allow_and_wins_the_declarer_no_game():
    dice, spared = Random(2), 0
    for _deal in range(400):
        log = random_position(dice, dice.randint(0, 12))
        for seat in (0, 1) if log.to_move is not None else ():
            deal = log.deal.leave(seat)
            facts, counted = count(deal), count_cards(deal)
            result = evaluate(facts).result
            assert not (facts.matadors < 0 and result is Result.SCHWARZ)
            assert not (facts.matadors >= 3 and result is Result.OWN_SCHWARZ)
            assert evaluate(facts).won <= evaluate(counted).won
            assert count(replace(deal, official=False)) == counted
            spared += facts != counted
    assert spared > 50
