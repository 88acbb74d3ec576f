"""Results of Skat: a sheet with totals for each whole table, and one with a single seat for any other."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, permutations, product
from typing import Any

from django.utils.translation import gettext as _

from engine.skat.rules import SEATS, Rules, series_deals
from engine.skat.standings import GAME_BONUS, Column, bonus_per_loss, standings
from engine.skat.table import deals_of
from engine.skat.totals import check_totals
from engine.thirty_one import rules as thirty_one
from engine.thirty_one.hands import FIRE
from imports.games.skat.judging import is_value
from imports.reading.formulas import LONGEST_SERIES, USUAL_SERIES, middle
from imports.reading.grid import Line
from imports.reading.headings import FIGURES
from imports.reading.limits import MOST_POINTS
from imports.reading.reading import LIKELY, Reading
from imports.reading.report import ScoreList
from imports.reading.results import Group, Result, choose_game, read_results
from imports.reading.values import figure
from scoring.models import MOST_DEALS

_READERS = dict.fromkeys((*FIGURES, "seat", "table_size", "deals"), figure)

_MOST_IN_31 = FIRE * (thirty_one.usual_deals(thirty_one.PRESETS["values"]) or 1)


def prove_totals(scores: Mapping[Any, Line], counts: Mapping[Any, Line]) -> dict[Any, str]:
    """Says which lines are game points, games won and lost, and the total with its bonuses, if any are."""
    best: tuple[float, dict[Any, str]] = (0, {})
    pairings = product(permutations(list(scores)[:6], 2), permutations(list(counts)[:8], 2))
    for (points, total), (won, lost) in pairings:
        lines = (scores[points], scores[total], counts[won], counts[lost])
        rows = [[each or 0 for each in row] for row in islice(zip(*lines, strict=True), 60) if row[1]]
        tables = [_tables(*row) for row in rows]
        hits, shared = sum(map(bool, tables)), Counter(each for some in tables for each in some)
        is_telling = any(row[0] % 10 for row in rows) and sum(row[2] - row[3] for row in rows) > 0
        # Those who sat together give the same number of games lost at their table.
        fit = hits + sum(any(shared[size, games] >= size for size, games in some) for some in tables)
        if is_telling and hits > max(2, 0.8 * len(rows)) and fit > best[0]:
            best = fit, {points: "game_points", total: "total", won: "games_won", lost: "games_lost"}
    # Even without the games, bonuses come in tens, so the last digit stays.
    for points, total in permutations(scores) if len(scores) == 2 and not best[1] else ():
        pairs = [pair for pair in zip(scores[points], scores[total], strict=True) if all(pair)]
        is_telling = sum((one or 0) % 10 != 0 and one != other for one, other in pairs) > 2
        are_tens = not any(((other or 0) - (one or 0)) % 10 for one, other in pairs)
        if is_telling and are_tens and middle(scores[total]) > middle(scores[points]):
            return {points: "game_points", total: "total"}
    return best[1]


def _tables(points: float, total: float, won: float, lost: float) -> list[tuple[int, float]]:
    """Returns each size of table that explains a total, with the games that were lost there."""
    rest = total - points - GAME_BONUS * (won - lost)
    others = {seats: rest / bonus_per_loss(Rules(), seats) for seats in SEATS}
    return [(seats, games + lost) for seats, games in others.items() if games in range(25)]


def read_series(reading: Reading) -> None:
    groups = read_results(reading, _READERS)
    results = [each for group in groups for each in group.results]
    for result in results:
        if any(result.figures.values()) and not _has_points(result):
            message = _("%(name)s has games here, but no points.")
            reading.find(result.row, "result_missing", message, blocks=True, name=result.name)
    has_totals = any({"total", "games_won"} <= each.figures.keys() for each in results)
    scorings = dict.fromkeys(("seeger_fabian", "plain") if has_totals else ("plain",))
    reading.report.rules = reading.rules(Rules, scoring=reading.test("scoring", "", scorings, LIKELY))
    groups = [replace(each, results=list(filter(_has_points, each.results))) for each in groups]
    lengths = _lengths(reading, groups)
    for group in groups:
        rules = group.rules or reading.report.rules
        if _is_table(group.results):
            _table(reading, group, rules, lengths)
            continue
        if _has_games(group.results) and "table" in reading.grid.at and group.rules is None:
            message = _("This table is not complete, or too large: the list has %(count)s of its players.")
            reading.find(group.results[0].row, "table_size", message % {"count": len(group.results)})
        for result in group.results:
            _alone(reading, group, result, rules)
    _doubt_the_size(reading, has_games=_has_games(results))


def _doubt_the_size(reading: Reading, *, has_games: bool) -> None:
    """Figures that are unlike series may be those of seasons, of deals, or of 31."""
    report, options = reading.report, {"one": _("Count each figure as one series")}
    totals = [total for _name, _day, total in report.results]
    is_asked = any(each.code == "series" for each in (*report.findings, *report.answered))
    if middle(totals) > 3 * LONGEST_SERIES and not is_asked:
        message = _(
            "These figures look like the totals of whole seasons. For carry-overs, send one season "
            "with the columns “Name”, “Series played” and “Total”."
        )
        reading.choose("series", message, options)
    elif has_games or not any(totals):
        return
    elif len(totals) > 15 and sum(is_value(abs(each)) for each in totals) > 0.85 * len(totals):
        message = _("These figures look like single deals, but several stand in one row.")
        reading.choose("series", message, options)
    elif not reading.choices.rules and _may_be_31(totals):
        is_few = len(totals) <= 8 and 9 < max(totals) <= FIRE
        choose_game(reading, LIKELY * (is_few or report.is_blocked))


def _may_be_31(totals: Sequence[int]) -> bool:
    """Its points are few or, as the hands' values, much the same for everybody. Nobody has a minus."""
    is_even = len(totals) > 2 and min(totals) > 0.7 * max(totals)
    are_few = middle(totals) < USUAL_SERIES[0] / 2
    return 0 <= min(totals) <= max(totals) <= _MOST_IN_31 and (is_even or are_few)


def _has_points(result: Result) -> bool:
    return "game_points" in result.figures or "total" in result.figures


def _games(result: Result) -> tuple[int, int]:
    return result.figures.get("games_won", 0), result.figures.get("games_lost", 0)


def _has_games(results: Sequence[Result]) -> bool:
    return any(each.figures.keys() & {"games_won", "games_lost"} for each in results)


def _is_table(results: Sequence[Result]) -> bool:
    sizes = {each.figures.get("table_size", len(results)) for each in results}
    return _has_games(results) and len(results) in SEATS and sizes == {len(results)}


def _table(reading: Reading, group: Group, rules: Rules, lengths: Mapping[int, int]) -> None:
    results = sorted(group.results, key=lambda each: each.figures.get("seat", 0))
    games = [Column(0, *_games(each)) for each in results]
    columns = [
        replace(column, points=each.figures.get("game_points", each.figures.get("total", 0) - bonus.total))
        for each, column, bonus in zip(results, games, standings(games, rules), strict=True)
    ]
    length = _said_length(results) or max(lengths.get(len(results), 0), _least_length(results))
    names = [each.name for each in results]
    listed = ScoreList(results[0].row, group.place, names, rules, length, standings(columns, rules))
    reading.keep(listed)
    if not check_foot(reading, listed, [each.row for each in results]):
        return
    lost = sum(column.lost for column in columns)
    for each, row in zip(results, listed.standings, strict=True):
        for meaning, right in (("total", row.total), ("others_lost", lost - row.lost)):
            if (written := each.figures.get(meaning, right)) != right:
                at, message = each.rows.get(meaning, each.row), wrong_total(meaning)
                reading.find(at, "wrong_total", message, name=each.name, right=right, written=written)


def wrong_total(meaning: str) -> str:
    texts = {
        "total": _("%(name)s has a total of %(right)s, not %(written)s."),
        "game_points": _("%(name)s has %(right)s game points, not %(written)s."),
        "games_won": _("%(name)s won %(right)s games, not %(written)s."),
        "games_lost": _("%(name)s lost %(right)s games, not %(written)s."),
        "others_lost": _("Apart from %(name)s, the table lost %(right)s games, not %(written)s."),
    }
    return texts.get(meaning) or _("%(name)s has %(right)s here, not %(written)s.")


def check_foot(reading: Reading, listed: ScoreList, rows: Sequence[int]) -> bool:
    """Says whether a sheet would take these totals. `rows` are the players'."""
    columns = [Column(row.points, row.won, row.lost) for row in listed.standings]
    games = [count for each in columns for count in (each.won, each.lost)]
    if min(games) < 0 or max(games) > MOST_DEALS or any(abs(each.points) > MOST_POINTS for each in columns):
        message = _("A result has up to %(points)s points, and 0 to %(most)s games won and lost.")
        reading.find(listed.row, "invalid", message, blocks=True, most=MOST_DEALS, points=MOST_POINTS)
        return False
    is_length_open = reading.grid.kind == "results" and "deals" not in reading.grid.at
    check = partial(check_totals, columns, listed.rules, len(columns), listed.length or MOST_DEALS)
    return reading.accepts(check, listed.names, rows, unless="few_games" if is_length_open else "")


def _said_length(results: Sequence[Result]) -> int:
    return said if 0 < (said := results[0].figures.get("deals", 0)) <= MOST_DEALS else 0


def _least_length(results: Sequence[Result]) -> int:
    """Returns the whole rounds that hold the games."""
    seats, own = len(results), [sum(_games(each)) for each in results]
    return min(max(-(-sum(own) // seats), -(-max(own) // deals_of(1, seats, seats)), 1) * seats, MOST_DEALS)


def _lengths(reading: Reading, groups: Sequence[Group]) -> dict[int, int]:
    """Settles one for each size of table. Totals do not show the deals passed in, but averages need them."""
    least, found = defaultdict[int, list[int]](list), {}
    for group in groups:
        if _is_table(group.results) and not _said_length(group.results):
            least[len(group.results)].append(_least_length(group.results))
    for seats, each in least.items():
        most, series, usual = max(each), series_deals(seats), reading.choices.lengths.get(seats, 0)
        is_usual = most <= usual <= 2 * most
        # Tables of very different lengths played on for as long as they liked.
        is_open = most > series or 2 * most < series or 2 * min(each) < most
        likely = [usual] * is_usual + [series] * (not is_open)
        lengths = [*likely, 0, *(size for size in (series, most) if size >= most)]
        options = {str(size): size or _("As many as its games need") for size in lengths}
        is_sure = is_usual or is_open or most >= 0.8 * series
        message = _("How many deals did a table of %(seats)s play, with those passed in?") % {"seats": seats}
        length = reading.choose(f"length:{seats}", message, options, LIKELY * is_sure, changes_totals=False)
        found[seats] = int(length)
    return found


def _alone(reading: Reading, group: Group, result: Result, rules: Rules) -> None:
    """Without its table a result has no bonuses to work out, so its total is taken as it stands."""
    figures, (won, lost) = result.figures, _games(result)
    if "total" not in figures and rules.scoring == "seeger_fabian" and (won or lost):
        message = _("The bonuses of %(name)s need the whole table. Add a column “Table” or “Total”.")
        reading.find(result.row, "table_missing", message, blocks=True, name=result.name)
    column = Column(figures.get("total", figures.get("game_points", 0)), won, lost)
    listed = ScoreList(result.row, group.place, [result.name], Rules(), None, standings([column], Rules()))
    reading.keep(listed)
    check_foot(reading, listed, [result.row])
    reading.report.note(_("Results without their whole table count as they stand, each as one series."))
