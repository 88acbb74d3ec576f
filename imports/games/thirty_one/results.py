"""Results of 31: each player's place, lives or points, in a row or in a column of their own."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from engine.ranking import ranks
from engine.reasons import RuleError
from engine.thirty_one.rules import SEATS, Rules, usual_deals
from engine.thirty_one.tally import result
from engine.thirty_one.totals import check_totals, standings
from imports.games.thirty_one import words
from imports.reading.formulas import is_ranking
from imports.reading.meanings import RESULTS_31
from imports.reading.reading import SURE, Reading
from imports.reading.report import Carried, ScoreList
from imports.reading.results import Group, Result, choose_game, read_results
from imports.reading.values import figure
from scoring.models import MOST_DEALS

_READERS: dict[str, Any] = dict.fromkeys(("place", "hand_points", "seat", "deals"), figure)
_READERS |= dict.fromkeys(("lives", "total"), words.lives_left)


class SeatResult(NamedTuple):
    """What a seat takes from a game, under the names that Skat's standings have."""

    seat: int
    rank: int
    total: int
    won: int
    lost: int
    points: int


def is_table(reading: Reading, names: Sequence[str], row: int) -> bool:
    message = _(
        "A game of 31 has 2 to 9 players. This one has %(count)s: %(names)s. Check the names and tables."
    )
    if len(set(names)) < len(names):
        message = _("A player can take only one seat.")
    elif len(names) in SEATS:
        return True
    reading.find(row, "table_size", message, blocks=True, count=len(names), names=", ".join(names[:10]))
    return False


def keep(reading: Reading, game: ScoreList, planned: int | None = None) -> None:
    """Replaces the engine's standings by what each seat takes from them."""
    report, rules, rows = reading.report, game.rules, game.standings
    game.standings = [SeatResult(each.seat, *result(each, rules, is_over=True), each.points) for each in rows]
    report.rules = report.rules if report.lists else rules
    reading.keep(game, planned)
    if rules != report.rules:
        report.note(_("The games have different rules. Those of the first are shown."))
    if not rules.for_points:
        report.note(_("In a game for lives, a total counts the players who were outlasted."))


def read_games(reading: Reading) -> None:
    choose_game(reading, SURE)  # so that an answer is listed, and can be changed
    reading.report.rules, reading.are_zeros_results = reading.rules(Rules), True
    groups = read_results(reading, _READERS)
    lone = [[each.figures.get("total", 0) for each in group.results] for group in groups]
    if "evening" in reading.grid.at and not _are_places(reading, lone):
        _carry_over(reading, groups)
        return
    if "evening" in reading.grid.at or "player" in reading.grid.at:
        meaning = "place" if "evening" in reading.grid.at else _held(reading, lone)
        reading.assume(_("The players' figures are read as: %(meaning)s."), meaning=RESULTS_31[meaning])
        for group in groups:  # place 0 is that of somebody who did not play
            group.results = [it for it in group.results if it.figures.get("total") or meaning != "place"]
            for one in group.results:
                one.figures[meaning] = one.figures.pop("total", 0)
    for group in groups:
        if group.results and is_table(reading, [each.name for each in group.results], group.results[0].row):
            _game(reading, group)


def _are_places(reading: Reading, evenings: Sequence[Sequence[int]]) -> bool:
    if not evenings or not all(is_ranking(each) and len(each) in SEATS for each in evenings):
        return False
    options = {"place": _("Places: 1 is the winner"), "points": _("Points: the most is the best")}
    return reading.choose("places", _("What are the figures in this table?"), options) == "place"


def _carry_over(reading: Reading, groups: Sequence[Group]) -> None:
    """A season table does not say who played whom, so it makes no sheets."""
    found = {each.name: each for each in reading.report.carried}
    for one in (each for group in groups for each in group.results):
        row, name, series, points = found.get(one.name, (one.row, one.name, 0, 0))
        found[name] = Carried(row, name, series + 1, points + one.figures["total"])
    reading.report.carried = list(found.values())
    reading.report.note(_("A season table of 31 comes in as a carry-over, with one game for each figure."))


def _held(reading: Reading, games: list[list[int]]) -> str:
    """The players' columns hold that which most rows look like, and the rules allow."""
    looks = Counter(map(_look, games))
    if "variant" not in reading.choices.rules:
        return max(("place", "lives", "hand_points"), key=looks.__getitem__)
    for_points = reading.rules(Rules).for_points
    return "hand_points" if for_points else max(("place", "lives"), key=looks.__getitem__)


def _look(figures: list[int]) -> str:
    if max(figures) > max(words.MOST_LIVES, SEATS[-1]):
        return "hand_points"
    rest = [each for each in figures if each]
    are_places = len(rest) > 1 and rest.count(1) == 1 and max(rest) <= len(rest)
    if len(rest) < len(figures) and not are_places:
        return "lives"
    return "place" if max(figures) <= len(figures) + 1 else "hand_points"


def _counted(reading: Reading, results: list[Result]) -> str:
    """Says which figure decides. Points beside places are a season's, unless the deals are counted too."""
    has = {meaning for each in results for meaning in each.figures}
    points, places = ["hand_points", "total"], ["place", "lives"]
    if "variant" in reading.choices.rules:
        order = points if reading.rules(Rules).for_points else places
    else:
        order = points + places if {"hand_points", "deals"} <= has else places + points
    return next((each for each in order if each in has), order[0])


def _game(reading: Reading, group: Group) -> None:
    results = sorted(group.results, key=lambda each: each.figures.get("seat", 0))
    names, counted = [each.name for each in results], _counted(reading, results)
    if missing := [each for each in results if counted not in each.figures]:
        message = _("%(name)s has no result in this game.") % {"name": missing[0].name}
        reading.find(missing[0].row, "result_missing", message, blocks=True)
        return
    figures = [each.figures[counted] for each in results]
    figures = list(ranks([(each,) for each in figures])) if counted == "lives" else figures
    said = deals if 0 < (deals := results[0].figures.get("deals", 0)) <= MOST_DEALS else None
    rules = reading.rules(Rules) if counted in ("place", "lives") else _for_points(reading, figures, said)
    rules = group.rules if group.rules and group.rules.for_points == rules.for_points else rules
    length = (said or usual_deals(rules)) if rules.for_points else None
    check = partial(check_totals, figures, rules, len(names), length or MOST_DEALS)
    rows = [each.row for each in results]
    if not reading.accepts(check, names, rows, unless="" if said else "implausible_hand_points"):
        return
    game = ScoreList(results[0].row, group.place, names, rules, length, standings(figures, rules))
    keep(reading, game)
    for each, right in zip(results, game.standings, strict=True):
        if (written := each.figures.get("place", right.rank)) != right.rank:
            message = _("%(name)s is in place %(right)s, not %(written)s.")
            reading.find(each.row, "wrong_place", message, name=each.name, right=right.rank, written=written)


def _for_points(reading: Reading, figures: list[int], deals: int | None) -> Rules:
    """The points are for each hand's place, unless there are too many for that."""
    rules = reading.rules(Rules, variant="points")
    try:
        check_totals(figures, rules, len(figures), deals or usual_deals(rules) or MOST_DEALS)
    except RuleError:
        return reading.rules(Rules, variant="values")
    return rules
