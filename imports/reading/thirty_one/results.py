"""Results of 31: each player's place, lives or points, in a row or in a column of their own."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.ranking import ranks
from engine.reasons import RuleError
from engine.thirty_one.rules import SEATS, Rules, usual_deals
from engine.thirty_one.totals import check_totals, standings
from imports.reading.cells import Cells
from imports.reading.limits import MOST_DEALS
from imports.reading.meanings import RESULTS_31
from imports.reading.report import Place
from imports.reading.thirty_one import words
from imports.reading.thirty_one.games import keep, listed, table_fault
from imports.reading.values import figure

_READERS = dict.fromkeys(("place", "hand_points", "total", "seat", "deals"), figure) | {
    "lives": words.lives_left
}


class _Result(NamedTuple):
    row: int
    name: str
    figures: dict[str, int]


Game = tuple[Place, list[_Result]]


def audit_results(cells: Cells) -> None:
    cells.report.rules = cells.rules(Rules)
    for place, results in _by_column(cells) if "player" in cells.grid.at else _by_row(cells):
        if message := table_fault([each.name for each in results]):
            cells.find(results[0].row, "table_size", message, blocks=True)
        else:
            _game(cells, place, sorted(results, key=lambda each: each.figures.get("seat", 0)))


def _by_row(cells: Cells) -> list[Game]:
    latest: dict[Place, dict[str, _Result]] = {}
    every: list[tuple[Place, dict[str, _Result]]] = []
    for row, name in cells.named_rows(*_READERS):
        place = cells.place(row)
        read = {
            meaning: cells.read(row, cells.grid.at.get(meaning), how) for meaning, how in _READERS.items()
        }
        figures = {meaning: value for meaning, value in read.items() if value is not None}
        if place not in latest or name in latest[place]:  # the next game, which the list need not number
            latest[place] = {}
            every.append((place, latest[place]))
        latest[place][name] = _Result(row.number, name, figures)
    return [(place, list(results.values())) for place, results in every]


def _by_column(cells: Cells) -> Iterator[Game]:
    grid = cells.grid
    names = {at: cells.name(grid.headings[at].label, grid.header.number) for at in grid.all_of("player")}
    games = []
    for row in cells.result_rows():
        place, deals = cells.place(row), cells.figure(row, "deals")
        read = [(name, cells.read(row, at, words.lives_left)) for at, name in names.items()]
        if figures := {name: value for name, value in read if value is not None}:
            games.append((row.number, place, {"deals": deals} if deals else {}, figures))
    meaning = _held(cells, [list(figures.values()) for *_rest, figures in games])
    cells.report.note(_("The players' columns are read as: %(meaning)s.") % {"meaning": RESULTS_31[meaning]})
    for number, place, length, figures in games:
        # Place 0 is that of somebody who did not play.
        played = {name: value for name, value in figures.items() if value or meaning != "place"}
        if played:
            yield place, [_Result(number, name, {meaning: value} | length) for name, value in played.items()]


def _held(cells: Cells, games: list[list[int]]) -> str:
    """What the players' columns hold: that which most rows look like, and the rules allow."""
    looks = Counter(map(_look, games))
    if "variant" not in cells.choices.rules:
        return max(("place", "lives", "hand_points"), key=looks.__getitem__)
    return "hand_points" if cells.rules(Rules).for_points else max(("place", "lives"), key=looks.__getitem__)


def _look(figures: list[int]) -> str:
    if max(figures) > max(words.MOST_LIVES, SEATS[-1]):
        return "hand_points"
    rest = [each for each in figures if each]
    are_places = len(rest) > 1 and rest.count(1) == 1 and max(rest) <= len(rest)
    if len(rest) < len(figures) and not are_places:
        return "lives"
    return "place" if max(figures) <= len(figures) + 1 else "hand_points"


def _counted(cells: Cells, results: list[_Result]) -> str:
    """Which figure decides. Points beside places are mostly a season's, unless the deals are counted too."""
    has = {meaning for each in results for meaning in each.figures}
    points, places = ["hand_points", "total"], ["place", "lives"]
    if "variant" in cells.choices.rules:
        order = points if cells.rules(Rules).for_points else places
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
    rules = cells.rules(Rules) if counted in ("place", "lives") else _for_points(cells, figures, said)
    length = (said or usual_deals(rules)) if rules.for_points else None
    check = partial(check_totals, figures, rules, len(names), length or MOST_DEALS)
    rows = [each.row for each in results]
    if not cells.accepts(check, names, rows, unless="" if said else "implausible_hand_points"):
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
    rules = cells.rules(Rules, variant="points")
    try:
        check_totals(figures, rules, len(figures), deals or usual_deals(rules) or MOST_DEALS)
    except RuleError:
        return cells.rules(Rules, variant="values")
    return rules
