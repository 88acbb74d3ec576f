"""CSV, XLSX, ODS or pasted text as rows of tidy text."""

import csv
import io
import json
import re
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, islice
from pathlib import Path
from statistics import median_low
from typing import Any
from unicodedata import normalize

from django.utils.translation import gettext as _

from core.errors import Refused
from imports.reading import limits
from imports.reading.dates import is_written_date
from imports.reading.grid import Row, Worksheet
from imports.reading.headings import is_heading
from imports.reading.values import fold_name, number

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "mac_roman", "cp850"]
_UMLAUT = re.compile(r"\w*(?:[A-Za-z][äöüß]|[ÄÖÜ][a-z])\w*")
_ROWS_TRIED = 40
_MOST_UNSEEN = 50  # control characters at the start of a text
_SEPARATORS = "\t;,|"
_LONGEST_LINE = 100_000
_MOST_LINES = 1_100_000  # a spreadsheet may write out all its empty rows
_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\ufe0e\ufe0f\ufeff]")
_MARKDOWN = re.compile(r"^```\w*$|^:?-{3,}:?$|^\*\*|\*\*$")  # a fence, the line under a header, bold
_FOR_EXCEL = re.compile(r"^\ufeff?sep=.(?=[\r\n])")  # a first line that names the separator
_KEPT_AS_TEXT = re.compile("^'(?![st][ -])")  # a spreadsheet's mark for text, but not the one of 't Hart

Record = dict[str, Any] | tuple[int, list[str]]  # what begins a worksheet, or a row with its number


def pasted(text: str) -> bytes:
    return text.encode("utf-8-sig", errors="replace")


def too_large() -> str:
    message = _("The file is larger than %(most)s MB. Split it into several.")
    return message % {"most": limits.MOST_BYTES // limits.MEGABYTE}


def unpacked_size(data: bytes) -> int:
    """Refuses what is too large, without unpacking anything."""
    if len(data) > limits.MOST_BYTES:
        raise Refused("too_large", "file", too_large())
    if not data.startswith(_ZIP):
        return len(data)
    try:
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise _damaged() from None
    if size > limits.MOST_UNPACKED:
        message = _("Unpacked, the workbook is larger than %(most)s MB. Save the list by itself, or as CSV.")
        raise Refused("too_large", "file", message % {"most": limits.MOST_UNPACKED // limits.MEGABYTE})
    return size


def open_file(data: bytes) -> list[Worksheet]:
    """Returns the worksheets that hold anything. The content says what kind of file it is, never the name."""
    unpacked_size(data)
    found = _collect(_workbook(data)) if data.startswith((_ZIP, _XLS)) else [_text(data)]
    if not any(sheet.rows for sheet in found):
        raise Refused("empty", "file", _("The file is empty."))
    return [sheet for sheet in found if sheet.rows]


def tidy(cell: str) -> str:
    text = " ".join(_UNSEEN.sub("", normalize("NFKC", cell[: limits.CELL_LENGTH])).split())
    return _KEPT_AS_TEXT.sub("", _MARKDOWN.sub("", text))


def _collect(records: Iterable[Record]) -> list[Worksheet]:
    sheets, rows, count = list[Worksheet](), 0, 0
    tidied = cache(tidy)  # a list repeats few texts, so each is tidied and kept once
    for record in records:
        if isinstance(record, dict):
            sheets.append(Worksheet(tidy(record.pop("name", "")), [], **record))
            continue
        at, raw = record
        cells = tuple(map(tidied, raw[: limits.MOST_COLUMNS])) if any(raw) else ()
        if any(raw[limits.MOST_COLUMNS :]):
            raise _too_wide(at)
        if any(cells):
            sheets[-1].rows.append(Row(at, cells))
            rows, count = rows + 1, count + len(cells)
        if rows > limits.MOST_ROWS or count > limits.MOST_CELLS:
            raise too_long()
    _spell_alike(sheets)
    return sheets


def _spell_alike(sheets: list[Worksheet]) -> None:
    """Writes "UTE" and "Ute." as the file mostly does, be that a name, a heading or a club's own word."""
    counts = Counter(chain.from_iterable(row.cells for sheet in sheets for row in sheet.rows))
    words = [each for each in reversed(counts) if len(each) > 2 and each.lower() != each.upper()]
    words.sort(key=lambda each: (each not in (each.lower(), each.upper()), counts[each], each[-1] != "."))
    usual = {fold_name(each): each for each in words}
    better = {each: usual[fold_name(each)] for each in words if usual[fold_name(each)] != each}
    for sheet in sheets if better else ():
        sheet.rows[:] = [Row(at, tuple(map(better.get, cells, cells))) for at, cells in sheet.rows]


def _text(data: bytes) -> Worksheet:
    from charset_normalizer import from_bytes

    if max(data.count(b"\n"), data.count(b"\r")) > _MOST_LINES:
        raise too_long()
    # A table is no prose. Left to judge how much it looks like some, the library turns Cäsar into CÃ¤sar.
    matches = from_bytes(data, steps=1, chunk_size=1, threshold=100, cp_isolation=_ENCODINGS)
    texts = {name: each for name in _ENCODINGS for each in matches if name in each.could_be_from_charset}
    text = str(next(iter(texts.values()), ""))
    if data.startswith(b"%PDF") or not texts or len(_UNSEEN.findall(text[:1000])) > _MOST_UNSEEN:
        raise Refused("unreadable", "file", _("This is no table. Choose a CSV, XLSX or ODS file."))
    # An old Mac or DOS has its umlauts where Windows has other letters. Only a person can tell.
    words = {name: _UMLAUT.findall(str(each)[:_LONGEST_LINE]) for name, each in texts.items()}
    most = len(next(iter(words.values())))
    rivals = [name for name, found in words.items() if len(found) > most and "utf_8" not in texts]
    spellings = {name: (", ".join(words[name][:3]), _rows(str(texts[name]))) for name in rivals}
    return Worksheet("", _rows(text), spellings=spellings)


def _rows(text: str) -> list[Row]:
    text = _FOR_EXCEL.sub("", text)
    separator = max(_SEPARATORS, key=lambda each: _fit(text[:_LONGEST_LINE], each))
    return _collect(chain([{"name": ""}], _records(text, separator)))[0].rows


def _fit(text: str, separator: str) -> tuple[int, int]:
    """The right separator brings out the most figures, dates and headings or, failing that, columns."""
    rows: list[list[str]] = []
    with suppress(Refused):
        filled = (cells for _number, cells in _records(text, separator) if any(cells))
        rows.extend(list(map(tidy, cells[: limits.MOST_COLUMNS])) for cells in islice(filled, _ROWS_TRIED))
    width = median_low([len(row) for row in rows] or [0])
    cells = [cell for row in rows if len(row) > 1 for cell in row]
    understood = sum(number(each) is not None or is_written_date(each) or is_heading(each) for each in cells)
    is_name = separator == "," and width == 2 and any(map(any, (row[1:] for row in rows)))  # "Müller, Anna"
    return understood, 1 if is_name else width


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader, row, lines = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True), 0, 0
    try:
        for row, cells in enumerate(reader, 1):
            if reader.line_num > lines + 1 and any(_holds_rows(cell, separator) for cell in cells):
                raise _open_quote(row)
            lines = reader.line_num
            yield row, cells
    except csv.Error:
        raise _open_quote(row + 1) from None


def _holds_rows(cell: str, separator: str) -> bool:
    lines = cell.splitlines()
    return len(lines) > 1 and (cell[-1] in "\r\n" or all(line.count(separator) > 1 for line in lines[1:]))


def _lines(text: str) -> Iterator[str]:
    for row, line in enumerate(io.StringIO(text, newline=""), 1):
        if len(line) > _LONGEST_LINE:
            raise _too_wide(row)
        yield line


def _workbook(data: bytes) -> Iterator[Record]:
    program = Path(__file__).with_name("workbook.py")
    command = [sys.executable, "-P", str(program), str(limits.WORKBOOK_MEMORY), str(limits.CELL_LENGTH)]
    with tempfile.TemporaryFile() as rows:
        try:
            streams: dict[str, Any] = {"input": data, "stdout": rows, "stderr": subprocess.DEVNULL}
            subprocess.run(command, **streams, timeout=limits.WORKBOOK_SECONDS, check=True)
        except (subprocess.CalledProcessError, subprocess.TimeoutExpired):
            raise _damaged() from None
        if rows.tell() > limits.MOST_UNPACKED:
            raise too_long()
        rows.seek(0)
        yield from map(json.loads, rows)


def _damaged() -> Refused:
    message = _(
        "The workbook cannot be opened. It is damaged, has a password, or has cells far outside its table. "
        "Save the list as CSV, or copy and paste it."
    )
    return Refused("unreadable", "file", message)


def _open_quote(row: int) -> Refused:
    message = _("Row %(row)s opens a quotation mark that is not closed.")
    return Refused("unreadable", "file", message % {"row": row})


def _too_wide(row: int) -> Refused:
    message = _("Row %(row)s is too long. A list can have up to %(most)s columns.")
    return Refused("too_large", "file", message % {"row": row, "most": limits.MOST_COLUMNS})


def too_long() -> Refused:
    message = _("The file has more than %(rows)s rows or %(cells)s cells. Split it into several.")
    return Refused("too_large", "file", message % {"rows": limits.MOST_ROWS, "cells": limits.MOST_CELLS})
