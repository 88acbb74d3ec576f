"""The players' columns in a list of deals. They take turns, and each turn is worth what some game is."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product, repeat

from django.utils.translation import gettext as _

from engine.skat.games import BIDS
from engine.skat.rules import SEATS, Rules
from engine.skat.standings import GAME_BONUS, bonus_per_loss
from engine.skat.table import playing
from imports.games.skat.judging import is_value
from imports.reading import meanings
from imports.reading.formulas import USUAL_SERIES, middle, sum_so_far
from imports.reading.grid import Column, Grid
from imports.reading.headings import is_surname
from imports.reading.names import hold_names, may_be_player
from imports.reading.reading import LIKELY, SURE, Reading
from imports.reading.values import MINUS, MOSTLY, fold, number

_RULES = Rules()
_FEW_TURNS = 15  # so many may fit a table's size by chance
_COUNTERS = {"player_won": 1, "player_lost": -1}

Moves = dict[int, int]  # by the row's place, what the deal was worth


def taking_turns(grid: Grid) -> dict[Column, Moves]:
    named = [*filter(may_be_player, grid.open("figures")), *grid.players]
    named.sort(key=lambda each: each.at)
    lines = tuple(tuple(it and -abs(it) if each.part in MINUS else it for it in each.line) for each in named)
    return {named[at]: moves for at, moves in _best_run(lines).items()}


@lru_cache(maxsize=2)  # every reading of a grid asks for the same
def _best_run(lines: tuple[tuple[float | None, ...], ...]) -> dict[int, Moves]:
    """Tries each run of columns, as running totals and as single scores."""
    runs, zeros = [], [row.count(0) for row in zip(*lines, strict=True)]
    # Where each total is written again in every row, a 0 is a total like any other.
    after = [(it, following) for line in lines for it, following in pairwise(line) if it]
    is_repeated = sum(it == following for it, following in after) > 2 * sum(it == 0 for _total, it in after)
    for is_running in (True, False):
        every = {at: _moves(line, zeros, is_running, is_repeated) for at, line in enumerate(lines)}
        fit = [at for at, moves in every.items() if middle(moves.values()) >= BIDS[0]]
        for start, end in product(reversed(range(min(len(fit), 5))), range(4)):
            if len(run := {at: every[at] for at in fit[start : max(len(fit) - end, 0)]}) > 1:
                # A column of wins and one of losses take turns as well, so three columns go before two.
                runs.append((_deals_in(run) * (1.3 if len(run) > 2 else 1), run))
    deals, best = max(runs, key=lambda each: (each[0], len(each[1])), default=(0, {}))
    # Among a season's results, two columns may take turns by chance.
    rest = [line for at, line in enumerate(lines) if at not in best and len(best) < SEATS[0]]
    size = max(middle(*(each.values() for each in best.values())), middle(*rest))
    return best if deals > max(len(zeros) / 4, 1) and size < USUAL_SERIES[0] else {}


def _moves(line: Sequence[float | None], zeros: Sequence[int], is_running: bool, is_repeated: bool) -> Moves:
    if not is_running:
        return {at: int(each) for at, each in enumerate(line) if each}
    # A zero mostly holds no total. One that is alone in its row, in a column with gaps, does.
    totals = [(at, int(it or 0)) for at, it in enumerate(line) if it or (it == 0 and zeros[at] == 1)]
    totals = totals if None in line else [each for each in totals if each[1]]
    if is_repeated and None not in line:
        totals = [(at, int(each or 0)) for at, each in enumerate(line)]
    return {at: new - old for (_at, old), (at, new) in pairwise([(0, 0), *totals]) if new != old}


def _deals_in(run: dict[int, Moves]) -> float:
    """Counts the rows that are a deal, less those that cannot be one."""
    rows = defaultdict[int, list[int]](list)
    for at, step in (each for moves in run.values() for each in moves.items()):
        rows[at].append(step)
    fits = {at: _fit(steps) for at, steps in rows.items()}
    has_echo = any(all(fits[at] < 0 for at in moves) for moves in run.values())
    with_bonuses = sum(_fit(_without_bonuses(each)) - 0.1 for each in rows.values())
    return max(sum(fits.values()) / (1 + has_echo), with_bonuses)


def _fit(steps: Sequence[int]) -> float:
    if len(steps) == 2 and steps[0] == steps[1] < 0:  # a win at Bierlachs, against both defenders
        steps = [-steps[0]]
    return -1 if len(steps) > 1 else 1 if is_value(steps[0]) else 0.1


def _without_bonuses(steps: Sequence[int]) -> list[int]:
    own, *others = sorted(steps)
    if own < 0 and len(steps) in SEATS and set(others) == {bonus_per_loss(_RULES, len(steps))}:
        return [own + GAME_BONUS]
    return [own - GAME_BONUS, *others]


def _is_owned(column: Column) -> bool:
    """Mr Schneider's column has scores, where that of the game's Schneider has ticks."""
    if is_surname(column.head):
        return any(abs(each) > 9 for each in column.figures)
    return bool(column.part) or column.proposes("deals") in ("", *meanings.SEATS)


def find_players(reading: Reading) -> None:
    """They are those whom the column of declarers names or, without one, those who take turns."""
    grid, moves = reading.grid, taking_turns(reading.grid)
    texts = [each for each in grid.columns if each.holds == "text"]
    declarers = [each for each in texts if (each.meaning or each.proposes("deals")) in ("declarer", "name")]
    if declarers:
        named = set(map(fold, declarers[0].cells))
        found = [it for it in grid.open("figures", "nothing") if _is_owned(it) and fold(it.owner) in named]
    else:
        # Beside a column of names, two that take turns hold the wins and the losses.
        found = [] if len(moves) == 2 and hold_names(grid) else [each for each in moves if not each.meaning]
        turns = [(grid.usual[at], fold(each.owner)) for each in moves for at in moves[each]]
        for column in texts:
            if sum(fold(row.cells[column.at]) == owner for row, owner in turns) > MOSTLY * len(turns):
                grid.give(column, "declarer")
    for at, column in enumerate(found):  # the first under each name holds the points
        if column.part in ("", "+", *MINUS) or all(each.owner != column.owner for each in found[:at]):
            column.meaning = "player"
    if players := grid.players:
        _find_sums_so_far(reading, players)
        _find_counters(grid, players, moves)
        _find_defenders(reading, players, moves)


def _find_sums_so_far(reading: Reading, players: Sequence[Column]) -> None:
    """Beside each player's scores may stand their sum."""
    pairs = [pair for pair in pairwise(reading.grid.columns) if pair[0] in players]
    pairs = [(column, beside) for column, beside in pairs if beside.meaning in ("", "check")]
    sums = {(column, beside): sum_so_far(beside.line, column.line, repeat("")) for column, beside in pairs}
    slips = sum(len(wrong) for _hits, wrong in sums.values())
    if sum(hits for hits, _wrong in sums.values()) > max(slips, 1):
        for (column, beside), (_hits, wrong) in sums.items():
            column.meaning, beside.meaning = "player_score", "check"
            for at, right in wrong[:1]:  # the rest carry it on
                reading.find_wrong_sum(reading.grid.usual[at], beside, right)


def _find_counters(grid: Grid, players: Sequence[Column], moves: dict[Column, Moves]) -> None:
    """The printed form counts each player's games won and lost in the two columns after their points."""
    for offset, (meaning, sign) in enumerate(_COUNTERS.items(), 1):
        counters = [each for player in players for each in grid.columns[player.at + offset :][:1]]
        most = max(len(grid.usual), BIDS[0])
        is_taken = any(it.meaning or it.holds == "text" or max([0, *it.figures]) > most for it in counters)
        if len(counters) < len(players) or is_taken:
            return
        steps = []
        for player, counter in zip(players, counters, strict=True):
            cells = enumerate(pairwise(["", *(row.cells[counter.at] for row in grid.usual)]))
            turns = moves.get(player, {})
            steps += [turns.get(at, 0) for at, (old, new) in cells if new.strip("0-–") and new != old]
        fits = sum(sign * each > 0 for each in steps) > MOSTLY * len(steps)
        if not fits and (len(counters) < 2 or len({each.part or each.head for each in counters}) > 1):
            return
        for counter in counters:
            counter.meaning = meaning if fits or not steps else "ignore"


def _fits_the_deal(turns: Sequence[tuple[int, int]], seats: int) -> bool:
    """Says whether, bar a slip, nobody declares while sitting out. `turns` are numbers with their seats."""
    starts = (
        sum(seat not in playing(seats, number + shift) for number, seat in turns[: 6 * seats])
        for shift in range(seats if len(turns) > _FEW_TURNS else 1)
    )
    return min(starts) <= (len(turns) > _FEW_TURNS)


def _find_defenders(reading: Reading, players: Sequence[Column], moves: dict[Column, Moves]) -> None:
    """An empty column beside the players' may be somebody who only defended."""
    grid, stride = reading.grid, min((other.at - one.at for one, other in pairwise(players)), default=1)
    between = grid.columns[players[0].at + 1 : players[-1].at]
    if len(players) == 2 and not any(each.meaning for each in between):
        stride = 1  # the third may sit between them

    def fits(seated: Sequence[Column]) -> bool:
        turns = sorted((at + 1, seated.index(each) + 1) for each in players for at in moves.get(each, ()))
        return len(seated) in SEATS and _fits_the_deal(turns, len(seated))

    for column in (*grid.columns[players[0].at :], *reversed(grid.columns[: players[0].at])):
        own, before = grid.columns[column.at : column.at + stride], grid.players
        is_empty = not any(cell.strip("0") for each in own for cell in each.cells)
        is_beside = min(abs(column.at - each.at) for each in before) == stride
        is_new = all(each.owner != column.owner for each in before)
        is_name = is_new and may_be_player(column) and _is_owned(column)
        if column.meaning or not (is_empty and is_beside and is_name):
            continue
        seated = [each for each in grid.columns if each in (*before, column)]
        # Before the players stand the game's ticks, and some of those are never needed.
        has_unknown = not all(each.proposes("deals") for each in grid.columns[: column.at])
        may_be_tick = column is seated[0] and has_unknown
        is_fifth = len(seated) == SEATS[-1] and column in (seated[0], seated[-1])
        is_wordy = len(column.owner.split()) > max(len(each.owner.split()) for each in players)
        if len(seated) <= SEATS[0] or len(players) > SEATS[-1] or reading.choices.is_member(column.owner):
            lead = SURE
        elif column not in (seated[0], seated[-1]) or any(number(row.cells[column.at]) for row in grid.rows):
            lead = LIKELY  # it stands between the players, or has figures at the foot
        elif not fits(seated) or (is_fifth and fits(before)):
            lead = -LIKELY  # few tables have five
        else:
            lead = -1 if (may_be_tick or is_wordy) and stride == 1 else LIKELY
        message = _("“%(column)s” is empty. Is it a player who only defended?")
        if reading.choose_meaning(column, "player", "ignore", lead=lead, message=message) == "player":
            for each, meaning in zip(own[1:], _COUNTERS, strict=False):
                grid.give(each, meaning)
