"""A member list."""

import re
from collections import defaultdict
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from clubs.models import PASS_NUMBER_LENGTH, Player
from core.models import NAME_LENGTH
from imports.reading.dates import day, day_in_any_order
from imports.reading.formulas import LONGEST_SERIES, USUAL_SERIES, are_scores, is_ranking, middle
from imports.reading.grid import Column, Grid, Row
from imports.reading.headings import is_footer, is_heading
from imports.reading.meanings import MEMBERS
from imports.reading.names import years_of
from imports.reading.places import Places
from imports.reading.reading import Reading, namesake
from imports.reading.report import Member
from imports.reading.values import attempt, figure, fold, is_blank, look_up, tick
from imports.reading.words import vocabulary

_YEARS = range(1900, 2201)
_LEAST_AGE = 35  # of the middle member, which tells a birthday from the day of joining
_SEXES = vocabulary(
    woman="f w female woman weiblich frau dame ms mrs miss",
    other="m d x male man männlich mann herr mr divers other",
)
_STANDINGS = vocabulary(active="aktiv active a", former="passiv passive p inaktiv inactive ausgetreten")
_KINDS = vocabulary(
    {
        Player.Kind.REGULAR: "regular regular_member active aktiv aktives_mitglied mitglied vollmitglied",
        Player.Kind.JUNIOR: "junior junior_member youth jugend jugendlich jugendmitglied schüler",
        Player.Kind.HONORARY: "honorary honorary_member ehrenmitglied",
        Player.Kind.PASSIVE: "passive passive_member passiv passives_mitglied",
        Player.Kind.SUPPORTING: "supporting supporting_member fördernd förderndes_mitglied fördermitglied",
        Player.Kind.SECOND_CLUB: "second_club second_club_member zweitmitglied",
    }
)


def find_columns(reading: Reading) -> bool:
    """Returns False if a person says that figures beside the names are results after all."""
    grid = reading.grid
    has_days = any(2 * each.variety <= len(grid.usual) for each in grid.all_of("date"))
    has_details = any(each.proposes("members") in MEMBERS or years_of(each) for each in grid.columns)
    unknown = (each for each in grid.open("figures") if is_footer(each.head) or not is_heading(each.head))
    scores = {each.label: each for each in unknown if _may_be_scores(each, has_details and not has_days)}
    options = {"members": _("No, this is a member list"), **{each: each for each in list(scores)[:5]}}
    message = _("Does one of these columns hold the players' results?")
    if scores and (column := scores.get(reading.choose("scores", message, options))):
        column.meaning = "total"
        return False
    for column in grid.all_of("", "date"):
        meaning, column.meaning = column.proposes("members"), ""
        is_fee = meaning == "joined" and 0 < max(column.figures, default=0) < _YEARS[0]  # "Eintritt" is both
        grid.give(column, meaning if meaning in MEMBERS and not is_fee else "")
    for column in grid.open("text"):
        words = set(map(fold, column.cells))
        grid.give(column, "active" if words <= _STANDINGS.keys() else "")
        grid.give(column, "member_kind" if words <= _KINDS.keys() else "")
    dated = {each: middle(years_of(each)) for each in grid.open("dates") if years_of(each)}
    oldest = min(dated, key=dated.__getitem__, default=None)
    if oldest and not grid.all_of("birth") and dated[oldest] < date.today().year - _LEAST_AGE:
        oldest.meaning = "birth"
        reading.assume(_("“%(column)s” is taken for the date of birth."), column=oldest.label)
    return True


def _may_be_scores(column: Column, is_personal: bool) -> bool:
    if is_personal:
        return are_scores(column.line) and USUAL_SERIES[0] < middle(column.line) < LONGEST_SERIES
    figures = list(filter(None, column.line))
    are_dues = len(set(figures)) == 1 < len(figures)
    are_numbers = all(len(each) > 3 and each.isdecimal() for each in column.cells)
    return not (are_dues or are_numbers or is_ranking(figures))


def read_members(reading: Reading) -> None:
    grid, namesakes = reading.grid, defaultdict[str, dict[object, int]](dict)
    places = Places(reading)
    days = {grid.cell(row, each): row.number for row in grid.rows for each in ("joined", "left_club")}
    places.settle_order(days)
    for row, role in places.rows():
        name = grid.written_name(row)
        if role != "data" or (not reading.choices.role(grid, row) and _is_no_member(reading, row, name)):
            continue
        details, same_name = _details(reading, row, places.order), namesakes[name]
        # Two of one name are two people only if the list tells them apart.
        person = (grid.cell(row, "birth"), details.get("home_club"))
        if person in same_name:
            message = _("%(name)s is already in row %(row)s. For two people of this name, add “(2)” to one.")
            reading.find(row.number, "name_twice", message % {"name": name, "row": same_name[person]})
            continue
        same_name[person] = row.number
        name = reading.name(namesake(name, len(same_name)), row.number)
        reading.report.members.append(Member(name, details))


def _is_no_member(reading: Reading, row: Row, name: str) -> bool:
    if is_footer(name) or (not name and any(map(is_footer, row.cells))):
        reading.grid.roles[row.number] = "ignore"
    elif row.filled == 1 and not reading.choices.is_member(name) and _is_label(reading.grid, row, name):
        reading.grid.roles[row.number] = "ignore"
        message = _("Row %(row)s (“%(label)s”) names no member, and is left out.")
        reading.assume(message, row.number, label=name or row.text)
    elif not any(map(str.isalnum, name)):
        reading.find(row.number, "name_missing", _("This row has no name, and is left out."))
    else:
        return False
    return True


def _is_label(grid: Grid, row: Row, text: str) -> bool:
    """Tells a lone name from a title, a count at the foot, or "Guests" above some rows."""
    others = [grid.written_name(it) for it in grid.usual[:20] if it.filled > 1 or not grid.columns[1:]]
    are_full = len(others) > 1 and sum(" " in each for each in others) > 0.8 * len(others)
    is_count = re.search(r"[:=]|^[0-9]+ |[0-9]{4}", text) and not all(re.search("[0-9]", it) for it in others)
    is_first = row is grid.rows[0] and not grid.above
    is_title = is_first and any(it.number > row.number + 1 for it in grid.rows[1:2])
    return bool(is_count or is_title or (are_full and " " not in text and grid.columns[1:]))


def _details(reading: Reading, row: Row, order: str | None) -> dict[str, Any]:
    readers: dict[str, tuple[str, Callable[[str], Any]]] = {
        "birth": ("birth_year", _birth_year),
        "sex": ("woman", lambda text: look_up(_SEXES, text) == "woman"),
        "woman": ("woman", tick),
        "guest": ("guest", tick),
        "active": ("active", _still_plays),
        "home_club": ("home_club", partial(_short_text, NAME_LENGTH)),
        "public_name": ("public_name", partial(_short_text, NAME_LENGTH)),
        "pass_number": ("pass_number", partial(_short_text, PASS_NUMBER_LENGTH)),
        "member_kind": ("kind", lambda text: str(look_up(_KINDS, text))),
        # A year alone stands for its first day in joining, and for its last in leaving.
        "joined": ("joined", lambda text: day(f"1.1.{figure(text)}" if _is_year(text) else text, order)),
        "left_club": ("left", lambda text: day(f"31.12.{figure(text)}" if _is_year(text) else text, order)),
    }
    grid, details = reading.grid, {}
    for meaning, (name, read) in readers.items():
        if (value := reading.read(row, grid.at.get(meaning), read, blocks=False)) is not None:
            details[name] = value
    if details.get("left", date.max) < details.get("joined", date.min):
        message = _("The day of leaving lies before the day of joining.")
        reading.find(row.number, "invalid", message, blocks=True)
    # Where the column has ticks, an empty cell is a no.
    is_ticked = any(each.holds in ("ticks", "figures") for each in grid.all_of("active"))
    return details | ({"active": False} if is_ticked and is_blank(grid.cell(row, "active")) else {})


def _still_plays(text: str) -> bool | None:
    return _STANDINGS[fold(text)] == "active" if fold(text) in _STANDINGS else tick(text)


def _is_year(text: str) -> bool:
    return attempt(figure, text) in _YEARS


def _birth_year(text: str) -> int | None:
    """The year is all that is kept, so the order of day and month does not matter."""
    if _is_year(text):
        return figure(text)
    return born.year if (born := day_in_any_order(text)) else None


def _short_text(length: int, text: str) -> str:
    if len(text) > length:
        raise ValueError(text)
    return text
