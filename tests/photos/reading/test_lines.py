import numpy as np
import pytest

from engine.skat.standings import Column
from engine.skat.tally import Tally
from photos.reading.foot import Foot, proves_the_end
from photos.reading.games import writings
from photos.reading.lines import read_series
from photos.reading.network import last_layer
from photos.reading.odds import Cell
from photos.reading.result import RULES, FootColumn, Slip
from photos.reading.rows import Row, miswritten
from tests.photos.reading.typed import cell, rows
from training.photos.forms import OUR_FACTS, seat_columns
from training.photos.series import write_down

DEALS = [
    {"declarer": 2, "game": "hearts", "matadors": 2, "won": True},
    {"declarer": 4, "game": "grand", "matadors": -1, "schneider": True, "won": True},
    {"declarer": 2, "game": "diamonds", "matadors": 2, "won": False},
    {"game": "passed"},
    {"declarer": 2, "game": "null", "ouvert": True, "won": True},
    {"declarer": 4, "game": "clubs", "matadors": 3, "schneider_announced": True, "won": True},
]
SCORES = [30, 72, -54, 0, 46, 84]


@pytest.fixture
def paper():
    return write_down(DEALS, 4, {}, np.random.default_rng(0)).rows


def read(paper, seats=4, hint=None):
    return read_series(rows([*paper, {}, {}], seats), Foot([]), hint)


def remarks(paper):
    """The slips by deal, of a list whose deals are all read right."""
    deals = read(paper).deals
    assert [deal.facts for deal in deals] == DEALS
    assert [deal.score for deal in deals] == SCORES
    return {number: deal.slips for number, deal in enumerate(deals, 1) if deal.slips}


def test_a_clean_list_has_neither_slips_nor_doubts(paper):
    assert remarks(paper) == {}
    assert not any(deal.doubtful for deal in read(paper).deals)


def test_the_rules_settle_what_the_handwriting_leaves_open(paper):
    paper[0] |= {"base": "10|12", "with": "2|7", "plus": "30|36"}
    assert remarks(paper) == {}
    assert not read(paper).deals[0].doubtful


def test_a_line_that_can_be_two_games_is_doubtful(paper):
    paper[5] |= {"base": "12|11", "plus": "84|77", "points_4": "156|149"}
    assert [deal.doubtful for deal in read(paper).deals] == [False] * 5 + [True]


@pytest.mark.parametrize(
    ("changes", "deal", "slip"),
    [
        (
            {0: {"plus": "40", "points_2": "40"}, 2: {"points_2": "-14"}, 4: {"points_2": "32"}},
            1,
            ("score", 2, 40, 30),
        ),
        ({2: {"minus": "27", "points_2": "3"}, 4: {"points_2": "49"}}, 3, ("score", 2, -27, -54)),
        ({2: {"points_2": "-34"}, 4: {"points_2": "12"}}, 3, ("running_total", 2, -34, -24)),
        ({2: {"points_2": "-34"}}, 3, ("running_total", 2, -34, -24)),
        ({2: {"minus": "", "plus": "54"}}, 3, ("column", 2, 54, -54)),
        ({5: {"won_4": "3"}}, 6, ("won", 4, 3, 2)),
        ({2: {"lost_2": "", "won_2": "2"}, 4: {"won_2": "3"}}, 3, ("lost", 2, None, 1)),
    ],
)
def test_a_slip_is_named_once_however_it_is_carried_on(paper, changes, deal, slip):
    for at, texts in changes.items():
        paper[at] |= texts
    assert remarks(paper) == {deal: (Slip(*slip),)}


def test_a_row_that_is_struck_out_is_no_deal(paper):
    paper.insert(2, dict.fromkeys([*OUR_FACTS[1:], *seat_columns(4)], "#"))
    assert remarks(paper) == {}
    assert [deal.row for deal in read(paper).deals] == [0, 1, 3, 4, 5, 6]


def creased(paper, at, seats):
    """The reader takes a straight line out of a row, and remembers that it was there."""
    typed = rows([*paper, {}, {}], seats)
    for place, each in enumerate(cells := typed[at].cells):
        cells[place] = Cell(each.features, last_layer(), struck=1)
    typed[at] = Row(cells, typed[at].columns)
    return read_series(typed, Foot([]), None)


def of_three():
    deals = [DEALS[0], DEALS[3], DEALS[2], DEALS[4]]
    return write_down(deals, 3, {}, np.random.default_rng(0)).rows


def test_a_crease_through_a_passed_deal_does_not_strike_it_out():
    assert [deal.score for deal in creased(of_three(), 1, 3).deals] == [30, 0, -54, 46]


def test_below_a_row_that_may_be_a_deal_the_numbers_are_open_unless_the_dealers_prove_them(paper):
    unclear = dict.fromkeys([*OUR_FACTS[1:], *seat_columns(3)], "#") | {"passed": "x|", "base": "2|#"}
    three = of_three()
    three[1] = unclear | {"plus": "7|#"}
    assert read(three, 3).unplaced >= {2, 3}
    paper.insert(0, three[1])
    assert read(paper).unplaced == set()


def test_a_passed_deal_under_strokes_of_the_pen_leaves_the_numbers_open():
    paper = of_three()
    paper[1] = dict.fromkeys([*OUR_FACTS[1:], *seat_columns(3)], "#") | {"passed": "x"}
    assert read(paper, 3).unplaced == {1, 2, 3}


@pytest.mark.parametrize(("ink", "scores"), [(0.1, [30, 0, -54, 46]), (0.25, [30, -54, 46])])
def test_a_stroke_is_a_passed_deal_unless_there_is_more_ink_where_a_game_would_stand(ink, scores):
    paper = of_three()
    paper[1] = dict.fromkeys([*OUR_FACTS[1:], *seat_columns(3)], "#") | {"passed": ""}
    typed = rows([*paper, {}, {}], 3)
    for at, row in enumerate(typed[:4]):
        inks = {row.columns.base: ink if at == 1 else 0.25}
        cells = [Cell(each.features, last_layer(), 0, inks.get(n, 0.1)) for n, each in enumerate(row.cells)]
        typed[at] = Row(cells, row.columns)
    series = read_series(typed, Foot([]), None)
    assert [deal.score for deal in series.deals] == scores
    assert not series.unplaced
    assert not any(deal.doubtful for deal in series.deals if not deal.score)


def test_a_line_among_figures_that_belong_to_nothing_is_doubtful(paper):
    paper[1] |= {"won_1": "5", "lost_2": "8", "won_3": "3"}
    assert [deal.doubtful for deal in read(paper).deals] == [False, True] + [False] * 4


def test_faint_writing_below_the_last_deal_makes_it_doubtful(paper):
    paper.append({"base": "?", "points_1": "?"})
    assert read(paper).deals[-1].doubtful


def test_a_null_with_the_value_of_another_is_a_slip(paper):
    paper[4] |= {"base": "23", "ouvert": "", "plus": "35", "points_2": "11"}
    assert read(paper).deals[4].slips == (Slip("score", 2, 35, 23),)


def test_many_rows_that_seem_struck_out_leave_the_numbers_below_them_open():
    paper = of_three()
    paper[1:1] = [dict.fromkeys([*OUR_FACTS[1:], *seat_columns(3)], "#")] * 4
    assert read(paper, 3).unplaced == {5, 6, 7}


def test_only_a_foot_that_goes_on_from_the_last_line_proves_that_no_deal_is_missing():
    columns = [Column(120, 3, 1), Column(-48, 0, 1), Column(200, 4, 0)]
    feet = [Foot([[*map(cell, points.split())]]) for points in ("120 -48 200", "120 -48 272", "? ? ?")]
    assert [proves_the_end(*foot.check(columns, columns)) for foot in feet] == [True, False, False]


def test_a_usual_slip_is_tried_even_if_other_readings_are_likelier():
    odds = {128: 0.5, 118: 0.3, 218: 0.003}
    assert miswritten(208, [128, 118], lambda number: odds.get(number, 1e-6)) == [128, 118, 218]


def test_a_row_that_cannot_be_read_keeps_its_place_and_is_doubtful(paper):
    paper[5] = dict.fromkeys(paper[5], "?")
    assert [deal.doubtful for deal in read(paper).deals] == [False] * 5 + [True]


def test_a_game_of_the_dealer_is_pointed_out_and_given_to_somebody_who_plays(paper):
    paper[5] |= {"points_4": "", "won_4": "", "points_2": "106", "won_2": "3"}
    last = read(paper).deals[-1]
    assert (last.doubtful, last.slips, last.facts["declarer"]) == (
        True,
        (Slip("sits_out", 2, None, None),),
        3,
    )


def test_a_loss_above_the_value_of_the_game_is_an_overbid_to_look_at(paper):
    paper[2] |= {"minus": "72", "points_2": "-42"}
    paper[4] |= {"points_2": "4"}
    overbid = read(paper).deals[2]
    assert (overbid.score, overbid.facts["bid"], overbid.doubtful, overbid.slips) == (-72, 30, True, ())


def test_a_writer_may_leave_out_the_games_and_the_counts(paper):
    bare = [{name: text for name, text in row.items() if name.startswith(("p", "minus"))} for row in paper]
    deals = read(bare).deals
    assert [deal.score for deal in deals] == SCORES
    assert deals[0][1:] == ({"declarer": 2, "figure": 30}, 30, False, ())


def test_three_players_on_a_form_for_four_show_by_a_dealer_who_plays_or_by_the_hint(paper):
    assert [len(read(paper[:1], hint=hint).written) for hint in (None, 3)] == [4, 3]
    dealers = [DEALS[0] | {"declarer": seat} for seat in (1, 2, 3)]
    assert len(read(write_down(dealers, 3, {}, np.random.default_rng(0)).rows, hint=4).written) == 3


def test_the_sheet_accepts_every_game_that_the_reader_knows_and_gives_it_the_same_score():
    known, start = writings(), Tally.start(RULES, 3)
    assert [start.add({"declarer": 1, **facts}).line.score for facts in known.facts] == known.score.tolist()


def test_a_slip_in_the_foot_is_named_once_in_whatever_rows_the_form_has_it():
    columns = [Column(120, 3, 1), Column(-48, 0, 1), Column(200, 4, 0)]
    written = ("120 -48 200", "3:1 0:1 4:0", "100 -50 250", "40 40 80", "260 -58 530", "1 2 0")
    foot, slips = Foot([*map(cell, row.split())] for row in written).check(columns, columns)
    assert slips == [Slip("foot_own_bonus", 3, 250, 200)]
    assert foot[2] == FootColumn(200, 4, 0, 250, 80, 530)
