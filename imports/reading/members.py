"""A member list."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from imports.reading.cells import Cells, is_sum
from imports.reading.limits import NAME_LENGTH
from imports.reading.report import Member, Row
from imports.reading.values import day, figure, fold, is_blank, reads_as, tick
from imports.reading.words import vocabulary

_SEXES = vocabulary(
    {
        "woman": "f w female woman weiblich frau dame ms mrs miss",
        "other": "m d x male man männlich mann herr mr divers other",
    }
)


def read_members(cells: Cells) -> None:
    namesakes: dict[str, dict[object, int]] = defaultdict(dict)
    for row in cells.rows():
        name = cells.written_name(row)
        if cells.repeats_header(row) or is_sum(name):
            continue
        if not any(map(str.isalnum, name)):
            if not any(map(is_sum, row.cells)):
                cells.find(row.number, "name_missing", _("This row has no name, and is left out."))
            continue
        details, same_name = _details(cells, row), namesakes[name.casefold()]
        # Two of one name are two people only if the list tells them apart.
        person = (cells.grid.cell(row, "birth"), details.get("home_club"))
        if person in same_name:
            message = _("%(name)s is already in row %(row)s. For two people of this name, add “(2)” to one.")
            cells.find(row.number, "name_twice", message % {"name": name, "row": same_name[person]})
            continue
        same_name[person] = row.number
        numbered = f"{name} ({len(same_name)})" if len(same_name) > 1 else name
        cells.report.members.append(Member(cells.name(numbered, row.number), details))


def _details(cells: Cells, row: Row) -> dict[str, Any]:
    readers: tuple[tuple[str, str, Callable[[str], Any]], ...] = (
        ("birth", "birth_year", _birth_year),
        ("sex", "woman", _is_woman),
        *((name, name, tick) for name in ("woman", "guest", "active")),
        *((name, name, _short_text) for name in ("home_club", "public_name")),
    )
    read = [
        (field, cells.read(row, cells.grid.at.get(name), how, blocks=False)) for name, field, how in readers
    ]
    details = {field: value for field, value in read if value is not None}
    return details | ({"active": False} if "active" in cells.grid.at and "active" not in details else {})


def _birth_year(text: str) -> int | None:
    """The year is all that is kept, so the order of day and month does not matter."""
    if reads_as(figure, text) and 1900 <= (figure(text) or 0) <= 2200:
        return figure(text)
    born = day(text) if reads_as(day, text) else day(text, "month_first")
    return born.year if born else None


def _is_woman(text: str) -> bool | None:
    if fold(text) not in _SEXES and not is_blank(text):
        raise ValueError(text)
    return None if is_blank(text) else _SEXES[fold(text)] == "woman"


def _short_text(text: str) -> str | None:
    if len(text) > NAME_LENGTH:
        raise ValueError(text)
    return None if is_blank(text) else text
