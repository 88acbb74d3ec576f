"""Results of 31: each player's place, lives or points, in a row or in a column of their own."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.ranking import ranks
from engine.reasons import RuleError
from engine.thirty_one.rules import Rules, usual_deals
from engine.thirty_one.totals import check_totals, standings
from imports.reading.cells import Cells, is_sum
from imports.reading.report import Place
from imports.reading.results import MOST_DEALS
from imports.reading.thirty_one import words
from imports.reading.thirty_one.games import keep, listed, said_rules, table_fault
from imports.reading.values import figure, is_blank
from scoring.wording.reasons import word

_FIGURES = ("place", "lives", "hand_points", "total", "seat", "deals")


class _Result(NamedTuple):
    row: int
    name: str
    figures: dict[str, int]


Game = tuple[Place, list[_Result]]


def audit_results(cells: Cells) -> None:
    cells.report.rules = said_rules(cells)
    for place, results in _by_column(cells) if "player" in cells.grid.at else _by_row(cells):
        if message := table_fault([each.name for each in results]):
            cells.find(results[0].row, "table_size", message, blocks=True)
        else:
            _game(cells, place, sorted(results, key=lambda each: each.figures.get("seat", 0)))


def _by_row(cells: Cells) -> list[Game]:
    latest: dict[Place, dict[str, _Result]] = {}
    every: list[tuple[Place, dict[str, _Result]]] = []
    for row in cells.rows():
        if cells.repeats_header(row) or any(map(is_sum, row.cells)):
            continue
        place, name = cells.place(row), cells.written_name(row)
        read = {
            each: cells.read(row, cells.grid.at.get(each), words.lives if each == "lives" else figure)
            for each in _FIGURES
        }
        figures = {meaning: value for meaning, value in read.items() if value is not None}
        if is_blank(name):
            if figures:
                cells.find(row.number, "name_missing", _("This row has no name, and is left out."))
            continue
        name = cells.name(name, row.number)
        if place not in latest or name in latest[place]:  # the next game, which the list need not number
            latest[place] = {}
            every.append((place, latest[place]))
        latest[place][name] = _Result(row.number, name, figures)
    return [(place, list(results.values())) for place, results in every]


def _by_column(cells: Cells) -> Iterator[Game]:
    grid = cells.grid
    names = {at: cells.name(grid.headings[at].label, grid.header.number) for at in grid.all_of("player")}
    for row in cells.rows():
        if cells.repeats_header(row) or any(map(is_sum, row.cells)):
            continue
        place, deals = cells.place(row), cells.figure(row, "deals")
        read = {
            name: value for at, name in names.items() if (value := cells.read(row, at, figure)) is not None
        }
        if read:
            are_places = max(read.values()) <= len(names) + 1
            variant = cells.choices.rules.get("variant")
            for_points = said_rules(cells).for_points if variant else not are_places
            meaning = "hand_points" if for_points else "place" if min(read.values()) else "lives"
            length = {"deals": deals} if deals else {}
            yield (
                place,
                [_Result(row.number, name, {meaning: value} | length) for name, value in read.items()],
            )


def _counted(cells: Cells, results: list[_Result]) -> str:
    """Which figure decides. Points beside places are mostly a season's, unless the deals are counted too."""
    has = {meaning for each in results for meaning in each.figures}
    points, places = ["hand_points", "total"], ["place", "lives"]
    if "variant" in cells.choices.rules:
        order = points if said_rules(cells).for_points else places
    else:
        order = points + places if {"hand_points", "deals"} <= has else places + points
    return next((each for each in order if each in has), order[0])


def _game(cells: Cells, place: Place, results: list[_Result]) -> None:
    names, counted = [each.name for each in results], _counted(cells, results)
    if missing := [each for each in results if counted not in each.figures]:
        message = _("%(name)s has no result in this game.") % {"name": missing[0].name}
        cells.find(missing[0].row, "result_missing", message, blocks=True)
        return
    figures = [each.figures[counted] for each in results]
    figures = list(ranks([(each,) for each in figures])) if counted == "lives" else figures
    said = deals if 0 < (deals := results[0].figures.get("deals", 0)) <= MOST_DEALS else None
    rules = said_rules(cells) if counted in ("place", "lives") else _for_points(cells, figures, said)
    length = (said or usual_deals(rules)) if rules.for_points else None
    try:
        doubts, blocks = check_totals(figures, rules, len(names), length or MOST_DEALS), False
    except RuleError as error:
        doubts, blocks = [error.reason], True
    for doubt in doubts if blocks or said or not rules.for_points else ():
        cells.find(
            results[doubt.values.get("seat", 1) - 1].row, doubt.code, word(doubt, names), blocks=blocks
        )
    if blocks:
        return
    game = listed(results[0].row, place, names, rules, length, standings(figures, rules))
    if not cells.report.lists:
        cells.report.rules = rules
    keep(cells, game)
    for each, right in zip(results, game.standings, strict=True):
        if (written := each.figures.get("place", right.rank)) != right.rank:
            message = _("%(name)s is in place %(right)s, not %(written)s.")
            values = {"name": each.name, "right": right.rank, "written": written}
            cells.find(each.row, "wrong_place", message % values, right=right.rank)


def _for_points(cells: Cells, figures: list[int], deals: int | None) -> Rules:
    """Points for each hand's place, unless there are too many for that."""
    rules = said_rules(cells, variant="points")
    try:
        check_totals(figures, rules, len(figures), deals or usual_deals(rules) or MOST_DEALS)
    except RuleError:
        return said_rules(cells, variant="values")
    return rules
