"""Dates as people and spreadsheets write them. What is none raises ValueError."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from imports.reading.values import attempt, figure, fold, is_blank, number, reads_as, remembered, tick

_MONTHS = "jan feb mar|mrz apr mai|may jun jul aug sep okt|oct nov dez|dec"
_MONTH = {name: number for number, names in enumerate(_MONTHS.split(), 1) for name in names.split("|")}
_WEEKDAY = re.compile(r"^(?:mo|di|mi|do|fr|sa|so|tu|we|th|su)[a-z]*\.?,? ", re.IGNORECASE)
_TIME = re.compile(r"(?:,? |T)[0-9]{1,2}:[0-9]{2}.*$")
_MONTH_NAME = (
    r"\b(?:jan(?:uary?)?|feb(?:ruary?)?|m(?:är|ar|aer|r)(?:z|ch)?|apr(?:il)?|ma[iy]|ju[nl][iey]?|aug(?:ust)?"
    r"|sep(?:t|tember)?|o[kc]t(?:ober)?|nov(?:ember)?|de[zc](?:ember)?)\b\.?"
)
_DATE_IN = re.compile(
    r"(?<![0-9.])(?:[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}[./-] ?[0-9]{1,2}[./-] ?(?:[0-9]{4}|[0-9]{2}(?!\.))"
    rf"|[0-3]?[0-9]\.[01]?[0-9]\.?"
    rf"|(?:[0-9]{{1,2}}[. -]{{0,2}})?{_MONTH_NAME}(?:[ -](?:[0-9]{{2}}){{1,2}})?)(?![0-9]|e\+)",
    re.IGNORECASE,
)
_SERIAL_ZERO, _SERIALS = date(1899, 12, 30), range(3000, 73_000)


@remembered
def sort_of(text: str) -> str:
    """Says what a cell holds, by its shape alone."""
    if is_blank(text):
        return "nothing"
    if number(text) is not None:
        return "figures"
    if date_in(text) and len(text) - len(date_in(text)) < (5 if any(map(str.isdigit, text)) else 1):
        return "dates"
    return "ticks" if reads_as(tick, text) else "text"


@remembered
def day(text: str, order: str | None = None) -> date | None:
    """Without an `order`, the day comes first."""
    if is_blank(text):
        return None
    if (serial := re.fullmatch(r"([0-9]{4,5})(?:[.,][0-9]+)?", text)) and int(serial[1]) in _SERIALS:
        return _SERIAL_ZERO + timedelta(int(serial[1]))
    bare = _bare(text)
    parts = re.findall(r"[0-9]+|[^\W\d]{3,}", re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", bare))
    has_long_number = any(len(part) > 4 for part in parts if part.isdecimal())
    if len(parts) != 3 or len(re.findall(r"\w+", bare)) > 4 or has_long_number:
        raise ValueError(text)
    first, second, year = parts
    if first.isdecimal() and len(first) == 4:
        year, first = first, year
    elif first.isalpha() or (order == "month_first" and _either_order(bare)):
        first, second = second, first
    if second.isalpha() and not re.fullmatch(_MONTH_NAME + "|jänner", second, re.IGNORECASE):
        raise ValueError(text)
    return date(_year(year), _MONTH.get(fold(second)[:3]) or int(second), int(first))


def date_order(cells: Iterable[str]) -> tuple[str | None, str]:
    """Returns the order that a date such as 14/7/2018 proves or, if none does, a date that is open."""
    pairs = {cell: pair for cell in dict.fromkeys(cells) if (pair := _either_order(_bare(cell)))}
    day_first = sum(first > 12 >= second for first, second in pairs.values())
    month_first = sum(second > 12 >= first for first, second in pairs.values())
    if day_first != month_first:
        return "day_first" if day_first > month_first else "month_first", ""
    return None, next((cell for cell, (first, second) in pairs.items() if first != second), "")


@remembered
def date_in(text: str) -> str:
    """Returns the part of a title or heading that is a date. It may lack its year, or be only a month."""
    if is_written_date(text):
        return text
    part = found[0] if (found := _DATE_IN.search(text)) else ""
    return part if part and is_written_date(in_year(part, 2000)) else ""


def in_year(text: str, year: int) -> str:
    """Completes a date such as "17.01.". A month stands for its first day."""
    text = f"1. {text}" if text[:1].isalpha() and not is_written_date(text) else text
    return text if is_written_date(text) else f"{text.rstrip('.')}.{year}"


@remembered
def is_written_date(text: str) -> bool:
    """A spreadsheet's serial number is none, because it looks like any figure."""
    return not reads_as(figure, text) and reads_as(day_in_any_order, text)


def day_in_any_order(text: str) -> date | None:
    return attempt(day, text) or day(text, "month_first")


def _bare(text: str) -> str:
    return _TIME.sub("", _WEEKDAY.sub("", text))


def _either_order(text: str) -> tuple[int, int] | None:
    """With points, the day always comes first."""
    found = re.fullmatch(r"([0-9]{1,2})[-/ ]+([0-9]{1,2})[-/ ]+[0-9]{2,4}", text)
    return (int(found[1]), int(found[2])) if found else None


def _year(text: str) -> int:
    year = int(text)
    if len(text) == 2:
        return year + (2000 if 2000 + year <= date.today().year + 1 else 1900)
    if not 1900 <= year <= 2200:
        raise ValueError(text)
    return year
