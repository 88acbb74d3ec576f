from datetime import date

import pytest

from tests.imports.lists import EVENINGS, MEMBERS, RESULTS, found, read

TOTALS = {"Anna": 1200, "Bert": 810, "Cleo": 600}
BY_PLAYER = """Datum;Was;Anna;Bert;Cleo
17.01.2025;Summe;500;300;150
;Gewonnen;12;10;7
;Verloren;2;3;2
;Euro;1,5;?;0
"""


def test_a_tables_totals_show_its_scoring():
    report = read(RESULTS)
    assert (report.totals, report.rules.scoring, report.findings) == (TOTALS, "seeger_fabian", [])
    assert [(each.names, each.length) for each in report.lists] == [(["Anna", "Bert", "Cleo"], 36)]


def test_a_wrong_total_is_found_with_the_right_one():
    report = read(RESULTS.replace(";810", ";801"))
    assert (report.totals, found(report)) == (TOTALS, [(3, "wrong_total", 810)])


def test_game_points_are_worked_back_from_a_total():
    report = read(RESULTS, columns={"Spielpunkte": "ignore"})
    assert [row.points for row in report.lists[0].standings] == [500, 300, 150]


def test_impossible_totals_block():
    [finding] = read(RESULTS.replace("150;7;2;600", "15;7;0;600")).findings
    assert (finding.row, finding.code, finding.blocks) == (4, "impossible_points", True)


def test_players_as_columns():
    report = read(BY_PLAYER, rules={"scoring": "seeger_fabian"})
    assert (len(report.lists), report.totals, report.findings) == (1, TOTALS, [])


def test_a_row_for_each_evening():
    report = read("Datum;Anna;Bert\n17.01.2025;1200;810\n24.01.2025;1100;\n")
    assert (report.totals, report.findings) == ({"Anna": 2300, "Bert": 810}, [])


def test_a_column_for_each_evening():
    assert [(each.names, each.place.day, each.standings[0].total) for each in read(EVENINGS).lists] == [
        (["Anna"], date(2025, 1, 17), 1200),
        (["Bert"], date(2025, 1, 17), 810),
        (["Anna"], date(2025, 1, 24), 1100),
    ]


def test_bonuses_are_not_guessed_without_the_table():
    report = read("Name;Punkte;Gew.;Verl.\nAnna;500;12;2\n", rules={"scoring": "seeger_fabian"})
    assert found(report) == [(2, "table_missing", None)]


def test_of_a_member_only_the_year_of_birth_is_kept():
    assert read(MEMBERS).members == [
        ("Ute Groß", {"birth_year": 1951, "woman": True}),
        ("Jürgen Müller", {"birth_year": 1948, "woman": False, "guest": True}),
    ]


def test_namesakes_are_two_people_only_if_the_list_tells_them_apart():
    report = read("Name;Jahrgang\nHans Meier;1950\nHans Meier;1961\nhans meier;1950\n")
    assert [each.name for each in report.members] == ["Hans Meier", "Hans Meier (2)"]
    assert found(report) == [(4, "name_twice", None)]


def test_bare_names_are_a_member_list():
    assert [each.name for each in read("Müller, Anna\nGroß, Bert\n").members] == [
        "Müller, Anna",
        "Groß, Bert",
    ]


@pytest.mark.parametrize(
    "cells", [("1211/12/2", "800/8/3"), ("980 (9:1)", "-120 (2:5)"), ("9:1 980", "7:2 615")]
)
@pytest.mark.parametrize("header", ["Serie 1;Serie 2", "10.01.2025;17.01.2025", "Jahrgang;Ergebnis"])
def test_results_that_share_a_cell_are_not_left_out_unasked(header, cells):
    text = f"Name;{header}\nAnna Berg;1951;{cells[0]}\nBert Alt;1948;{cells[1]}\n"
    [question] = read(text).findings
    assert question.blocks
    assert f"“{header.split(';')[1]}” has several figures in one cell" in question.message
    assert read(text, answers={question.question: "ignore"}).findings == []


@pytest.mark.parametrize(
    ("head", "cell"), [("Spielzeit", "2024/25"), ("Erreichbar", "0171 12 34 56"), ("Telefon", "711 12 34")]
)
def test_a_season_or_a_phone_number_is_no_result_that_shares_a_cell(head, cell):
    report = read(f"Name;{head};Punkte\nAnna Berg;{cell};1211\nBert Alt;{cell};800\n")
    assert (report.totals, report.findings) == ({"Anna Berg": 1211, "Bert Alt": 800}, [])


@pytest.mark.parametrize("between", ["", "\n", "Clubabend\n\n", "Mitglied;Punkte\n"])
def test_dates_head_their_series_whatever_lies_between(between):
    rows = "Name;Serie 1;Serie 2;Serie 1;Serie 2\nAnna;1211;987;950;644\nBert;803;1060;;\n"
    report = read(f";10.01.2025;;07.02.2025\n{between}{rows}")
    days = {total: day for name, day, total in report.results if name == "Anna"}
    january, february = date(2025, 1, 10), date(2025, 2, 7)
    assert (days, report.findings) == ({1211: january, 987: january, 950: february, 644: february}, [])
