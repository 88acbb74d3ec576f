"""Takes a worksheet apart that holds several tables, or several seats in each row."""

import re
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from imports.reading.dates import date_in, sort_of
from imports.reading.grid import Grid, Row, Worksheet
from imports.reading.headings import is_footer, without_rank
from imports.reading.layout import lay_out
from imports.reading.report import Choices
from imports.reading.values import fold


def layouts_of(sheet: Worksheet, choices: Choices) -> list[list[Grid]]:
    """Returns its tables as they stand and, if the rows may run from right to left, turned round."""
    grid = lay_out(sheet, choices)
    found = [_tables(sheet, grid, choices)]
    if _ends_with_keys(grid):
        rows = [Row(at, ("",) * (len(grid.columns) - len(cells)) + cells[::-1]) for at, cells in sheet.rows]
        turned = sheet._replace(rows=rows)
        found.append(_tables(turned, lay_out(turned, choices), choices))
    return found


def _tables(sheet: Worksheet, grid: Grid, choices: Choices) -> list[Grid]:
    """They are then joined as a workbook's worksheets are, so standings are checked and not added."""
    if (starts := _starts(grid))[1:]:
        parts = [_cut_out(sheet, start, end) for start, end in pairwise([*starts, len(grid.columns)])]
    elif rows := _row_per_seat(grid):
        parts = [sheet._replace(rows=rows)]
    else:
        parts = _with_table_below(sheet, grid)
    return [lay_out(each, choices) for each in parts] or [grid]


def _ends_with_keys(grid: Grid) -> bool:
    """Says whether the rows end with their name, date or number, and begin with none."""
    filled = [each for each in grid.columns if each.cells and each.proposes("deals") != "ignore"]
    are_keys = [each.holds in ("text", "dates") or each.line[:3] == [1, 2, 3] for each in filled]
    return len(filled) > 2 and are_keys[-1] and not are_keys[0]


def _starts(grid: Grid) -> list[int]:
    """A table begins where the header comes again, or a heading of names does beyond an empty column."""
    written = [*grid.header.cells, *[""] * len(grid.columns)]
    heads = written if grid.header.number else [each.holds for each in grid.columns]
    filled = [each for each in grid.columns if each.head or each.cells]
    if len(filled) < 4 or not any(each.holds == "figures" for each in filled):
        return []
    first, starts = filled[0].at, [0]
    keys = {heads[each.at] for each in filled[:3] if each.holds == "text" or each is filled[0]}
    keys -= {"", "figures"}
    has_names = "text" in (filled[0].holds, filled[1].holds)
    for before, column in pairwise(filled[1:]):
        own = heads[column.at : column.at + 2]
        is_apart = column.at > before.at + 1 and not keys.isdisjoint(own)
        if is_apart or (has_names and own == heads[first : first + 2]):
            starts.append(column.at)
    return starts


def _cut_out(sheet: Worksheet, start: int, end: int) -> Worksheet:
    """A title over the whole worksheet holds for each of its tables."""
    is_title, rows = True, []
    for row in sheet.rows:
        is_title &= row.filled == 1
        if any(cells := (row.text,) if is_title else row.cells[start:end]):
            rows.append(Row(row.number, cells))
    return sheet._replace(rows=rows, part=_("Columns %(first)s–%(last)s") % {"first": start + 1, "last": end})


def _with_table_below(sheet: Worksheet, grid: Grid) -> list[Worksheet]:
    """Below the results the names may stand again, without a date: as standings, winners or with fines."""
    figured = [row for row in grid.rows if "figures" in map(sort_of, row.cells)]
    plain = {row.number for row in grid.rows} - grid.roles.keys()
    ends = [one.number for one, it in pairwise(figured) if not plain.issuperset(range(one.number, it.number))]
    lower = [row for row in grid.rows if row.number > ends[-1]] if ends else []
    below = [row for row in figured if lower and row.number > ends[-1] and not is_footer(row.label)]
    if not below or any(re.search("[0-9]", date_in(cell)) for row in lower for cell in row.cells):
        return []
    upper, names = sheet.rows[: -len(lower)], [without_rank(row.label) for row in below]
    if len({cell for row in upper for cell in row.cells if cell}.intersection(names)) < len(below):
        return []
    titles = [row for row in lower if row.number < below[0].number]
    always = [each.at for each in grid.columns if all(row.cells[each.at] for row in figured[:3])]
    if all(sort_of(below[0].cells[at]) == sort_of(figured[0].cells[at]) for at in always):
        if names[0] == below[0].label and all(re.search("[0-9]", "".join(row.cells)) for row in titles):
            return []  # it is a second series, or the like
        if grid.header.number and all(each.filled == 1 for each in titles):
            lower = [grid.header, *lower]
    part = _("Rows %(first)s–%(last)s") % {"first": below[0].number, "last": lower[-1].number}
    return [sheet._replace(rows=upper), sheet._replace(rows=lower, part=part)]


def _row_per_seat(grid: Grid) -> list[Row]:
    """Turns each row of `Player 1;Points 1;Player 2;Points 2` into one for each player."""
    stems = [re.sub(r"\W*[0-9]+\W*", " ", each.head).strip() for each in grid.columns]
    people = [it for it in grid.columns[:-1] if it.holds == "text" and any(map(str.isalpha, it.cells[0]))]
    for one, other in pairwise(it for it in people if it.proposes("results") in ("", "name")):
        # The seats may be "Winner" and "Second", if the same people or the same heading follow.
        is_twin = grid.columns[one.at + 1].head == grid.columns[other.at + 1].head != ""
        if stems[one.at + 1] == stems[other.at + 1] and (is_twin or set(one.cells) & set(other.cells)):
            stems[other.at] = stems[one.at]
    names = [it.at for it in people if stems[it.at] and stems.count(stems[it.at]) > 1]
    proposed = grid.proposed("deals") | grid.proposed("deals_31")
    if len(names) < 2 or proposed & {"game", "declarer", "knocker", "lowest"}:
        return []
    start, width = names[0], stems.index(stems[names[0]], names[0] + 1) - names[0]
    seat = list(map(fold, stems[start : start + width]))
    seats = [at for at in range(start, len(stems), width) if list(map(fold, stems[at : at + width])) == seat]
    if len(seats) < 2 or not any(each.holds == "figures" for each in grid.columns[start : start + width]):
        return []
    end = seats[-1] + width
    header = (*stems[:start], *stems[start : start + width], *stems[end:], pgettext("file", "list"))
    rows = [*grid.titles, Row(grid.header.number, header)]
    for row in grid.rows:
        own = [row.cells[at : at + width] for at in seats if any(row.cells[at : at + width])]
        own = [] if is_footer(row.label) else own  # the sums of a seat are nobody's
        rows += [Row(row.number, (*row.cells[:start], *it, *row.cells[end:], str(row.number))) for it in own]
        rows += [] if own else [Row(row.number, row.cells[:start])] * any(row.cells[:start])
    return rows
