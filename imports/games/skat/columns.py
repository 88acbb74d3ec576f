"""What the columns of a list of Skat deals hold."""

import re
from collections import Counter
from itertools import pairwise

from django.utils.translation import gettext as _

from engine.skat.games import BIDS, NULL_VALUES, Game, most_matadors
from engine.skat.rules import SEATS
from imports.games.skat.judging import is_value
from imports.games.skat.players import find_players, taking_turns
from imports.reading import meanings, words
from imports.reading.formulas import USUAL_SERIES, middle, sum_so_far
from imports.reading.grid import Column, Grid
from imports.reading.headings import is_heading, is_surname, key, meaning_of
from imports.reading.meanings import PLAYERS
from imports.reading.names import find_names, find_places, hold_names, may_be_player
from imports.reading.reading import Reading
from imports.reading.values import MOSTLY, fold, reads_as, share, tick

_ONLY_IN_DEALS = {"declarer", "matadors", "with", "without", "level", "hand", "bid", "plus"}
_MATADORS = ("matadors", "with", "without")
_OUTCOMES = ("outcome", "won", "lost")
_VALUES = ("score", "plus", "minus", "running", *PLAYERS)
_MOST_MATADORS = most_matadors(Game.CLUBS)
_LEAST_NULL = min(NULL_VALUES.values())
_NEARLY_ALL = 0.85


def has_deals(reading: Reading) -> bool:
    grid = reading.grid
    proposed = {_proposal(each) for each in grid.all_of("") if middle(each.line) <= USUAL_SERIES[0]}
    if _ONLY_IN_DEALS & proposed or any(map(_are_games, grid.all_of(""))):
        return True
    if {"games_won", "games_lost", "total"} <= {each.proposes("results") for each in grid.open("figures")}:
        return False
    named = [each for each in grid.columns if each.proposes("deals") == "name"] or hold_names(grid)
    for names in named[:1]:
        repeats = names.variety <= MOSTLY * len(names.cells)
        for column in grid.open("figures"):
            is_named = column.proposes("deals") == "score" and not column.proposes("results")
            if is_named or (repeats and len(column.cells) > 5 and _values(column) > _NEARLY_ALL):
                return True
    return len(taking_turns(grid)) > 1


def find_columns(reading: Reading) -> bool:
    """Says whether they make a list."""
    grid = reading.grid
    find_players(reading)
    for column in grid.all_of(""):
        for meaning in _by_heading(grid, column):
            grid.give(column, meaning)
    find_places(grid)
    for column in grid.open("text", "figures"):
        grid.give(column, _by_cells(grid, column))
    if grid.players:
        _find_echoes(reading)
    else:
        if not grid.all_of("seat"):
            find_names(reading, "declarer")
        _find_values(reading)
    _find_lists(grid)
    has_declarers = grid.all_of("declarer", "name", "seat") and grid.all_of("game", *_VALUES)
    if is_list := has_declarers or grid.players:
        _ask_about_marks(reading)
    return bool(is_list)


def unread_marks(grid: Grid) -> list[Column]:
    """Returns the columns of ticks and small numbers that have no meaning. They may change a game's value."""
    return [
        each
        for each in grid.all_of("", "ignore")
        if not is_heading(each.head) and each.variety + (len(each.cells) < len(grid.usual)) > 1
        if each.holds == "ticks"
        or (each.variety < 3 and max(map(len, each.cells)) < 3)
        or (each.holds == "figures" and max(map(abs, each.figures)) <= _MOST_MATADORS)
    ]


def _counts_up(column: Column) -> bool:
    steps = [other - one for one, other in pairwise(column.figures)]
    return steps.count(1) > MOSTLY * len(steps)


def _values(column: Column, sign: int = 0) -> float:
    """Says what share of its figures some game is worth: as they stand, or with this sign."""
    figures = [sign * abs(each) or each for each in column.figures if each]
    return sum(map(is_value, figures)) / max(len(figures), 1)


def _proposal(column: Column) -> str:
    """Takes "mit Buben" for "mit", if its figures are those of matadors."""
    signs = {meaning_of(each, "deals") for each in re.split("[ _/]", column.head)}
    signs &= {"with", "without"}
    is_count = column.holds != "text" and all(0 <= each <= _MOST_MATADORS for each in column.figures)
    return column.proposes("deals") or (signs.pop() if is_count and len(signs) == 1 else "")


def _are_games(column: Column) -> bool:
    """One "Rot" or "Grün" may be anything."""
    if column.proposes("deals") == "game":
        return share(words.game_name, column.cells) > 0
    is_open = column.holds == "text" and len(column.cells) > 2 and not is_heading(column.head)
    return is_open and share(words.game_name, column.cells) >= MOSTLY


def _by_heading(grid: Grid, column: Column) -> list[str]:
    """Returns the meanings that a heading may have, the likeliest first. Some depend on its cells."""
    meaning, proposed = _proposal(column), [each.proposes("deals") for each in grid.columns]
    figures, is_figures = list(filter(None, column.line)), column.holds == "figures"
    scores = sum(not -1 <= each <= 120 or each in BIDS for each in figures)
    are_scores = is_figures and scores > _NEARLY_ALL * len(figures)
    match meaning:
        case "game" if is_figures and share(words.game, column.cells) < MOSTLY:
            return [] if _values(column) > _NEARLY_ALL and not _counts_up(column) else ["number"]
        case "hand" if is_figures and len(figures) > 2 and _counts_up(column):
            return ["number"]
        case "game" if is_figures and any(map(_are_games, grid.columns)):
            return ["ignore"]
        case "announced":
            beside = proposed[max(column.at - 1, 0) : column.at + 2]
            return [f"{each}_announced" for each in beside if each in ("schneider", "schwarz")] or ["level"]
        case "won" | "lost" | "outcome" if are_scores:
            return [{"won": "plus", "lost": "minus", "outcome": "score"}[meaning]]
        case "won" if "lost" not in proposed:
            return ["outcome" if share(tick, column.cells) < 1 or not all(map(tick, column.cells)) else "won"]
        case "points" if column.cells and not is_figures and share(words.figures, column.cells) == 1:
            return ["card_points"]
        case "points" if "score" not in proposed and fold(column.head) in ("points", "punkte"):
            # "Punkte" mostly means the score, and "points" in the API the card points.
            is_german = fold(column.head) == "punkte"
            is_score = _values(column) > 0.6 if is_german else are_scores and len(figures) > 8
            return ["score", "points"] if is_score or min(figures, default=0) < 0 else ["points"]
        case "points":
            return ["points", "card_points"]
        case "claimed_score":
            return ["score"] if column.cells else []
        case "name":
            return ["ignore" if "declarer" in proposed else "declarer"]
        case "ignore" if key(column.head) == "offen":
            return ["ouvert"]
    return [] if meaning in ("date", "series") or (meaning in meanings.SEATS and is_figures) else [meaning]


def _by_cells(grid: Grid, column: Column) -> str:
    """Returns the meaning of cells that can be only one thing."""
    cells, figures, is_full = column.cells, column.figures, len(column.cells) > MOSTLY * len(grid.usual)
    if column.holds == "figures":
        if is_full and _counts_up(column):
            return "number"
        if len(set(figures)) > 2 and share(words.game, cells) > 0.9 and min(figures) < _LEAST_NULL:
            return "game"
        is_signed = -_MOST_MATADORS <= min(figures) < 0 < max(figures) <= _MOST_MATADORS
        return "matadors" * (is_signed and 2 * len(cells) > len(grid.usual) and not grid.all_of(*_MATADORS))
    if _are_games(column):
        return "game"
    if {words.outcome(each).get("won") for each in cells if reads_as(words.outcome, each)} == {True, False}:
        return "outcome" if share(words.outcome, cells) > 0.9 else ""
    if share(lambda each: words.matadors(each).get("matadors"), cells) > MOSTLY:
        return "matadors"
    if share(words.phrase, cells) >= MOSTLY and not (is_full and all(map(is_surname, cells))):
        return "level"
    goes_round = any(len(cells) > 2 * size and cells[size:] == cells[:-size] for size in SEATS)
    return "ignore" if goes_round and len(hold_names(grid)) > 1 else ""  # as the dealer does


def _find_echoes(reading: Reading) -> None:
    """Beside the players' columns, others may say each deal's value again."""
    grid, moves = reading.grid, taking_turns(reading.grid)
    steps = {at: step for each in moves.values() for at, step in each.items()}
    taken = Counter(at for each in grid.players for at in moves.get(each, ()))
    for column in grid.open("figures"):
        own = {at: each for at, each in enumerate(column.line) if each}
        wins = sum(steps.get(at) == each > 0 for at, each in own.items())
        losses = sum(steps.get(at) == -abs(each) for at, each in own.items())
        # Where each deal goes to its named declarer alone, what stands beside that is nobody's score.
        is_beside = grid.all_of("declarer") and set(taken.values()) == {1} and own.keys() <= taken.keys()
        is_sparse = len(own) < 0.6 * len(steps)
        if wins + losses > MOSTLY * len(own):
            is_whole = len(own) >= 0.9 * len(steps) and not grid.all_of("plus", "minus")
            grid.give(column, "score" if is_whole else "plus" if wins > losses else "minus")
        elif not is_beside and is_sparse and may_be_player(column) and _values(column) > 0.5:
            reading.choose_meaning(column, "ignore", "player", message=_("Is “%(column)s” a player?"))


def _find_values(reading: Reading) -> None:
    """Finds the deal's value, in one column or in two, and the declarer's running total."""
    grid = reading.grid
    values = [each for each in grid.open("figures") if max(_values(each), _values(each, 1)) > _NEARLY_ALL]
    signed = [each for each in values if min(each.figures) < 0 < max(each.figures)]
    is_complete = grid.all_of(*_MATADORS) and grid.all_of(*_OUTCOMES, "points")
    if grid.all_of("score", "plus", "minus"):
        pass
    elif len(signed) == 1 or (len(values) == 1 and not is_complete):
        (signed or values)[0].meaning = "score"
    elif len(values) == 2 and _values(values[0], -1) < 1 == _values(values[1], -1):
        values[0].meaning, values[1].meaning = "plus", "minus"
    elif not grid.all_of(*_MATADORS):
        for column in values:
            reading.choose_meaning(column, "score", "plus", "minus", "ignore")
    for value, who in zip(grid.all_of("score"), grid.all_of("declarer"), strict=False):
        for column in grid.open("figures"):
            hits, wrong = sum_so_far(column.line[:6], value.line, (row.cells[who.at] for row in grid.usual))
            grid.give(column, "running" if hits and not wrong else "")


def _find_lists(grid: Grid) -> None:
    """Without numbers, a column that seldom changes parts the lists. With them, a round parts none."""
    numbers = [each for column in grid.all_of("number") for each in column.figures]
    for column in grid.open("figures", "text") if not numbers else ():
        changes = sum(one != other for one, other in pairwise(column.cells))
        grid.give(column, "list" if 0 < 9 * changes < len(column.cells) == len(grid.usual) else "")
    for column in grid.all_of("series") if numbers == sorted(set(numbers)) else ():
        rounds, deals = column.variety, len(numbers) or len(grid.usual)
        if not numbers and rounds > 2 and len(column.cells) > MOSTLY * deals and _counts_up(column):
            column.meaning = "number"
        elif column.proposes("deals_31") == "counter" and rounds < deals <= SEATS[-1] * rounds:
            column.meaning = "ignore"


def _ask_about_marks(reading: Reading) -> None:
    """They matter unless the list has each deal's value, and shows which were lost."""
    grid, has_values = reading.grid, bool(reading.grid.all_of(*_VALUES))
    has_minus = any(figure < 0 for each in grid.all_of("score") for figure in each.figures)
    if not (has_minus or grid.all_of(*_OUTCOMES, "points", "minus", "running", *PLAYERS)):
        for column in (each for each in grid.open("text") if each.variety == 2 < len(each.cells)):
            grid.give(column, "outcome" if len(column.cells) > MOSTLY * len(grid.usual) else "")
    if has_values and (has_minus or grid.all_of(*_OUTCOMES, "minus", "running", *PLAYERS)):
        return
    for column in (each for each in unread_marks(grid) if not each.meaning):
        if has_values or not any(each > 1 for each in column.figures):
            more = () if has_values else ("hand", "schneider", "kontra", "bock")
            reading.choose_meaning(column, "ignore", "lost", "won", *more)
        elif not grid.all_of("matadors") and len(grid.all_of("with", "without")) < 2:
            reading.choose_meaning(column, "ignore", "matadors", "with", "without")
