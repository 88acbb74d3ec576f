"""What kind of list a worksheet holds, and what each of its columns means."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.skat.games import BIDS
from imports.reading import limits, meanings, words
from imports.reading.files import too_long
from imports.reading.header import CATEGORIES, HEADINGS, find_header, is_heading, is_surname, key, player_name
from imports.reading.report import Grid, Heading, Kind, Row, Worksheet
from imports.reading.values import figure, fold, is_blank, is_written_date, reads_as, share, tick

SAMPLE = 400  # rows
MOSTLY = 0.7
_EVENING = re.compile(r"(?:serie|series|runde|round|abend|evening|spieltag|liste|s|r)?[0-9]{1,3}(?:[a-z]+)?")
_OUTCOMES = ("outcome", "won", "lost")
_ONLY_IN_DEALS = {"declarer", "matadors", "with", "without", "level", "hand", "bid", "plus"}


class _Column(NamedTuple):
    label: str
    cells: list[str]  # some that are not blank

    def means(self, kind: Kind) -> str | None:
        return None if self.is_namesake else HEADINGS[kind].get(key(self.label))

    @property
    def is_namesake(self) -> bool:
        """Mr Schneider's column has scores, where that of the game's Schneider has ticks."""
        return is_surname(self.label) and share(_score, self.cells) >= MOSTLY

    @property
    def is_figures(self) -> bool:
        return share(figure, self.cells) >= MOSTLY

    @property
    def is_scores(self) -> bool:
        """As opposed to card points, ticks and the deals' numbers."""
        figures = [figure(cell) or 0 for cell in self.cells if reads_as(figure, cell)]
        scores = [each < -1 or each > 120 or each in BIDS for each in figures if each]
        return self.is_figures and sum(scores) > 0.85 * len(scores)

    @property
    def is_games(self) -> bool:
        """One "Rot" or "Grün" may be anything."""
        if self.means("deals") == "game":
            return share(words.game_name, self.cells) > 0
        return len(self.cells) > 2 and share(words.game_name, self.cells) >= MOSTLY

    @property
    def is_categories(self) -> bool:
        found = {CATEGORIES.get(key(cell)) for cell in self.cells}
        return {"games_won", "games_lost"} <= found and self.means("deals") not in _OUTCOMES

    @property
    def may_be_player(self) -> bool:
        is_name = any(map(str.isalpha, self.label)) and not is_written_date(self.label)
        is_free = not is_heading(self.label) or self.is_namesake or self.means("deals") in meanings.SEATS
        return is_name and is_free and (self.is_figures or not self.cells)


def _score(text: str) -> int | None:
    return found if (found := figure(text)) and abs(found) > 9 else None


def lay_out(sheet: Worksheet, chosen: Mapping[str, str]) -> Grid:
    """`chosen` says, by heading, what a person has made of a column."""
    chosen = {fold(label): meaning for label, meaning in chosen.items()}
    start, header = find_header(sheet.rows, chosen)
    rows = sheet.rows[start:]
    width = max(len(row.cells) for row in (header, *rows))
    if width * len(rows) > limits.MOST_CELLS:
        raise too_long()
    rows = [row if len(row.cells) == width else Row(row.number, _padded(row.cells, width)) for row in rows]
    heads = [(at, cell) for at, cell in enumerate(header.cells) if cell]
    sample = [row for row in rows[:SAMPLE] if not _is_between(row, heads)] or rows[:SAMPLE]
    columns = [
        _Column(label, [row.cells[at] for row in sample if not is_blank(row.cells[at])])
        for at, label in enumerate(_labels(_padded(header.cells, width)))
    ]
    fixed = [chosen.get(fold(column.label)) for column in columns]
    kind = _chosen_kind(fixed) or _kind(columns)
    found = _meanings(columns, fixed, kind)
    headings = [
        Heading(column.label, meaning, ", ".join(list(dict.fromkeys(column.cells))[:3])[:60])
        for column, meaning in zip(columns, found, strict=True)
    ]
    return Grid(header, headings, rows, kind if _is_enough(kind, found) else None)


def _is_between(row: Row, heads: Sequence[tuple[int, str]]) -> bool:
    """The header again, above the next series."""
    return any(row.cells[at] == cell for at, cell in heads) and not any(
        reads_as(figure, each) for each in row.cells
    )


def _padded(cells: tuple[str, ...], width: int) -> tuple[str, ...]:
    return cells + ("",) * (width - len(cells))


def _labels(cells: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    labels = []
    for at, cell in enumerate(cells, 1):
        seen[fold(cell)] += 1
        labels.append(cell if cell and seen[fold(cell)] == 1 else f"{cell} ({at})".strip())
    return labels


def _chosen_kind(fixed: Sequence[str | None]) -> Kind | None:
    for kind in ("deals", "results"):
        if any(meaning in meanings.GROUPS[kind] for meaning in fixed):
            return kind
    return None


def _kind(columns: Sequence[_Column]) -> Kind:
    deals, results = ({each.means(kind): each for each in reversed(columns)} for kind in ("deals", "results"))
    if _ONLY_IN_DEALS & deals.keys() or any(each.is_games for each in columns):
        return "deals"
    if any(each.is_categories for each in columns):
        return "results"
    if "name" in deals or "first_name" in deals:
        if "score" in deals and deals["score"].is_figures and deals["score"].means("results") is None:
            return "deals"
        has_results = {"game_points", "total"} & results.keys() or any(map(_is_evening, columns))
        return "results" if has_results else "members"
    return "results" if _is_each_row_an_evening(columns, results) and "score" not in deals else "deals"


def _is_each_row_an_evening(columns: Sequence[_Column], results: Mapping[str | None, _Column]) -> bool:
    """With players as columns, a date or series that comes twice makes the rows deals."""
    places = [results[name].cells for name in ("date", "series", "table", "list") if name in results]
    rows = list(zip(*places, strict=False))
    longest = max(len(each.cells) for each in columns if each.may_be_player or each is columns[0])
    return bool(rows) and len(set(rows)) == len(rows) >= longest - 1


def _is_evening(column: _Column) -> bool:
    is_dated = is_written_date(column.label) or bool(re.fullmatch("[2-6][0-9]{4}", column.label))
    is_day = bool(re.fullmatch(r"[0-9]{1,2}\.[0-9]{1,2}\.?", column.label))
    is_counted = not column.label.startswith("(") and bool(_EVENING.fullmatch(key(column.label)))
    is_second = is_written_date(column.label.rpartition(" (")[0])  # two series on one day
    return (is_dated or is_day or is_counted or is_second) and (column.is_figures or not column.cells)


def _meanings(columns: Sequence[_Column], fixed: Sequence[str | None], kind: Kind) -> list[str]:
    found = list(fixed)
    for at, column in enumerate(columns):
        if found[at] is None:
            options = _in_deals(columns, at) if kind == "deals" else _in_others(column, kind)
            found[at] = next(
                (each for each in options if each in meanings.REPEATABLE or each not in found), None
            )
    if kind == "results" and not {"name", "first_name"} & set(found):
        found = [
            chosen or (None if each == "evening" else each) for chosen, each in zip(fixed, found, strict=True)
        ]
    elif kind == "results" and "evening" in found:  # the season's own sums are its formula's business
        found = [
            chosen or (None if each in meanings.GROUPS[kind].keys() - {"evening"} else each)
            for chosen, each in zip(fixed, found, strict=True)
        ]
    if kind != "members":
        for at in _player_columns(columns, found, kind):
            found[at] = "player"
    return [meaning or "ignore" for meaning in found]


def _in_deals(columns: Sequence[_Column], at: int) -> list[str]:
    """The meanings that a heading may have, the likeliest first. Some depend on what stands below it."""
    column = columns[at]
    meaning = column.means("deals")
    match meaning:
        case "game" if column.is_figures and share(words.game, column.cells) < MOSTLY:
            return ["number"]
        case "game" if column.is_figures and any(each.is_games for each in columns):
            return ["ignore"]
        case "announced":
            beside = [each.means("deals") for each in columns[max(at - 1, 0) : at + 2]]
            return [f"{each}_announced" for each in beside if each in ("schneider", "schwarz")] or ["level"]
        case "won" | "lost" | "outcome" if column.is_scores:
            return [{"won": "plus", "lost": "minus", "outcome": "score"}[meaning]]
        case "won" if not any(each.means("deals") == "lost" for each in columns):
            return ["outcome" if share(tick, column.cells) < 1 or _has_no(column) else "won"]
        case "points" if column.cells and not column.is_figures and share(words.figures, column.cells) == 1:
            return ["card_points"]
        case "points" if _points_are_scores(column, columns):
            return ["score", "points"]
        case "points":
            return ["points", "card_points"]
        case "claimed_score":
            return ["score"] if column.cells else []
        case "name":
            return [] if any(each.means("deals") == "declarer" for each in columns) else ["declarer"]
        case None if column.is_games:
            return ["game"]
    return [meaning] if meaning and not (meaning in meanings.SEATS and column.is_figures) else []


def _has_no(column: _Column) -> bool:
    return any(tick(cell) is False for cell in column.cells)


def _points_are_scores(column: _Column, columns: Sequence[_Column]) -> bool:
    """ "Punkte" mostly means the score, and "points" in the API the card points."""
    figures = [figure(cell) or 0 for cell in column.cells if reads_as(figure, cell)]
    if fold(column.label) not in ("points", "punkte") or any(
        each.means("deals") == "score" for each in columns
    ):
        return False
    if any(each < 0 for each in figures):
        return True
    values = sum(each in BIDS or each > 120 for each in figures)
    return (
        values > 0.6 * len(figures)
        if fold(column.label) == "punkte"
        else column.is_scores and len(figures) > 8
    )


def _in_others(column: _Column, kind: Kind) -> list[str]:
    meaning = column.means(kind)
    if kind == "results" and column.is_categories:
        return ["category"]
    if kind == "results" and meaning is None and _is_evening(column):
        return ["evening"]
    if meaning == "game_points" and key(column.label) not in ("spielpunkte", "spielerpunkte", "gamepoints"):
        return ["game_points", "total"]
    return [meaning] if meaning else []


def _player_columns(columns: Sequence[_Column], found: Sequence[str | None], kind: Kind) -> list[int]:
    free = [at for at, column in enumerate(columns) if found[at] is None and column.may_be_player]
    if "name" in found:
        return []
    if "declarer" not in found or columns[found.index("declarer")].is_figures:
        filled = [at for at in free if columns[at].cells]
        return free if len(filled) > 1 and len(free) > (2 if kind == "deals" else 1) else []
    return _declarers_columns(columns, found, free)


def _declarers_columns(columns: Sequence[_Column], found: Sequence[str | None], free: list[int]) -> list[int]:
    declarers = {fold(cell) for cell in columns[found.index("declarer")].cells}
    named = [
        at
        for at, each in enumerate(columns)
        if found[at] is None
        and (key(each.label) if each.is_namesake else fold(player_name(each.label))) in declarers
    ]
    # Somebody who never played has a column too, beside the others'.
    beside = [at for at in free if at not in named and named and named[0] - 1 <= at <= named[-1] + 1]
    quiet = [
        at for at in beside if not any(reads_as(figure, each) and figure(each) for each in columns[at].cells)
    ]
    return named + (quiet if len(named) <= 5 else free)


def _is_enough(kind: Kind, found: Sequence[str]) -> bool:
    has = set(found)
    players = has.intersection(meanings.PLAYERS)
    if kind == "deals":
        values = {"game", "score", "plus", "running"}
        return bool(players or (has & {"declarer", "name", "seat"} and has & values))
    if kind == "results":
        return bool(players or (has & {"name", "first_name"} and has & {"game_points", "total", "evening"}))
    return bool(has & {"name", "first_name"})
