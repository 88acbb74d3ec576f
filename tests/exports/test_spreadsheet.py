import io
from datetime import date, datetime
from decimal import Decimal

import pytest
from python_calamine import CalamineWorkbook

from exports.spreadsheet import Grid, as_csv, as_xlsx
from tests.exports.files import csv_rows, xlsx_cells

MISREAD = [
    *("=1+1", "+49 171", "-Paul", "@SUM(A1)", " =A1", "＝A1", "#NV", "'t Hart", "WAHR", "true"),
    *("3:0", "007", "1e5", "1,5", "1.2.", "3/4", "(2)", "50%", "5 €", "Mai 3", "1. März", "SEPT2", "3 pm"),
]
PLAIN = [
    "Jürgen Groß",
    "Łukasz",
    "Müller; Anna",
    'Der "Lange"',
    "1. SC Mai",
    "Mai",
    "Jan",
    "Jan (2)",
    "3a",
    "E5",
]
FIGURES = Grid("Kasse: 1/2", ["a", "b", "c", "d", "e"], [[-60, Decimal("3.50"), 2.5, date(2026, 3, 7), None]])


def names(texts):
    return Grid("Names", ["name"], [[text] for text in texts])


def test_a_csv_is_written_as_a_german_excel_reads_it():
    assert as_csv(FIGURES) == b"\xef\xbb\xbfa;b;c;d;e\r\n-60;3,50;2,5;07.03.2026;\r\n"


def test_in_a_csv_only_what_would_be_misread_gets_an_apostrophe():
    assert csv_rows(as_csv(names(MISREAD + PLAIN)))[1:] == [[f"'{each}"] for each in MISREAD] + [
        [each] for each in PLAIN
    ]


def test_a_workbook_has_real_figures_and_dates():
    _head, row = xlsx_cells(as_xlsx(FIGURES))
    assert [cell.value for cell in row] == [-60, 3.5, 2.5, datetime(2026, 3, 7), None]
    assert [cell.number_format for cell in row[1:4:2]] == ["0.00", r"DD\.MM\.YYYY"]


@pytest.mark.filterwarnings("ignore:.*load_merged_cells")
def test_in_a_workbook_every_name_is_text_and_unchanged():
    texts = [*MISREAD, *PLAIN, "_x0041_"]
    content = as_xlsx(names(texts))
    assert {cell.data_type for [cell] in xlsx_cells(content)} == {"s"}
    read = CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(0).to_python()
    assert read[1:] == [[each] for each in texts]


@pytest.mark.parametrize("text", ["a\r\n=b", "a\t\x0b=b", "a\x01\uffff=b"])
def test_control_characters_neither_start_a_row_nor_break_the_file(text):
    assert csv_rows(as_csv(names([text])))[1:] == [["a  =b"]]
    assert xlsx_cells(as_xlsx(names([text])))[1][0].value == "a  =b"


def test_an_empty_table_and_a_day_that_excel_lacks():
    assert len(xlsx_cells(as_xlsx(Grid("?", ["a"], [])))) == 1
    assert xlsx_cells(as_xlsx(Grid("?", ["a"], [[date(1813, 9, 4)]])))[1][0].value == "04.09.1813"
