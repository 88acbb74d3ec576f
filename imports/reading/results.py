"""Series results: a row for each player, a column for each player, or a column for each evening."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from django.utils.translation import gettext as _

from engine.skat.rules import SEATS, Rules, series_deals
from engine.skat.standings import Column, standings
from engine.skat.table import deals_of
from engine.skat.totals import check_totals
from imports.reading.cells import Cells, category, is_sum
from imports.reading.header import FIGURES
from imports.reading.limits import MOST_DEALS
from imports.reading.meanings import PLAYERS
from imports.reading.report import Listed, Place
from imports.reading.values import figure, is_written_date, reads_as

_ROW_FIGURES = (*FIGURES, "seat", "table_size", "deals")


@dataclass
class _Result:
    row: int
    name: str
    figures: dict[str, int]
    rows: dict[str, int] | None = None  # where its figures stand, if not in one row


Group = tuple[Place, list[_Result]]


def read_results(cells: Cells) -> list[Group]:
    """The players who may have shared a table."""
    if "evening" in cells.grid.at:
        return list(_by_evening(cells))
    return _by_player(cells) if cells.grid.all_of(*PLAYERS) else _by_row(cells)


def audit_results(cells: Cells, groups: Sequence[Group], rules: Rules) -> None:
    for place, results in groups:
        if _is_table(cells, results):
            _table(cells, place, sorted(results, key=lambda each: each.figures.get("seat", 0)), rules)
        else:
            for result in results:
                _alone(cells, place, result, rules)


def _by_row(cells: Cells) -> list[Group]:
    groups: dict[Place, list[list[_Result]]] = defaultdict(lambda: [[]])
    seated: dict[Place, set[str]] = defaultdict(set)
    for row, name in cells.named_rows("game_points", "total"):
        place, found = cells.place(row), len(cells.report.findings)
        read = {meaning: cells.figure(row, meaning) for meaning in _ROW_FIGURES}
        figures = {meaning: value for meaning, value in read.items() if value is not None}
        if not figures.keys() & {"game_points", "total"}:
            if found == len(cells.report.findings):
                message = _("%(name)s has no result here, and is left out.") % {"name": name}
                cells.find(row.number, "result_missing", message)
            continue
        if name in seated[place]:  # the next series, which the list does not number
            groups[place].append([])
            seated[place].clear()
            if place.series:
                message = _("%(name)s has a second result in this series.") % {"name": name}
                cells.find(row.number, "seated_twice", message, blocks=True)
        seated[place].add(name)
        groups[place][-1].append(_Result(row.number, name, figures))
    return [(place, results) for place, each in groups.items() for results in each]


def _by_player(cells: Cells) -> list[Group]:
    grid = cells.grid
    names = {at: cells.name(grid.headings[at].label, grid.header.number) for at in grid.all_of(*PLAYERS)}
    blocks: list[tuple[Place, set[str], dict[int, _Result]]] = []
    for row in cells.rows():
        if "category" in grid.at:
            meaning = category(grid.cell(row, "category"))
        else:
            meaning = None if any(map(is_sum, row.cells)) else "total"
        if not meaning or cells.repeats_header(row) or is_sum(grid.cell(row, "date")):
            continue
        place = cells.place(row)
        if not blocks or blocks[-1][0] != place or meaning in blocks[-1][1]:
            blocks.append((place, set(), {}))
        blocks[-1][1].add(meaning)
        for at, name in names.items():
            if (value := cells.read(row, at, figure)) is not None:
                result = blocks[-1][2].setdefault(at, _Result(row.number, name, {}, {}))
                result.figures[meaning], result.rows = value, {**(result.rows or {}), meaning: row.number}
    return [(place, _with_points(cells, results)) for place, _seen, results in blocks]


def _with_points(cells: Cells, results: dict[int, _Result]) -> list[_Result]:
    for result in results.values():
        if not result.figures.keys() & {"game_points", "total"} and any(result.figures.values()):
            message = _("%(name)s has games here, but no points.") % {"name": result.name}
            cells.find(result.row, "result_missing", message, blocks=True)
    return [results[at] for at in sorted(results) if results[at].figures.keys() & {"game_points", "total"}]


def _by_evening(cells: Cells) -> Iterator[Group]:
    grid = cells.grid
    heads = {at: grid.head(at) for at in grid.all_of("evening")}
    cells.settle_dates((grid.header.number, head) for head in heads.values())
    rows = list(cells.named_rows("evening"))
    for at, head in heads.items():
        if is_written_date(head) or (head.isdecimal() and reads_as(cells.day, head)):
            place = Place(cells.read(grid.header, at, cells.day), "", "")
        else:
            place = Place(cells.choices.played_on, grid.headings[at].label.casefold(), "")
        totals = [(row, name, cells.read(row, at, figure)) for row, name in rows]
        yield (
            place,
            [_Result(row.number, name, {"total": total}) for row, name, total in totals if total is not None],
        )


def _is_table(cells: Cells, results: Sequence[_Result]) -> bool:
    has_games = any(each.figures.keys() & {"games_won", "games_lost"} for each in results)
    sizes = {each.figures.get("table_size", len(results)) for each in results}
    is_whole = len(results) in SEATS and sizes == {len(results)}
    if has_games and not is_whole and "table" in cells.grid.at:
        message = _("This table is not complete, or too large: the list has %(count)s of its players.")
        cells.find(results[0].row, "table_size", message % {"count": len(results)})
    return has_games and is_whole


def _table(cells: Cells, place: Place, results: Sequence[_Result], rules: Rules) -> None:
    names = [each.name for each in results]
    games = [
        Column(0, each.figures.get("games_won", 0), each.figures.get("games_lost", 0)) for each in results
    ]
    columns = [
        replace(column, points=each.figures.get("game_points", each.figures.get("total", 0) - bonus.total))
        for each, column, bonus in zip(results, games, standings(games, rules), strict=True)
    ]
    listed = Listed(results[0].row, place, names, rules, _length(results, columns), standings(columns, rules))
    cells.keep(listed)
    if not check_foot(cells, listed, rules, [each.row for each in results]):
        return
    lost = sum(column.lost for column in columns)
    for each, row in zip(results, listed.standings, strict=True):
        for meaning, right in (("total", row.total), ("others_lost", lost - row.lost)):
            if (written := each.figures.get(meaning, right)) != right:
                number = (each.rows or {}).get(meaning, each.row)
                cells.find(
                    number, "wrong_total", wrong_total(each.name, meaning, right, written), right=right
                )


def wrong_total(name: str, meaning: str, right: int, written: int) -> str:
    texts = {
        "total": _("%(name)s has a total of %(right)s, not %(written)s."),
        "game_points": _("%(name)s has %(right)s game points, not %(written)s."),
        "games_won": _("%(name)s won %(right)s games, not %(written)s."),
        "games_lost": _("%(name)s lost %(right)s games, not %(written)s."),
        "others_lost": _("Apart from %(name)s, the table lost %(right)s games, not %(written)s."),
    }
    return texts[meaning] % {"name": name, "right": right, "written": written}


def check_foot(cells: Cells, listed: Listed, rules: Rules, rows: Sequence[int]) -> bool:
    """Whether a sheet would take these totals. `rows` are the players'."""
    columns = [Column(row.points, row.won, row.lost) for row in listed.standings]
    if len(set(listed.names)) < len(listed.names):
        cells.find(listed.row, "seated_twice", _("A player can take only one seat."), blocks=True)
        return False
    if any(min(each.won, each.lost) < 0 or max(each.won, each.lost) > MOST_DEALS for each in columns):
        message = _("Games won and lost are counted from 0 to %(most)s.") % {"most": MOST_DEALS}
        cells.find(listed.row, "invalid", message, blocks=True)
        return False
    is_length_guessed = cells.grid.kind == "results" and "deals" not in cells.grid.at
    check = partial(check_totals, columns, rules, len(columns), listed.length or MOST_DEALS)
    return cells.accepts(check, listed.names, rows, unless="few_games" if is_length_guessed else "")


def _length(results: Sequence[_Result], columns: Sequence[Column]) -> int:
    """As the list says; or a series, if the games nearly fill one; or the whole rounds that hold them."""
    if 0 < (said := results[0].figures.get("deals", 0)) <= MOST_DEALS:
        return said
    seats, own = len(columns), [column.won + column.lost for column in columns]
    least = max(-(-sum(own) // seats), -(-max(own) // deals_of(1, seats, seats)), 1) * seats
    series = series_deals(seats)
    return series if 0.8 * series <= least <= series else min(least, MOST_DEALS)


def _alone(cells: Cells, place: Place, result: _Result, rules: Rules) -> None:
    """Without its table a result has no bonuses to work out, so its total is taken as it stands."""
    figures = result.figures
    won, lost = figures.get("games_won", 0), figures.get("games_lost", 0)
    if "total" not in figures and rules.scoring == "seeger_fabian" and (won or lost):
        message = _("The bonuses of %(name)s need the whole table. Add a column “Table” or “Total”.")
        cells.find(result.row, "table_missing", message % {"name": result.name}, blocks=True)
    column = Column(figures.get("total", figures.get("game_points", 0)), won, lost)
    listed = Listed(result.row, place, [result.name], Rules(), None, standings([column], Rules()))
    cells.keep(listed)
    check_foot(cells, listed, Rules(), [result.row])
    cells.report.note(_("Results without their whole table count as they stand, each as one series."))
