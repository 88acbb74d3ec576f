"""Whether a worksheet is a list of 31, and what its columns mean then."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from engine.thirty_one.hands import FIRE
from engine.thirty_one.rules import SEATS
from imports.reading import meanings
from imports.reading.columns import MOSTLY, SAMPLE
from imports.reading.header import HEADINGS, is_heading, is_surname, key
from imports.reading.report import Choices, Grid, Kind
from imports.reading.thirty_one import words
from imports.reading.values import figure, fold, is_blank, reads_as, share


def as_thirty_one(grid: Grid, choices: Choices) -> Grid:
    """Takes a grid as it is laid out for Skat, and gives it back if that is what it holds."""
    chosen = {fold(label): meaning for label, meaning in choices.columns.items()}
    if not (kind := _kind(grid, chosen, choices)):
        return grid
    found: list[str] = []
    for at, heading in enumerate(grid.headings):
        cells = [row.cells[at] for row in grid.rows[:SAMPLE] if not is_blank(row.cells[at])]
        meaning = chosen.get(fold(heading.label)) or _meaning(kind, grid.head(at), cells)
        meaning = "list" if meaning == "series" and meaning in found else meaning
        found.append(meaning if meaning in meanings.REPEATABLE or meaning not in found else "ignore")
    if "name" in found:
        found = ["ignore" if each == "player" else each for each in found]
    has = set(found)
    if kind == "deals_31":
        is_enough = has & {"player_hand", "lowest"}
    else:
        is_enough = has & {"player"} or (
            has & {"name", "first_name"} and has & {"place", "lives", "hand_points", "total"}
        )
    headings = [each._replace(meaning=meaning) for each, meaning in zip(grid.headings, found, strict=True)]
    return replace(grid, headings=headings, kind=kind if is_enough else None)


def _kind(grid: Grid, chosen: Mapping[str, str], choices: Choices) -> Kind | None:
    said = {chosen.get(fold(each.label)) for each in grid.headings}
    for kind in ("deals_31", "results_31"):
        if said & meanings.GROUPS[kind].keys():
            return kind
    if grid.at.keys() & {"declarer", "matadors", "with", "without"} and grid.kind and "game" in grid.at:
        return None
    labels = [each.label for each in grid.headings if fold(each.label) not in chosen]
    return _kind_by_labels(grid, labels, choices)


def _kind_by_labels(grid: Grid, labels: list[str], choices: Choices) -> Kind | None:
    deals, results = (
        {HEADINGS[kind].get(key(each)) for each in labels} for kind in ("deals_31", "results_31")
    )
    if "knocker" in deals or any(words.owned(each)[0] == "player_lives" for each in labels):
        return "deals_31"
    if "lowest" in deals and (grid.kind is None or choices.is_thirty_one):
        return "deals_31"
    has_names = bool(results & {"name", "first_name"})
    has_places = "place" in results and bool(results & {"date", "series", "table"})
    if has_names and ("lives" in results or (grid.kind == "members" and has_places)):
        return "results_31"
    if not choices.rules and _is_exported(grid):
        return "results_31"
    if "evening" in grid.at or (grid.kind == "members" and "place" not in results):
        return None
    if choices.is_thirty_one or (choices.season_of_31 and not choices.rules and "games_won" not in grid.at):
        return "deals_31" if "number" in deals and not has_names else "results_31"
    return None


def _is_exported(grid: Grid) -> bool:
    """Both games' results go out under the same headings, but these figures are none of Skat's."""
    figures = ("game_points", "total", "games_won", "games_lost", "deals")
    at = {HEADINGS["results_31"].get(key(each.label)): at for at, each in enumerate(grid.headings)} | grid.at
    if grid.kind != "results" or not {"list", *figures} <= at.keys():
        return False
    games: Counter[str] = Counter()
    rows = []
    for row in grid.rows[:SAMPLE]:
        texts = [row.cells[at[name]] for name in figures]
        points, total, won, lost, deals = (figure(each) if reads_as(figure, each) else None for each in texts)
        games[grid.cell(row, "list")] += (won or 0) + (lost or 0)
        rows.append((grid.cell(row, "list"), points, total, deals or 0))
    fits = [
        total in range(SEATS[-1])
        if points is None
        else points == total > 0 and deals > 0 and not 0 < games[sheet] <= deals
        for sheet, points, total, deals in rows
        if total is not None
    ]
    return 2 * sum(fits) > len(fits)


def _meaning(kind: Kind, head: str, cells: list[str]) -> str:
    meaning = HEADINGS[kind].get(key(head))
    if meaning == "counter":  # "Runde" and "Spiel" may count the deals, or the games
        steps = [one != other for one, other in pairwise(cells)]
        return "number" if sum(steps) > MOSTLY * len(steps) and len(cells) > 1 else "series"
    if meaning:
        return meaning
    is_player = any(map(str.isalpha, head)) and (is_surname(head) or not is_heading(head))
    if kind == "results_31":
        return "player" if is_player and share(words.lives_left, cells) >= MOSTLY else "ignore"
    meaning, owner = words.owned(head)
    has_hands = share(words.hand, [each for each in cells if each != head]) >= MOSTLY / 2
    if meaning and meaning != "seat_name":
        return meaning
    if meaning and owner.isdecimal() and not has_hands:
        return meaning
    return _players_column(cells) if is_player and has_hands else "ignore"


def _players_column(cells: list[str]) -> str:
    """Under a bare name, only the size of the figures tells lives from hands and points."""
    figures = sorted(figure(each) or 0 for each in cells if reads_as(figure, each))
    high = figures[int(0.9 * (len(figures) - 1))] if 2 * len(figures) > len(cells) else FIRE
    if high <= words.MOST_LIVES:
        return "player_lives"
    return "player_hand" if high <= FIRE else "player_points"
