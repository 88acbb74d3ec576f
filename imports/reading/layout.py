"""Finds a worksheet's header and what its columns hold, by the shape of the cells alone."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, islice, pairwise, zip_longest

from imports.reading import limits
from imports.reading.dates import date_in, sort_of
from imports.reading.files import too_long
from imports.reading.grid import Column, Grid, Row, Worksheet
from imports.reading.headings import is_heading, is_sum, meaning_of, player_name
from imports.reading.meanings import MEANINGS
from imports.reading.report import Choices
from imports.reading.values import fold, has_digit, is_blank, number
from imports.reading.words import says_passed

_TOP = 40  # rows, among which the header is looked for
_NO_SCORE = ("", "0", "-")


def lay_out(sheet: Worksheet, choices: Choices) -> Grid:
    width = max(len(row.cells) for row in sheet.rows)
    if width * len(sheet.rows) > limits.MOST_CELLS:
        raise too_long()
    rows = [Row(row.number, row.cells + ("",) * (width - len(row.cells))) for row in sheet.rows]
    grid = Grid(Row(0, ()), [], rows, f"{sheet.name} {sheet.part}".strip())
    said = {row.number: role for row in rows if (role := choices.role(grid, row))}
    start, end = _find_header(rows[:_TOP], said)
    grid.header, grid.above = sheet.rows[end - 1] if end else grid.header, rows[:end]
    grid.rows = list(dropwhile(lambda row: all(map(is_blank, row.cells)), rows[end:]))
    apart = [row for row in rows[:start] if row.number not in said and _dates_groups(row, grid.header)]
    heads = [apart[-1], rows[end - 1]] if apart else rows[start:end]
    grid.columns = _columns([row.cells for row in heads], width)
    grid.roles = {row.number: "heading" if row in heads else "title" for row in grid.above}
    _clear_stamps(grid)
    grid.mark = _mark(grid)
    _find_titles_and_headers(grid, said)
    grid.usual = _usual_rows(grid)
    for column in grid.columns:
        cells = [row.cells[column.at] for row in grid.usual]
        column.line, column.cells = list(map(number, cells)), [each for each in cells if not is_blank(each)]
        # A tick that no figure stands beside is a tick.
        words = {each for each in column.cells if number(each) is None}
        if words == {grid.mark} and (column.figures or sort_of(grid.mark) == "text"):
            column.cells = [each for each in column.cells if each != grid.mark]
        column.holds = _mostly(column.cells)
        column.meaning = meaning if (meaning := choices.answer(f"column:{column.label}")) in MEANINGS else ""
    return grid


def _mostly(cells: Sequence[str]) -> str:
    """A few words among figures, such as "ill", leave them figures."""
    sorts = Counter(map(sort_of, cells))
    del sorts["nothing"]
    for sort in ("figures", "dates", "ticks"):
        if sorts[sort] and sorts[sort] >= (0.4 if sort == "figures" else 0.6) * sorts.total():
            return sort
    return "text" if sorts else "nothing"


def _clear_stamps(grid: Grid) -> None:
    """A remark that every row has, titles and sums too, would only hide what a row is."""
    for at in (each.at for each in grid.columns if meaning_of(each.head, "deals") == "ignore"):
        if len(words := {row.cells[at] for row in grid.rows}) == 1 and sort_of(*words) == "text":
            grid.rows = [Row(number, (*cells[:at], "", *cells[at + 1 :])) for number, cells in grid.rows]


def _mark(grid: Grid) -> str:
    """Finds the word that stands among the scores in several columns, such as G for the dealer."""
    columns = map(set, zip(*(row.cells for row in grid.rows[:_TOP]), strict=True))
    scored = (cells for cells in columns if any(abs(number(each) or 0) >= 18 for each in cells))
    words = Counter(each for cells in scored for each in cells if each.isalpha())
    return min((word for word, count in words.items() if count == max(words.values()) > 1), default="")


def _find_header(top: Sequence[Row], said: dict[int, str]) -> tuple[int, int]:
    """The header is the row, or the two, whose cells are least like those below them."""
    if chosen := [at for at, row in enumerate(top) if said.get(row.number) == "heading"]:
        return chosen[0], chosen[0] + 1 + (chosen[0] + 1 in chosen)
    scores = [0 if it.number in said else _contrast(it, top[at + 1 : at + 13]) for at, it in enumerate(top)]
    widest = max(row.filled for row in top)
    filled = max(row.filled for row, score in zip(top, scores, strict=True) if score == max(scores))
    good = (at for at, each in enumerate(scores) if each >= 0.7 * max(scores))
    best = next(at for at in good if top[at].filled >= 0.7 * filled)
    if not scores[best] or (widest > 2 and scores[best] < 2 and not any(map(is_heading, top[best].cells))):
        start = next(at for at, row in enumerate(top) if 2 * row.filled > widest)
        return (start, start) if widest > 1 else (0, 0)
    for upper in (best, best - 1):
        if 0 <= upper < len(top) - 2 and scores[upper + 1] > 1 and _are_halves(*top[upper : upper + 3]):
            return upper, upper + 2
    best += scores[best + 1 : best + 2] > [scores[best]]
    return best, best + 1


def _contrast(row: Row, below: Sequence[Row]) -> float:
    filled = [cell for cell in row.cells if cell]
    if len(filled) == 2 and filled[0].endswith(":") and not filled[1].endswith(":"):
        return 0
    if below and row.cells[0].startswith("1. ") and below[0].cells[0].startswith("2. "):
        return 0
    # Evenings are numbered, or dated by a spreadsheet's serial numbers. Any other figure is a result.
    numbers, score = [each for each in map(number, filled) if each is not None], 0.0
    below = [each for each in below if each.filled > 1] or below  # a note says nothing about its column
    rising = [one + 1 == it or (one < it < 60 and is_heading(row.cells[0])) for one, it in pairwise(numbers)]
    are_serials = all(36_000 < each < 60_000 for each in numbers) and any(map(is_heading, filled))
    for at, cell in enumerate(row.cells):
        own = sort_of(cell)
        if (own == "figures" and cell != "31") or re.match("#[A-Z]", cell):  # or a spreadsheet's error
            score += 1 if are_serials or (rising and all(rising)) else -1
        elif own != "nothing" and is_heading(cell) and not any(each.cells[at] == cell for each in below[:2]):
            score += 1.5
        elif own != "nothing" and below and own != (under := _mostly([each.cells[at] for each in below])):
            score += 0.5 if under in ("nothing", "text") else 1
    return score if score >= 1 else 0


def _are_halves(upper: Row, lower: Row, first: Row) -> bool:
    """One half of a header leaves gaps or repeats itself, and the other makes up for that."""
    below = [cell for cell in lower.cells if cell]
    is_title = upper.filled < 2 or ":" in "".join(upper.cells) or lower.number > upper.number + 1
    if is_title or all(map(is_blank, below)) or any((number(cell) or 0) > 9 for cell in below):
        return False
    has_gaps = any(above and not cell for above, cell in zip(upper.cells, lower.cells, strict=True))
    is_dated = sum(sort_of(cell) == "dates" for cell in (*upper.cells, *below)) > 2
    over_figures = sum(
        bool(cell) and sort_of(cell) != "figures" and sort_of(under) in ("figures", "nothing")
        for cell, under in zip(lower.cells, first.cells, strict=True)
    )
    return over_figures > 1 and (has_gaps or is_dated or len(set(below)) < len(below))


def _dates_groups(row: Row, header: Row) -> bool:
    """Dates that each stand over the same heading belong to the header, whatever lies between."""
    under = [head for cell, head in zip(row.cells, header.cells, strict=False) if sort_of(cell) == "dates"]
    return len(under) > 1 and len(set(under)) == 1 and bool(under[0])


def _columns(header: Sequence[Sequence[str]], width: int) -> list[Column]:
    upper, lower = header if len(header) == 2 else ((), header[0] if header else ())
    repeated, seen, columns, group = Counter(lower), Counter[str](), list[Column](), ""
    for at, (_nothing, above, cell) in enumerate(zip_longest([""] * width, upper, lower, fillvalue="")):
        group, head = above or (group if cell else ""), cell or above
        if is_shared := group and cell and (repeated[cell] > 1 or date_in(group)):
            head = f"{group} {cell}"
        elif cell and (above.endswith("-") or is_heading(above + cell)):
            head = above.rstrip("-") + cell
        elif columns and columns[-1].head == f"{head} +":
            head += " -"
        seen[fold(head)] += 1
        label = head if head and seen[fold(head)] == 1 else f"{head} ({at + 1})".strip()
        columns.append(Column(at, label, head, group if is_shared else player_name(head)))
    return columns


def _find_titles_and_headers(grid: Grid, said: dict[int, str]) -> None:
    heads, sample = grid.header.cells, grid.rows[: limits.SAMPLE]
    full = [row for row in sample if row.filled > 1 or sort_of(row.text) == "figures"]
    columns = range(len(grid.columns))
    sorts = [_mostly([row.cells[at] for row in full if row.cells[at] != grid.mark]) for at in columns]
    for at, cell in enumerate(full[0].cells if full else ()):  # a date may be written only once
        if sorts[at] == "text" and sort_of(cell) == "dates" and not cell.isalpha():
            sorts[at] = "dates"
    figures = [at for at, sort in enumerate(sorts) if sort == "figures"]
    for row in grid.rows:
        cells = row.cells
        if role := said.get(row.number):
            grid.roles |= {} if role == "data" else {row.number: role}
        elif cells[: len(heads)] == heads and heads:
            grid.roles[row.number] = "heading"
        elif not any(sort_of(cells[at]) == "figures" for at in figures):
            texts = {cells[at] for at in figures if sort_of(cells[at]) in ("text", "dates")}
            is_like = any(cell and cell == head for cell, head in zip(cells, heads, strict=False))
            if len(texts) > 1 and (is_like or len(texts) == len(figures) > 2):
                grid.roles[row.number] = "heading"
            elif row.filled == 1 and full and _is_title(row, sorts):
                grid.roles[row.number] = "title"


def _is_title(row: Row, sorts: Sequence[str]) -> bool:
    """A lone word in a column of words may be a name or a game."""
    at, text = next((at, cell) for at, cell in enumerate(row.cells) if cell)
    if sort_of(text) != "text":
        return sort_of(text) == "dates" and has_digit(text)
    is_lead = all(sort == "nothing" for sort in sorts[:at])
    is_numbered = has_digit(text.partition("(")[0])
    is_word = bool(re.search(r"[^\W\d]{3}", text)) and not says_passed(text)
    return is_word and (sorts[at] != "text" or (is_lead and is_numbered))


def _key_columns(rows: Sequence[Row]) -> Sequence[int]:
    """Returns the columns up to the rows' leading number or date, or else one that begins with 1 and 2."""
    lead, first = next(((at, cell) for row in rows for at, cell in enumerate(row.cells) if cell), (0, ""))
    if sort_of(first) in ("figures", "dates") and not first.isalpha():
        return range(lead + 1)
    pairs = list(zip(*(row.cells for row in rows[:2]), strict=True))
    return [pairs.index(("1", "2"))] if pairs.count(("1", "2")) == 1 else []


def _usual_rows(grid: Grid) -> list[Row]:
    """A row with words where the first has a number or a date is most likely a footer."""
    rows = [row for row in grid.rows if row.number not in grid.roles]
    rows = rows[:-1] if rows[2:] and is_sum(rows[-1].label) else rows
    usual, later = rows[: limits.SAMPLE], set[Row]()
    for at in _key_columns(usual):
        usual = [row for row in usual if sort_of(row.cells[at]) != "text"]
    # Somebody who joins late in a long list has figures only further down.
    for at in range(len(grid.columns)):
        if all(row.cells[at] in _NO_SCORE for row in usual):
            later.update(islice((it for it in rows[limits.SAMPLE :] if it.cells[at] not in _NO_SCORE), _TOP))
    return usual + sorted(later)
