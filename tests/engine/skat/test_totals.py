from random import Random

import pytest

from engine.skat.rules import PRESETS, Rules
from engine.skat.standings import Column
from engine.skat.tally import Tally
from engine.skat.totals import check_totals
from tests.engine.refusals import refused

LOST_GAME = Rules(ramsch="lost_game")


@pytest.mark.parametrize(
    ("rules", "column", "code"),
    [
        (Rules(), Column(19, 1, 0), "impossible_points"),
        (Rules(), Column(37, 2, 0), "impossible_points"),
        (Rules(), Column(18, 0, 0), "impossible_points"),
        (Rules(), Column(-37, 0, 1), "impossible_points"),
        (Rules(), Column(-999, 0, 20), "impossible_points"),
        (Rules(), Column(300, 20, 0), "impossible_points"),
        (Rules(), Column(2000, 37, 0), "more_games_than_dealt"),
        (Rules(), Column(5000, 99, 0), "more_games_than_deals"),
        (LOST_GAME, Column(10400, 10, 2), "impossible_points"),
        (LOST_GAME, Column(500, 0, 5), "impossible_points"),
        (LOST_GAME, Column(-900, 4, 0), "impossible_points"),
        (PRESETS["bierlachs"], Column(0, 0, 5), "impossible_points"),
    ],
)
def test_impossible_totals(rules, column, code):
    assert refused(check_totals, [column, Column(), Column(), Column()], rules, 4, 48) == code


@pytest.mark.parametrize(
    ("rules", "column", "codes"),
    [
        (Rules(), Column(264, 1, 0), []),
        (Rules(), Column(792, 3, 0), ["implausible_points"]),
        (PRESETS["ramsch"], Column(-160, 2, 0), []),
        (PRESETS["ramsch"], Column(1400, 2, 0), ["implausible_points"]),
    ],
)
def test_implausible_totals(rules, column, codes):
    found = check_totals([column, Column(60, 2, 0), Column(60, 2, 0)], rules, 3, 9)
    assert [doubt.code for doubt in found] == codes


def extreme_deal(dice, tally):
    rules, playing = tally.rules, dice.sample(tally.playing, 3)
    if rules.ramsch != "off" and dice.random() < 0.5:
        points, without = dice.choice(
            [((120, 0, 0), 2), ((120, 0, 0), 1), ((60, 60, 0), 1), ((41, 40, 39), 0)]
        )
        by_seat = dict(zip(playing, points, strict=True))
        return {
            "game": "ramsch",
            "card_points": [by_seat.get(seat) for seat in range(1, tally.seats + 1)],
            "no_trick": playing[3 - without :],
            "pushes": dice.choice([0, 3 * rules.schieberamsch]),
        }
    game = dice.choice(
        [{"game": "diamonds", "matadors": 1}, {"game": "grand", "matadors": 4, "ouvert": True}]
    )
    return game | {
        "declarer": playing[0],
        "won": dice.random() < 0.5,
        "re": rules.kontra and dice.random() < 0.5,
    }


@pytest.mark.parametrize(
    "rules",
    [
        *PRESETS.values(),
        LOST_GAME,
        Rules(scoring="bierlachs", ramsch="no_bonus"),
        Rules(scoring="bierlachs", ramsch="lost_game"),
    ],
)
def test_the_totals_of_a_list_that_was_played_are_never_refused(rules):
    dice, codes = Random(4), set()
    for _list in range(100):
        tally = Tally.start(rules, dice.randint(3, 5))
        while tally.played < 6 and not tally.decided:
            tally = tally.add(extreme_deal(dice, tally))
            codes |= {doubt.code for doubt in check_totals(tally.columns, rules, tally.seats, tally.played)}
    assert "implausible_points" in codes
