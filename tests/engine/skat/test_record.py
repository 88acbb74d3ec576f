from random import Random

import pytest

from engine.reasons import RuleError
from engine.skat.record import replay
from scoring.wording.reasons import word
from tests.engine.refusals import refused
from tests.engine.skat.records import FOREHAND_AT_18 as AT_18
from tests.engine.skat.records import HANDS, NINE_TRICKS, PLAYED_OUT, record


def outcome(moves, **details):
    game = replay(record(moves, **details))
    return game.valuation.score, game.valuation.matadors, game.facts.points, game.facts.tricks


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (f"{AT_18} 0 SH {PLAYED_OUT}", (132, 9, 99, 9)),  # the skat's jack counts
        (f"{AT_18} 0 s w SJ.C7 0 S.SJ.C7 {PLAYED_OUT}", (121, 9, 99, 9)),
        (f"{AT_18} 0 s w SJ.C7 0 S 0 C7.SJ {PLAYED_OUT}", (121, 9, 99, 9)),
        (f"1 121 0 y 1 p 2 p 0 s w SJ.C7 0 S.SJ.C7 {PLAYED_OUT}", (121, 9, 99, 9)),  # only by Schneider
        (f"1 126 0 y 1 p 2 p 0 s w SJ.C7 0 S.SJ.C7 {PLAYED_OUT}", (-264, 9, 99, 9)),
        (f"{AT_18} 0 SZH {PLAYED_OUT}", (-330, 9, 99, 9)),
        (f"{AT_18} 0 SO.{HANDS[0]} 0 SC 1 RE 2 RE", (176, 9, 120, 10)),
        (f"{AT_18} 0 GHZ 0 D7 1 DA 2 DT", (-480, 4, 2, 0)),  # stops once it has failed
        (f"{AT_18} 0 GHZ 0 D7 1 DA 2 DT 1 CA 2 C8 0 CJ", (-480, 4, 13 + 2, 1)),  # or goes on
        (f"{AT_18} 0 NH 0 SA 1 S8 2 S7", (-70, 0, 13, 1)),
        (f"{AT_18} 0 NHO 0 D7 1 DA 2 DT 1 RE 2 RE", (59, 0, 2, 0)),
        (f"{AT_18} 0 NH 0 RE", (-70, 0, 2, 0)),
        (f"{AT_18} 0 GH 0 D7 1 DA 2 DT 0 RE", (-288, 4, 2, 0)),  # one card: a concession
        (f"{AT_18} 0 GH 0 D7 1 DA 2 DT 1 CA 2 C8 0 S9 0 RE", (-384, 4, 2, 0)),  # two: thrown down
        (f"{AT_18} 0 SH {NINE_TRICKS} w TI.0", (132, 9, 99, 9)),
        (f"{AT_18} 0 SH 1 RE {PLAYED_OUT}", (132, 9, 99, 9)),  # one defender alone changes nothing
        (f"{AT_18} 0 GH 0 ?? w LE.1", (192, 4, 120, 10)),
        (f"{AT_18} 0 s w SJ.C7 0 G w TI.0", (-240, 4, 2, 0)),
    ],
)
def test_a_record_scores(moves, expected):
    assert outcome(moves) == expected


def test_a_jack_in_the_skat_overbids_a_hand_game():
    hands = (HANDS[0].replace("CJ", "C7"), *HANDS[1:3], "SJ.CJ")
    assert outcome("1 60 0 y 1 p 2 p 0 DH 0 RE", hands=hands)[:2] == (-126, 4)


def test_on_the_second_server_one_defender_resigns_for_both():
    assert outcome(f"{AT_18} 0 GH 1 RE", place="ISS2") == (192, 4, 120, 10)
    assert refused(replay, record(f"{AT_18} 0 GH 1 RE")) == "record_stops"


@pytest.mark.parametrize(
    ("moves", "result"),
    [("1 p 2 p 0 p", "passed"), ("1 18 w TI.0", "penalty"), (f"{AT_18} 0 s w SJ.C7 w LE.2", "penalty")],
)
def test_a_deal_without_a_game(moves, result):
    assert replay(record(moves)).result == result


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        ("1 19", "bid_not_open"),
        ("0 18", "out_of_turn"),
        ("1 24 0 y 1 p 2 p 0 s w SJ.C7 0 N.SJ.C7", "null_below_bid"),
        (f"{AT_18} 0 s w SJ.CA", "not_the_skat"),
        (f"{AT_18} 0 s w SJ.C7 0 SH.SJ.C7", "hand_or_skat"),
        (f"{AT_18} 0 S", "hand_or_skat"),
        (f"{AT_18} 0 s w SJ.C7 0 S.SJ.SJ", "two_discards"),
        (f"{AT_18} 0 s w SJ.C7 0 S.SJ.C7 0 SJ", "not_in_hand"),
        (f"{AT_18} 0 SH 0 CJ 1 CA", "must_follow"),
        (f"{AT_18} 0 SH {PLAYED_OUT} 1 CA", "not_now"),
        (f"{AT_18} 0 SH 0 X9", "unreadable_move"),
    ],
)
def test_a_move_against_the_rules_is_named(moves, code):
    with pytest.raises(RuleError) as raised:
        replay(record(moves))
    assert raised.value.reason.values["why"].code == code


def test_a_broken_record_is_refused():
    assert refused(replay, record("1 p 2 p 0 p", hands=HANDS[:3])) == "not_the_deck"
    assert refused(replay, record(f"{AT_18} 0 SH {NINE_TRICKS}")) == "record_stops"
    assert refused(replay, record(f"{AT_18} 0 SH {PLAYED_OUT}")[:200]) == "not_a_record"


@pytest.mark.slow
def test_a_mangled_record_gives_a_result_or_a_reason_and_never_a_crash():
    dice, verdicts = Random(3), set()
    words = record(f"1 18 0 y 1 p 2 p 0 s w SJ.C7 0 S.SJ.C7 {PLAYED_OUT}").split(" ")
    strays = [*words, "RE", "SC", "TI.1", "LE.3", "??", "NO", "GO.", ".", "", "²", "]", "9" * 5000]
    for _try in range(3000):
        mangled = list(words)
        for _slip in range(dice.randint(1, 2)):
            mangled[dice.randrange(len(words))] = dice.choice(strays)
        try:
            verdicts.add(replay(" ".join(mangled)).result)
        except RuleError as error:
            verdicts.add(word(error.reason))
    assert verdicts >= {"win", "This is not a complete Skat record."}
    assert max(map(len, verdicts)) < 300
