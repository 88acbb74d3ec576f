"""What only an old list brings: a Ramsch by its figure, and a result without its table."""

import pytest

from engine.reasons import RuleError
from engine.skat.rules import Rules
from engine.skat.standings import Column
from engine.skat.tally import Tally
from engine.skat.totals import check_totals

TABLE = Tally.start(Rules(bock=True, ramsch="lost_game"), 4)


def test_a_ramschs_figure_is_written_to_each_loser_and_doubled_by_bock():
    after = TABLE.add({"game": "ramsch", "scorers": [2, 4], "figure": -368, "bock": True})
    assert after.columns == (Column(), Column(-736, 0, 1), Column(), Column(-736, 0, 1))


@pytest.mark.parametrize(
    ("said", "code"),
    [
        ({"scorers": [], "figure": -60}, "ramsch_figure_missing"),
        ({"scorers": [2], "figure": 0}, "ramsch_figure_missing"),
        ({"scorers": [2, 3], "figure": 120}, "ramsch_figure_missing"),
        ({"scorers": [1], "figure": -60}, "sits_out"),
        ({"scorers": [5], "figure": -60}, "no_such_seat"),
        ({"scorers": [2], "figure": -60, "pushes": 1}, "foreign_fact"),
        ({"figure": -60, "card_points": [0, 70, 30, 20]}, "foreign_fact"),
    ],
)
def test_a_figure_that_fits_no_ramsch_is_refused(said, code):
    with pytest.raises(RuleError, match=code):
        TABLE.add({"game": "ramsch", **said})


def test_a_total_without_games_is_possible_only_without_a_table():
    assert check_totals([Column(2100)], Rules(), 1, 36) == []
    with pytest.raises(RuleError, match="impossible_points"):
        check_totals([Column(2100), Column(), Column()], Rules(), 3, 36)
