"""A list that is saved or typed in another way is the same list."""

import pytest

from tests.imports.club_files import CASES, MEMBER_LISTS
from tests.imports.lists import DEALS, PLACES, TAPS, TOTALS, as_csv, as_xlsx, cells, found, read
from tests.imports.unusual_files import UNUSUAL

TEXTS = {name: case.text for name, case in (CASES | UNUSUAL).items()}
TEXTS |= {name: text for name, (text, _members) in MEMBER_LISTS.items()}
TEXTS["places"] = PLACES


def mirrored(rows):
    width = max(map(len, rows))
    return [[*row, *[""] * (width - len(row))][::-1] for row in rows]


def with_dashes(rows):
    return [rows[0], ["", *"-" * (len(rows[0]) - 1)], *rows[1:]]


def with_a_remark(rows):
    width = max(map(len, rows))
    header = next(at for at, row in enumerate(rows) if len(row) == width)
    return [
        [*row, *[""] * (width - len(row)), "geprüft" if at > header else "Bemerkung"] if at >= header else row
        for at, row in enumerate(rows)
        if row
    ]


def for_excel(rows):
    return [["sep=", ""], *rows]


def exported(rows):
    return [["Exported on 2021-03-24"], *rows]


def with_a_total(rows):
    return [*rows, ["Total", *[""] * (len(rows[0]) - 2), "6"]]


def gist(report):
    doubts = [sorted(each.code for each in some) for some in (report.findings, report.assumed)]
    days = sorted(str(each.place.day) for each in report.lists)
    return report.totals, report.members, [each[1:] for each in report.carried], days, doubts


@pytest.mark.parametrize(
    ("change", "name"),
    [
        (mirrored, "the printed form"),
        (mirrored, "the printed form in two rows"),
        (mirrored, "the foot of the form"),
        (mirrored, "a score and a sum for each player"),
        (mirrored, "a host, a winner and the kitty"),
        (mirrored, "two series under each player"),
        (mirrored, "a table's seats in one row"),
        (mirrored, "standings after each evening"),
        (mirrored, "plus, minus and what is left"),
        (mirrored, "beside new evenings"),
        (with_dashes, "the printed form"),
        (with_dashes, "the foot of the form"),
        (with_dashes, "a strange heading"),
        (with_a_remark, "a block for each evening"),
        (with_a_remark, "the evening's winner at the foot"),
        (with_a_remark, "groups"),
        (for_excel, "a prize list"),
        (for_excel, "no headings at all"),
        (exported, "no headings at all"),
        (exported, "two series a day"),
        (with_a_total, "places"),
        (with_a_total, "groups"),
    ],
)
def test_a_variant_gives_the_same(change, name):
    assert gist(read(as_csv(change(cells(TEXTS[name]))))) == gist(read(TEXTS[name]))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("the second half below the first", "Name", "NAME"),
        ("the standings below a dated list", "Ute", "UTE"),
        ("the value beside all totals", "\nUte", "\nUte."),
        ("such words, which the values explain", "heim", "Heim."),
        ("plus and minus for each player", "Otto -", "Otto"),
        ("ranked standings below a dated list", "\n3.;Rosi;702", "\n3.;Rosi;7.02E+02"),
        ("the membership", "1978", "1.978,00"),
        ("the pub's list", "-;60;-;27", "-;60;-;27\nTotal;;;172"),
        ("a table's seats in one row", "950;;;;", "950;;;;\nTotal;;2871;;1790;;2062"),
        ("with games won and lost", "30;9712", "30;9712\nTotal;75;743;146;72131"),
    ],
)
def test_and_so_does_one_cell_or_row_that_is_written_otherwise(name, old, new):
    assert old in TEXTS[name]
    variant, plain = read(TEXTS[name].replace(old, new, 1)), read(TEXTS[name])
    assert gist(variant)[1:] == gist(plain)[1:]
    assert variant.totals == plain.totals


def test_a_name_has_one_spelling_in_a_game_of_31_and_in_a_whole_workbook():
    assert read(TAPS.replace("Cleo", "Cleo.", 1)).totals == {"Anna": 2, "Cleo": 1, "Bert": 0}
    summary = [["NAME", "GESAMT"], *([name.upper(), str(total)] for name, total in TOTALS.items())]
    report = read(as_xlsx(cells(DEALS), Stand=summary))
    assert (report.totals, report.findings) == (TOTALS, [])


@pytest.mark.parametrize(
    ("listed", "totals"),
    [
        (
            "Name;nach 3;nach 2;nach 1\nUte;3148;2198;1211\nOtto;2990;1863;803\nRosi;2352;1642;640",
            (3148, 2990),
        ),
        ("Name;Ergebnis;Minus;Plus\nUte;1012;120;1132\nOtto;1340;96;1436\nRosi;720;288;1008", (1012, 1340)),
    ],
    ids=["running totals, the latest first", "the result before its parts"],
)
def test_the_order_of_the_columns_changes_no_total(listed, totals):
    report = read(listed)
    assert ((report.totals["Ute"], report.totals["Otto"]), report.findings) == (totals, [])


def test_a_name_may_stand_only_in_the_first_of_its_rows():
    report = read(
        "Name;Datum;Punkte\nUte;10.01.25;1211\n;07.02.25;987\n;07.03.25;950\nOtto;10.01.25;803\n;07.03.25;1060"
    )
    assert (report.totals, report.findings) == ({"Ute": 3148, "Otto": 1863}, [])
    assert [each.code for each in report.assumed] == ["assumed"]


def test_but_one_forgotten_name_is_a_finding():
    report = read("Name;Datum;Punkte\nUte;10.01.25;1211\n;10.01.25;987\nOtto;10.01.25;803\nRosi;10.01.25;640")
    assert found(report) == [(3, "name_missing", None)]


@pytest.mark.parametrize("listed", ["Unser Club\n\nUte Groß\nOtto Neu", "Ute Groß,\nOtto Neu,"])
def test_neither_a_title_nor_a_comma_gets_among_bare_names(listed):
    assert [each.name for each in read(listed).members] == ["Ute Groß", "Otto Neu"]


@pytest.mark.parametrize(("ranks", "cell"), [(("", "", ""), "#DIV/0!"), (("1. ", "2. ", "3. "), "krank")])
def test_a_first_row_without_its_figure_is_not_taken_for_the_header(ranks, cell):
    report = read("{}Ute Groß;{cell}\n{}Otto Neu;1863\n{}Rosi Hahn;1712".format(*ranks, cell=cell))
    assert [each.row for each in (*report.findings, *report.assumed) if cell in each.message] == [1]
