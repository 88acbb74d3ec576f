from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.skat.needs import Need, needs
from engine.skat.rules import PRESETS, Rules
from engine.skat.standings import Column, settle, standings
from engine.skat.table import dealer, playing
from engine.skat.tally import Tally
from tests.engine.refusals import refused

TOURNAMENT = PRESETS["tournament"]
PASSED = {"game": "passed"}


def game(declarer, won=True, game="hearts", matadors=2, **more):
    return {"declarer": declarer, "game": game, "matadors": matadors, "won": won, **more}


def ramsch(*card_points, **more):
    return {"game": "ramsch", "card_points": card_points, **more}


def after(rules, *deals, seats=3):
    return reduce(Tally.add, deals, Tally.start(rules, seats))


def totals(rules, *deals, seats=3):
    return [row.total for row in after(rules, *deals, seats=seats).standings]


def test_seat_one_deals_first_and_the_deal_goes_round():
    assert [dealer(4, number) for number in range(1, 6)] == [1, 2, 3, 4, 1]


@pytest.mark.parametrize(
    ("seats", "first", "third"),
    [(3, (2, 3, 1), (1, 2, 3)), (4, (2, 3, 4), (4, 1, 2)), (5, (2, 3, 5), (4, 5, 2))],
)
def test_who_plays(seats, first, third):
    assert (playing(seats, 1), playing(seats, 3)) == (first, third)


def test_a_declarer_who_sits_out_is_refused():
    assert refused(after, TOURNAMENT, game(1), seats=4) == "sits_out"
    assert refused(after, TOURNAMENT, game(4), seats=5) == "sits_out"
    assert refused(after, TOURNAMENT, game(4)) == "no_such_seat"


@pytest.mark.parametrize(("seats", "bonus"), [(3, 40), (4, 30), (5, 24)])
def test_a_lost_game_pays_everyone_else_the_dealer_too(seats, bonus):
    assert totals(TOURNAMENT, game(2, won=False), seats=seats) == [bonus, -110] + [bonus] * (seats - 2)


def test_doubling_never_touches_the_bonuses():
    rules = Rules(scoring="seeger_fabian", kontra=True, bock=True)
    assert totals(rules, game(2, won=False, kontra=True, re=True, bock=True)) == [40, -530, 40]


@pytest.mark.parametrize(
    "deal", [game(1, kontra=True), game(1, re=True), game(1, bock=True), ramsch(60, 30, 30)]
)
def test_house_rules_need_the_sheets_consent(deal):
    assert refused(after, Rules(), deal) == "not_in_rules"


def test_ties_go_to_more_games_won_then_fewer_lost_and_are_then_shared():
    columns = [Column(100, 2, 1), Column(100, 3, 2), Column(100, 2, 0), Column(100, 2, 0), Column(101, 1, 5)]
    assert [row.rank for row in standings(columns, Rules())] == [5, 2, 3, 3, 1]


@pytest.mark.parametrize(
    ("deal", "expected"),
    [
        (ramsch(0, 60, 60, no_trick=[1]), [0, -120, -120]),
        (ramsch(70, 30, 20), [-70, 0, 0]),
        (ramsch(0, 60, 60), [0, -60, -60]),
        (ramsch(40, 40, 40), [0, 0, 0]),
        (ramsch(120, 0, 0, no_trick=[2, 3]), [120, 0, 0]),
        (ramsch(120, 0, 0, no_trick=[2]), [-240, 0, 0]),
        (ramsch(70, 30, 20, pushes=3), [-560, 0, 0]),
    ],
)
def test_ramsch(deal, expected):
    assert totals(Rules(scoring="seeger_fabian", ramsch="no_bonus"), deal) == expected


def test_a_ramsch_can_count_as_a_lost_game():
    rules = Rules(scoring="seeger_fabian", ramsch="lost_game")
    assert totals(rules, ramsch(None, 70, 30, 20), seats=4) == [30, -120, 30, 30]


@pytest.mark.parametrize(
    ("deal", "code"),
    [
        (ramsch(0, 70, 30, 10), "ramsch_sum"),
        (ramsch(70, 30, 20, 0), "sits_out"),
        (ramsch(0, 70, 50, None), "ramsch_points_missing"),
        (ramsch(70, 30, 20), "one_per_seat"),
        (ramsch(0, 130, -10, 0), "no_such_points"),
        (ramsch(0, 70, 30, 20, no_trick=[4]), "points_without_trick"),
        (ramsch(0, 70, 30, 20, pushes=4), "no_such_pushes"),
        (ramsch(0, 70, 30, 20, kontra=True), "foreign_fact"),
    ],
)
def test_an_impossible_ramsch_is_refused(deal, code):
    assert refused(after, PRESETS["schieberamsch"], deal, seats=4) == code


@pytest.mark.parametrize(
    ("trigger", "fires", "does_not"),
    [
        ("lost_with_60", game(1, won=False, points=60), game(1, won=False, points=59)),
        ("grand_hand_won", game(1, game="grand", hand=True), game(1, game="grand", hand=True, won=False)),
        ("kontra_won", game(1, won=False, kontra=True), game(1, kontra=True)),
        ("re", game(1, re=True), game(1, kontra=True)),
        ("value_72", game(1, game="grand"), game(1, matadors=6)),
        ("value_96", game(1, game="grand", matadors=3), game(1, game="grand")),
        ("hundreds", game(1, matadors=9), game(1, matadors=8)),
    ],
)
def test_a_trigger_doubles_the_next_round_and_not_its_own_deal(trigger, fires, does_not):
    rules = Rules(kontra=True, bock=True, bock_triggers=(trigger,))
    assert "bock" not in after(rules, fires).line.doublings
    assert totals(rules, fires, *[game(2, game="diamonds")] * 4)[1] == 3 * 54 + 27
    assert after(rules, does_not).bock_left == 0


def test_a_total_of_equal_digits_triggers_once():
    rules = Rules(bock=True, bock_triggers=("equal_digits",))
    to_111 = [game(1, game="diamonds", matadors=8), game(1)]
    assert after(rules, *to_111).bock_left == 3
    assert after(rules, *to_111, PASSED).bock_left == 2


def test_bock_rounds_queue_up_instead_of_multiplying():
    tally = after(PRESETS["bock"], game(1, re=True), game(2, re=True))
    assert (tally.bock_left, tally.line.score) == (5, 240)


def test_bock_alone_has_no_triggers():
    assert after(Rules(kontra=True, bock=True), game(1, re=True, game="grand", hand=True)).bock_left == 0


def test_bierlachs_charges_a_win_to_the_defenders_and_ends_at_the_limit():
    rules = Rules(scoring="bierlachs", bierlachs_limit=301)
    assert totals(rules, game(2), game(3, won=False), seats=4) == [0, 0, -90, -30]
    assert not after(rules, *[game(1)] * 10).decided
    assert after(rules, *[game(1)] * 11).decided


def test_settling_for_a_cent_a_point():
    assert settle([1000, 900, 800], 1) == [300, 0, -300]


@given(st.lists(st.integers(-5000, 5000), min_size=3, max_size=5), st.sampled_from([0.1, 0.25, 0.5, 1]))
def test_settling_adds_up_to_zero_and_is_off_by_less_than_a_cent(scores, stake):
    cents = settle(scores, stake)
    assert sum(cents) == 0
    for score, amount in zip(scores, cents, strict=True):
        assert abs(amount - stake * (len(scores) * score - sum(scores))) < 1


def test_what_each_player_needs():
    tally = Tally(Rules(), (Column(300, 5, 0), Column(228, 5, 0), Column(10, 1, 0)))
    # Losing a game of 36 would draw level with seat 2, who has lost fewer.
    assert needs(tally) == [Need(1, "leads", 35), Need(2, "win", 72), Need(3, "out_of_reach")]


def test_needs_allow_for_bonuses_bock_and_sitting_out():
    columns = (Column(0, 0, 0), Column(200, 1, 0), Column(100, 1, 0), Column(150, 1, 0))
    tally = Tally(Rules(scoring="seeger_fabian", bock=True), columns, bock_left=1)
    assert needs(tally) == [Need(1, "sits_out"), Need(2, "leads"), Need(3, "win", 27), Need(4, "win", 18)]
