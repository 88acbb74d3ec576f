from tournaments.formula import Formula, Series, season_table


def table(formula, **played):
    series = {
        who: [Series(*each) if isinstance(each, tuple) else Series(each, 0, 0) for each in results]
        for who, results in played.items()
    }
    return [(row.rank, row.player, str(row.score)) for row in season_table(series, formula)]


def test_a_sum_rewards_attendance_and_an_average_does_not():
    played = {"anna": [900, 900, 901], "bert": [1000]}
    assert table(Formula("sum"), **played) == [(1, "anna", "2701.00"), (2, "bert", "1000.00")]
    assert table(Formula("average"), **played) == [(1, "bert", "1000.00"), (2, "anna", "900.33")]


def test_only_the_best_series_count():
    played = {"anna": [100, 900, 800], "bert": [-50]}
    assert table(Formula("sum", best=2), **played) == [(1, "anna", "1700.00"), (2, "bert", "-50.00")]
    assert table(Formula("average", best=2), **played) == [(1, "anna", "850.00"), (2, "bert", "-50.00")]


def test_those_below_the_minimum_come_last_without_a_rank():
    assert table(Formula(minimum=2), anna=[5000], bert=[1, 1]) == [
        (1, "bert", "2.00"),
        (None, "anna", "5000.00"),
    ]


def test_ties_go_to_more_games_won_then_fewer_lost_and_are_then_shared():
    rows = table(Formula(), a=[(900, 8, 2)], b=[(900, 8, 1)], c=[(900, 8, 1)], d=[(900, 9, 5)])
    assert [(rank, who) for rank, who, _score in rows] == [(1, "d"), (2, "b"), (2, "c"), (4, "a")]


def test_half_a_hundredth_rounds_up():
    assert table(Formula("average"), anna=[1, 0, 0, 0, 0, 0, 0, 0]) == [(1, "anna", "0.13")]
