import pytest

from engine.reasons import RuleError
from engine.skat.games import BIDS, DECLARATIONS
from engine.skat.line import lone_line
from tests.engine.refusals import refused


def line(game, matadors=None, **facts):
    return lone_line({"game": game, "matadors": matadors, **facts})


def test_there_are_29_declarations_and_63_bids():
    assert len(set(DECLARATIONS)) == 29
    assert len(BIDS) == 63
    assert BIDS[:8] + BIDS[-4:] == (18, 20, 22, 23, 24, 27, 30, 33, 204, 216, 240, 264)


@pytest.mark.parametrize(
    ("game", "matadors", "facts", "score"),
    [
        ("spades", 2, {"points": 89}, 33),
        ("spades", 2, {"points": 90}, 44),
        ("spades", 2, {"points": 61}, 33),
        ("spades", 2, {"points": 60}, -66),
        ("spades", 2, {"points": 31}, -66),
        ("spades", 2, {"points": 30}, -88),
        ("spades", 2, {"points": 120, "tricks": 9}, 44),
        ("spades", 2, {"tricks": 10}, 55),
        ("spades", 2, {"tricks": 0}, -110),
        ("spades", 2, {"won": False, "schwarz": True}, -110),
        ("spades", -2, {"won": True, "schneider": True}, 44),
        ("hearts", 1, {"bid": 24, "points": 75}, -60),
        ("hearts", 1, {"bid": 24, "won": False}, -60),
        ("hearts", 1, {"bid": 24, "won": False, "points": 75}, -60),
        ("hearts", 1, {"bid": 30, "points": 90}, 30),
        ("hearts", 1, {"bid": 36, "points": 20}, -80),
        ("hearts", 1, {"bid": 36, "won": False, "points": 95}, -80),
        ("diamonds", 1, {"bid": 264, "won": False}, -540),
        ("clubs", 11, {"ouvert": True, "won": True}, 216),
        ("grand", 4, {"ouvert": True, "won": True}, 264),
        ("grand", 4, {"schneider_announced": True, "points": 89}, -384),
        ("grand", 1, {"schneider_announced": True, "points": 4, "tricks": 0}, -240),
        ("grand", 1, {"schneider_announced": True, "won": True, "schwarz": True}, 144),
        ("grand", 1, {"schwarz_announced": True, "tricks": 9}, -336),
        ("grand", 1, {"hand": True, "won": False}, -144),
        ("null", None, {"tricks": 0}, 23),
        ("null", None, {"hand": True, "tricks": 1}, -70),
        ("null", None, {"ouvert": True, "won": True, "bid": 46}, 46),
        ("null", None, {"ouvert": True, "hand": True, "won": True}, 59),
        ("null", None, {"ending": "conceded"}, -46),
        ("null", None, {"ending": "defenders_conceded"}, 23),
        ("clubs", 1, {"ending": "conceded", "points": 4, "tricks": 0}, -48),
        ("clubs", 1, {"ending": "conceded", "bid": 40}, -96),
        ("clubs", 1, {"ending": "declarer_fault", "schneider_announced": True, "points": 70}, -120),
        ("clubs", 1, {"ending": "defenders_conceded", "points": 20}, 24),
        ("clubs", 1, {"ending": "defenders_conceded", "points": 95}, 36),
        ("clubs", 1, {"ending": "defenders_conceded", "schwarz_announced": True}, 84),
        ("clubs", 1, {"ending": "defenders_conceded", "bid": 30}, -72),
        ("clubs", 1, {"ending": "defenders_fault", "bid": 30, "won": True, "schneider": True}, 36),
        ("hearts", 1, {"ending": "conceded", "bid": 40, "points": 70}, -80),
        ("hearts", 1, {"ending": "defenders_conceded", "tricks": 10}, 40),
        ("diamonds", -1, {"ending": "null_overbid", "bid": 24}, -54),
        ("diamonds", 4, {"ending": "null_overbid", "bid": 36, "hand": True}, -108),
        ("hearts", 2, {"won": True, "re": True, "bock": True}, 240),
    ],
)
def test_a_game_scores(game, matadors, facts, score):
    assert line(game, matadors, **facts).score == score


@pytest.mark.parametrize(
    ("game", "matadors", "facts", "code"),
    [
        ("clubs", None, {"won": True}, "matadors_missing"),
        ("clubs", 0, {"won": True}, "no_such_matadors"),
        ("clubs", -12, {"won": True}, "no_such_matadors"),
        ("grand", 5, {"won": True}, "no_such_matadors"),
        ("clubs", 1, {}, "outcome_missing"),
        ("clubs", 1, {"tricks": 5}, "undecided"),
        ("clubs", 1, {"schwarz_announced": True, "points": 120}, "undecided"),
        ("clubs", 1, {"won": True, "bid": 19}, "no_such_bid"),
        ("clubs", 1, {"won": True, "bid": 27}, "won_but_overbid"),
        ("clubs", 1, {"won": True, "ouvert": True, "hand": False}, "implied"),
        ("clubs", 1, {"won": True, "schwarz_announced": True, "schneider_announced": False}, "implied"),
        ("clubs", 1, {"won": True, "schwarz": True, "schneider": False}, "implied"),
        ("clubs", 1, {"won": True, "re": True, "kontra": False}, "implied"),
        ("clubs", 1, {"won": True, "schneider_announced": True, "schneider": False}, "announcement_failed"),
        ("clubs", 1, {"won": True, "ouvert": True, "tricks": 9}, "announcement_failed"),
        ("clubs", 1, {"won": True, "schneider_announced": True, "points": 89}, "won_but_short"),
        ("clubs", 1, {"won": True, "points": 60}, "won_but_short"),
        ("clubs", 1, {"won": True, "tricks": 0}, "won_without_trick"),
        ("clubs", 1, {"won": False, "points": 61}, "lost_but_made"),
        ("clubs", 1, {"won": True, "points": 90}, "tick_missing_for_points"),
        ("clubs", 1, {"won": False, "points": 30}, "tick_missing_for_points"),
        ("clubs", 1, {"won": True, "schneider": True, "points": 89}, "tick_against_points"),
        ("clubs", 1, {"won": True, "schwarz": True, "points": 110}, "tick_against_points"),
        ("clubs", 1, {"won": True, "schwarz": True, "tricks": 9}, "tick_against_tricks"),
        ("clubs", 1, {"won": True, "schneider": True, "tricks": 10}, "tick_missing_for_tricks"),
        ("clubs", 1, {"points": 70, "tricks": 0}, "points_against_tricks"),
        ("clubs", 1, {"points": 121}, "no_such_points"),
        ("clubs", 1, {"points": 119}, "no_such_points"),
        ("clubs", 1, {"points": 70, "tricks": 11}, "no_such_tricks"),
        ("clubs", 1, {"ending": "conceded", "won": True}, "against_ending"),
        ("clubs", 1, {"ending": "conceded", "schneider": True}, "against_ending"),
        ("clubs", 1, {"ending": "conceded", "points": 61}, "already_won"),
        ("clubs", 1, {"ending": "conceded", "tricks": 10}, "already_won"),
        ("clubs", 1, {"ending": "null_overbid", "bid": 35, "hand": True}, "null_not_overbid"),
        ("null", 1, {"won": True}, "not_in_null"),
        ("null", None, {"won": True, "schneider": True}, "not_in_null"),
        ("null", None, {"won": True, "schwarz_announced": True}, "not_in_null"),
        ("null", None, {"won": True, "tricks": 1}, "null_tricks"),
        ("null", None, {"won": False, "bid": 24}, "null_below_bid"),
        ("null", None, {"points": 0}, "outcome_missing"),
        ("passed", 1, {}, "foreign_fact"),
    ],
)
def test_the_impossible_is_refused(game, matadors, facts, code):
    assert refused(line, game, matadors, **facts) == code


@pytest.mark.parametrize(
    ("game", "matadors", "facts", "codes"),
    [
        ("clubs", 2, {"won": False, "schwarz": True}, []),
        ("clubs", 3, {"won": False, "schwarz": True}, ["unlike_matadors"]),
        ("clubs", 6, {"won": False, "schneider": True}, []),
        ("clubs", 7, {"won": False, "schneider": True}, ["unlike_matadors"]),
        ("clubs", 11, {"won": False}, ["unlike_matadors"]),
        ("clubs", 11, {"won": False, "bid": 150}, []),
        ("clubs", -1, {"won": True, "schwarz": True}, ["unlike_matadors"]),
        ("clubs", -1, {"won": True, "ouvert": True}, ["unlike_matadors"]),
        ("clubs", -6, {"won": True, "schneider": True}, []),
        ("clubs", -7, {"won": True, "schneider": True}, ["unlike_matadors"]),
        ("clubs", -3, {"points": 100, "tricks": 9}, ["unlike_matadors"]),
        ("clubs", 1, {"points": 84, "tricks": 2}, []),
        ("clubs", 1, {"points": 80, "tricks": 2}, ["points_unlike_tricks"]),
        ("clubs", 1, {"points": 120}, ["maybe_schwarz"]),
        ("clubs", -1, {"ending": "defenders_conceded", "won": True, "schwarz": True}, []),
        ("clubs", 1, {"won": True, "schneider": True, "tricks": 1}, ["tricks_unlike_ticks"]),
        ("clubs", 1, {"won": False, "schneider": True, "tricks": 9}, ["tricks_unlike_ticks"]),
        ("clubs", 1, {"ending": "defenders_fault", "bid": 30}, ["may_be_granted"]),
        ("null", None, {"won": True, "points": 22}, []),
        ("null", None, {"won": True, "points": 60}, ["points_unlike_tricks"]),
    ],
)
def test_the_improbable_is_doubted(game, matadors, facts, codes):
    assert [doubt.code for doubt in line(game, matadors, **facts).doubts] == codes


@pytest.mark.parametrize(
    ("game", "matadors", "facts", "written", "slip"),
    [
        ("hearts", 2, {"won": False}, -30, "slip_not_doubled"),
        ("hearts", 2, {"won": False}, 60, "slip_sign"),
        ("hearts", 2, {"won": True, "hand": True}, 30, "slip_level"),
        ("hearts", 2, {"won": True}, 40, "slip_extra_level"),
        ("hearts", 2, {"won": True}, 33, "slip_base"),
        ("hearts", 2, {"won": True}, 80, "slip_bonus"),
        ("hearts", 2, {"won": True, "kontra": True}, 30, "slip_doubling"),
        ("hearts", 1, {"won": False, "bid": 24}, -48, "slip_overbid"),
        ("grand", 3, {"won": True}, 80, "slip_grand_20"),
        ("grand", 3, {"won": True}, 69, "slip_digits"),
        ("null", None, {"won": True, "hand": True}, 23, "slip_other_null"),
        ("grand", 3, {"won": True}, 7, None),
    ],
)
def test_a_wrong_figure_gets_the_right_one_and_the_likely_slip(game, matadors, facts, written, slip):
    scored = line(game, matadors, **facts)
    scored.check_written(scored.score)
    with pytest.raises(RuleError) as raised:
        scored.check_written(written)
    values = raised.value.reason.values
    assert (values["score"], values["slip"] and values["slip"].code) == (scored.score, slip)
