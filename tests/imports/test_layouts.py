"""A file is read right, or asked about."""

import pytest

from benchmarks.club_tables import club_file
from benchmarks.import_layouts import LEAST_UNASKED, outcome
from tests.imports.club_files import CASES, MEMBER_LISTS
from tests.imports.lists import as_xlsx, cells, found, read
from tests.imports.unusual_files import UNUSUAL


def size(report):
    if report.grid.kind == "deals":
        return sum(each.length for each in report.lists)
    return sum(len(each.names) for each in report.lists) + sum(each.series for each in report.carried)


@pytest.mark.parametrize("name", CASES | UNUSUAL)
def test_a_clubs_file(name):
    case, answers, offered = (CASES | UNUSUAL)[name], {}, None
    for question, answer in case.answers.items():
        [asked] = [each for each in read(case.text, answers=answers).findings if each.question]
        assert (asked.question, asked.blocks) == (question, True)
        answers[question] = answer
        [offered] = [each["totals"] for each in asked.choices if each["value"] == answer]
    report = read(case.text, answers=answers)
    assert (report.totals, size(report), tuple(found(report))) == (case.totals, case.count, case.findings)
    assert offered in (None, case.totals)


def test_the_year_comes_from_the_season_in_the_title_and_not_from_the_clubs_name():
    report = read(CASES["a title, a gap to the leader and a note"].text)
    assert sorted({str(each.place.day) for each in report.lists}) == [
        "2025-01-10",
        "2025-02-07",
        "2025-03-07",
    ]


@pytest.mark.parametrize(
    ("titles", "day"),
    [
        ("# Exported: 2025-03-14\n# Source: Kasse", "None"),
        ("Exported on 2025-03-14", "None"),
        ("Meisterschaft, erstellt am 14.03.2025", "None"),
        ("Meisterschaft;Gedruckt:;14.03.2025", "None"),
        ("Stand: 14.03.2025\nPreisskat am 07.03.2025", "2025-03-07"),
        ("Datum:;07.03.2025", "2025-03-07"),
        ("3. Spieltag: 07.03.2025", "2025-03-07"),
    ],
)
def test_a_date_under_another_label_is_not_the_day_of_play(titles, day):
    report = read(f"{titles}\nName;Serie 1;Serie 2\nUte;1211;987\nOtto;803;1060")
    assert ({str(each.place.day) for each in report.lists}, report.assumed) == ({day}, [])


def test_the_day_of_play_is_not_the_time_at_which_a_form_was_sent():
    report = read(
        "Sent,Who,When,Your score\n1/14/2025 22:31,Bob,1/14/2025,1012\n1/15/2025 8:02,Sue,1/14/2025,744\n"
        "1/21/2025 22:11,Bob,1/21/2025,876\n1/23/2025 17:05,Sue,1/21/2025,1211"
    )
    assert {str(each.place.day) for each in report.lists} == {"2025-01-14", "2025-01-21"}


def test_a_lone_figure_that_does_not_explain_the_averages_is_asked_about():
    report = read("Name;Schnitt;Beste Serie\nUte;1043,5;1688\nOtto;998,2;1540\nRosi;912,4;1721")
    assert [each.question for each in report.findings] == ["column:Beste Serie"]


@pytest.mark.parametrize("name", MEMBER_LISTS)
def test_a_member_list(name):
    text, members = MEMBER_LISTS[name]
    report = read(text)
    assert (report.members, report.findings) == (members, [])


def test_an_empty_column_with_an_unlikely_name_is_asked_about_if_it_changes_the_bonus():
    text = "Ute;Otto;Rosi;Ohne Namen\n;36;;\n;;-48;\n23;;;"
    plain = read(text)
    assert (plain.findings, plain.assumed[-1].question) == ([], "column:Ohne Namen")
    [asked] = read(text, rules={"scoring": "seeger_fabian"}).findings
    assert asked.blocks
    assert {each["value"]: each["totals"] for each in asked.choices} == {
        "player": {"Otto": 116, "Ute": 103, "Ohne Namen": 30, "Rosi": -98},
        "ignore": {"Otto": 126, "Ute": 113, "Rosi": -98},
    }


@pytest.mark.parametrize(("heading", "otto"), [("Paul", 116), ("Extra", 126)])
def test_a_short_list_with_an_empty_column_needs_no_question(heading, otto):
    report = read(f"Ute;Otto;Rosi;{heading}\n;36;;\n;;-48;\n23;;;", rules={"scoring": "seeger_fabian"})
    assert (report.totals["Otto"], report.findings) == (otto, [])


def test_the_fourth_seat_of_a_short_printed_form_needs_no_question():
    text = (
        "Nr;Grundwert;mit;ohne;Ute;Otto;Rosi;Paul;Ohne Spiel\n1;12;2;;;36;;;\n2;12;;1;;;-48;;\n3;9;1;;18;;;;"
    )
    report = read(text, rules={"scoring": "seeger_fabian"})
    assert (report.totals, report.findings) == ({"Otto": 116, "Ute": 98, "Paul": 30, "Rosi": -98}, [])


def test_a_few_small_results_are_only_assumed_to_be_of_skat():
    report = read("Name;Punkte\nUte;24\nOtto;18\nRosi;30")
    assert (report.findings, [each.question for each in report.assumed]) == ([], ["other_game"])


def test_rounds_without_numbers_do_not_part_a_list():
    report = read("Runde;Ute;Otto;Rosi\n1;36;;\n1;;-48;\n1;;;23\n2;20;;\n2;;;18\n2;;22;")
    assert [each.length for each in report.lists] == [6]


def test_a_last_row_unlike_the_names_is_not_taken_for_a_player_in_silence():
    report = read(
        "Name;10.01.25;14.02.25\nUte Groß;912;876\nOtto Neu;1340;655\nRosi Hahn;720;1105\nRekord;1876;"
    )
    assert [each.row for each in report.assumed] == [5]


@pytest.mark.parametrize(
    ("other", "asked"),
    [
        ("Name;Cent\nUte;150\nOtto;50\nRosi;250", []),
        ("Name;Januar;Februar\nUte;5;5\nOtto;5;\nRosi;3;5", []),
        ("Name;Bezahlt\nUte;36\nOtto;24\nRosi;12", []),
        ("Name;Punkte\nUte;151\nOtto;-48\nRosi;236", ["worksheet:Liste"]),
    ],
    ids=["fines", "dues by month", "dues", "a short evening"],
)
def test_a_worksheet_of_far_smaller_figures_is_not_added_to_the_results(other, asked):
    evenings = {
        "Abend 1": cells("Name;Punkte\nUte;1012\nOtto;1340\nRosi;720"),
        "Abend 2": cells("Name;Punkte\nUte;876\nOtto;655\nRosi;1105"),
    }
    report = read(as_xlsx(cells(other), **evenings))
    assert [each.question for each in report.findings] == asked
    assert "Liste" in [each.worksheet for each in (*report.assumed, *report.findings)]
    assert report.totals == {"Otto": 1995, "Ute": 1888, "Rosi": 1825}


@pytest.mark.parametrize(
    "seed",
    [
        33293,
        50514,
        50579,
        52175,
        52515,
        102353,
        103222,
        104206,
        107992,
        113138,
        114971,
        121945,
        137045,
        139001,
        112332,
        131356,
        133192,
        143986,
        145091,
        146938,
        161379,
        171932,
    ],
)
def test_a_layout_in_which_chance_points_the_wrong_way(seed):
    assert outcome(club_file(seed)) in ("right", "asked")


@pytest.mark.slow
def test_no_random_layout_is_misread_and_few_need_a_question():
    outcomes = {seed: outcome(club_file(seed)) for seed in range(200)}
    assert [seed for seed, each in outcomes.items() if each not in ("right", "asked")] == []
    assert list(outcomes.values()).count("right") >= LEAST_UNASKED * len(outcomes)
