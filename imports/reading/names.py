"""Who played, when and where. The players stand down one column, or each at the head of their own."""

import re
from collections.abc import Callable, Sequence
from itertools import starmap

from django.utils.translation import gettext as _

from imports.reading import meanings
from imports.reading.dates import date_in, day, is_written_date
from imports.reading.formulas import LONGEST_SERIES, are_scores, is_ranking, middle
from imports.reading.grid import Column, Grid, Row
from imports.reading.headings import category, is_footer, is_heading, is_surname, meaning_of, without_rank
from imports.reading.reading import SURE, Reading
from imports.reading.values import attempt, fold, share

_PLACES = ("name", "first_name", "date", "series", "table", "list", "seat", "home_club", "rules", "planned")
_FULL_NAME = re.compile(r"[^\W\d][\w.'’-]*,?(?: [^\W\d][\w.'’-]*){1,3}")
_LONGEST_SPAN = 10  # years, between the results of one short table


def find_places(grid: Grid) -> None:
    """Finds them by a heading that the cells bear out, or by their being dates."""
    for column in grid.all_of(""):
        meaning = column.proposes(grid.kind)
        if meaning == "date" and column.cells and column.holds != "dates" and not share(day, column.cells):
            meaning = "list"  # evenings that are numbered or named
        is_score = are_scores(column.line) and len(grid.rows) < middle(column.line) < LONGEST_SERIES
        if meaning in _PLACES and not (column.holds == "figures" and (meaning == "name" or is_score)):
            grid.give(column, "list" if meaning == "series" and grid.all_of(meaning) else meaning)
    # Many rows share a day of play, while each was entered at a time of its own.
    dated = sorted(grid.open("dates"), key=lambda each: each.variety == len(each.cells))
    for column in (each for each in dated if each.proposes("members") not in meanings.MEMBERS):
        years = years_of(column)
        if len(years) > 300 or max(years, default=0) - min(years, default=0) <= _LONGEST_SPAN:
            grid.give(column, "date")
    *_rest, before, last = [grid.columns[0], *grid.columns]
    if last.meaning == "date" and not (before.head or before.cells) and len(last.cells) < len(grid.usual):
        last.meaning = "ignore"  # it stands apart, beyond an empty column


def years_of(column: Column) -> list[int]:
    days = (attempt(day, each) for each in column.cells if is_written_date(each))
    return [each.year for each in days if each]


def _is_name(text: str) -> bool:
    """Says no to "3. Abend", and yes to "Spieler 3"."""
    stem = re.sub("[0-9]", "", bare := text.partition("(")[0])
    return any(map(str.isalpha, text)) and (stem == bare or meaning_of(stem, "members") == "name")


def may_be_player(column: Column) -> bool:
    """Judges by the heading alone. The figures have yet to show it."""
    is_word = is_heading(column.owner) and not is_surname(column.owner)
    is_word &= column.proposes("members") != "guest"
    return column.proposes("deals") in meanings.SEATS or (_is_name(column.owner) and not is_word)


def hold_names(grid: Grid) -> list[Column]:
    """Returns the open columns that name somebody in nearly every row, those with the most names first."""
    heads = {fold(each.owner) for each in grid.columns}

    def is_name(text: str) -> bool:
        return _is_name(text) and fold(text) not in heads and not category(text)

    full = (each for each in grid.open("text") if len(each.cells) >= 0.7 * len(grid.usual))
    # Under three or more months, the rows are players, however many sums stand below them.
    is_by_month = sum(bool(date_in(each.head)) for each in grid.open("figures")) > 2
    rows = slice(2 if is_by_month else None)
    unnamed = (each for each in full if not is_heading(each.head))
    found = [it for it in unnamed if _most(is_name, _names(it)) or _most(is_name, _names(it)[rows])]
    return sorted(found, key=lambda column: -column.variety)


def _names(column: Column) -> list[str]:
    """Drops the ranks from "1. Ute" and "2. Otto", but not the numbers from "1. Abend" and "2. Abend"."""
    ranked = [name for each in column.cells if (name := without_rank(each)) != each]
    are_ranked = 2 * len(set(ranked)) > column.variety > 1
    return list(map(without_rank, column.cells)) if are_ranked else column.cells


def find_names(reading: Reading, meaning: str = "name") -> None:
    """Gives the column of names its `meaning`, unless the players head the columns."""
    grid = reading.grid
    if grid.all_of(meaning, "first_name", *meanings.PLAYERS) or not (found := hold_names(grid)):
        return
    most = found[0].variety
    found = [each for each in grid.columns if each in found and each.variety >= 0.75 * most]
    found = [each for each in found if _most(reading.choices.is_member, _names(each))] or found
    full = [each for each in found if _most(_FULL_NAME.fullmatch, _names(each))]
    # Clubs have two words as well, but they repeat, and stand after the names.
    enough = min(len(full[0].cells), found[0].variety + 1) if full else 0
    if full and (full[0] is found[0] or full[0].variety >= enough):
        found = full
    if meaning == "name" and _are_across(reading, found[0]):
        return
    columns = {each.label: each for each in found[:4]}
    options = {label: f"{label}: {', '.join(each.cells[:3])}" for label, each in columns.items()}
    if len(found) > 1 and found[0] not in full:
        options["+"] = f"{found[0].cells[0]} {found[1].cells[0]}"
    answer = reading.choose("names", _("Which column has the names?"), options, SURE * (len(found) == 1))
    if answer in columns:
        columns[answer].meaning = meaning
    else:
        found[0].meaning, found[1].meaning = "first_name", meaning


def fill_in_names(reading: Reading) -> None:
    """A name may stand only in the first of its player's rows, each of which has another date or series."""
    grid, keys = reading.grid, reading.grid.all_of("date", "series", "list")
    names = [each.at for each in grid.names]
    rows, above, filled = list[Row](), dict[int, str](), 0
    for row in grid.rows:
        if any(row.cells[at] for at in names):
            above = {at: row.cells[at] for at in names}
        elif above and not is_footer(row.label) and _goes_on(rows[-1], row, keys):
            row, filled = Row(row.number, tuple(starmap(above.get, enumerate(row.cells)))), filled + 1
        rows.append(row)
    if filled > max(len(rows) / 4, 1):  # a few are only forgotten
        reading.assume(_("A row without a name is taken for that of the player above."))
        grid.rows = rows


def _goes_on(before: Row, row: Row, keys: Sequence[Column]) -> bool:
    return any(row.cells[each.at] not in ("", before.cells[each.at]) for each in keys)


def _most(test: Callable[[str], object], texts: Sequence[str]) -> bool:
    return sum(bool(test(each)) for each in texts[:50]) > len(texts[:50]) / 2


def _are_across(reading: Reading, labels: Column) -> bool:
    grid, figures, is_member = reading.grid, reading.grid.open("figures"), reading.choices.is_member
    players = [each for each in figures if may_be_player(each)]
    numbered = [each for each in figures if date_in(each.head) or re.search("[0-9]", each.head)]
    if len(players) < 2 or len(numbered) > 1 or grid.all_of(*meanings.RESULT_COLUMNS):
        return False
    down, across = _names(labels), [each.owner for each in players]
    days = [each.variety for each in grid.all_of("date")]
    by_column = [middle(each.line) for each in players]
    by_row = [middle(row) for row in zip(*(each.line for each in players), strict=True)]
    has_rows_of_counts = sum(20 * each < max(by_row) for each in by_row[1:-1]) > 1 and len(by_row) < 9
    has_ranks = any(each.proposes("results_31") == "place" and is_ranking(each.line) for each in figures)
    for_down = (
        40 * (_most(is_member, down) - _most(is_member, across)),
        20 * (any(2 * each <= len(grid.usual) for each in days) - (len(grid.usual) in days)),
        10 * (_most(_FULL_NAME.fullmatch, down) - _most(_FULL_NAME.fullmatch, across)),
        SURE * (has_ranks or down != labels.cells),
        -SURE * (has_rows_of_counts and 8 * min(by_column) > max(by_column)),
    )
    options = {"down": ", ".join(down[:3]), "across": ", ".join(across[:3])}
    return reading.choose("players", _("Who are the players?"), options, sum(for_down)) == "across"
