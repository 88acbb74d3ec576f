"""Checks on a paper list that comes in as three numbers a player."""

from collections.abc import Sequence
from functools import cache

from engine.reasons import Reason, RuleError, reason
from engine.skat import table
from engine.skat.games import BASE_VALUES, BIDS
from engine.skat.ramsch import MOST_PUSHES
from engine.skat.rules import Rules
from engine.skat.standings import Column

# An overbid is charged at a multiple of the base value, which need not be a bid.
_LOSSES = {2 * bid for bid in BIDS} | {
    2 * base * -(-bid // base) for base in BASE_VALUES.values() for bid in BIDS
}
_EXACT_UP_TO = 12  # games; beyond that, gaps remain only at the far ends of the range
_WORST_RAMSCH = 240 << MOST_PUSHES
_USUAL_WIN, _USUAL_LOSS = (22, 110), (40, 220)  # the averages of several games stay within these


def check_totals(columns: Sequence[Column], rules: Rules, seats: int, deals: int) -> list[Reason]:
    """Refuses the impossible and returns what is merely implausible."""
    if len(columns) != seats:
        raise RuleError("one_per_seat", "seats", seats=seats)
    games = sum(column.won + column.lost for column in columns)
    most = 2 * deals if rules.ramsch == "lost_game" else deals  # two can lose the same Ramsch
    if games > most:
        raise RuleError("more_games_than_deals", "seats", games=games, deals=deals)
    found = []
    for seat, column in enumerate(columns, 1):
        dealt = sum(seat in table.playing(seats, number) for number in range(1, deals + 1))
        if column.won + column.lost > dealt:
            raise RuleError("more_games_than_dealt", "seats", seat=seat, deals=dealt)
        if not _possible(column, rules, dealt):
            raise RuleError("impossible_points", "seats", seat=seat, **vars(column))
        if not _plausible(column, rules):
            found.append(reason("implausible_points", "seats", seat=seat, **vars(column)))
    if 2 * games < deals and rules.ramsch == "off" and rules.scoring != "bierlachs":
        found.append(reason("few_games", "seats", games=games, deals=deals))
    return found


def _possible(column: Column, rules: Rules, dealt: int) -> bool:
    doublings = 2 * rules.kontra + rules.bock
    if rules.ramsch != "off" or rules.scoring == "bierlachs":
        # Points then also come from deals that are not among the player's own games.
        ceiling = 0 if rules.scoring == "bierlachs" else dealt * _WORST_RAMSCH << doublings
        return -(dealt * _WORST_RAMSCH << doublings) <= column.points <= ceiling
    best, worst = BIDS[-1] << doublings, max(_LOSSES) << doublings
    least = column.won * BIDS[0] - column.lost * worst
    if not least <= column.points <= column.won * best - column.lost * min(_LOSSES):
        return False
    if column.won + column.lost > _EXACT_UP_TO:
        return column.won > 0 or column.points % 2 == 0
    return bool(_sums(column.won, column.lost, doublings) >> (column.points + column.lost * worst) & 1)


@cache
def _sums(won: int, lost: int, doublings: int) -> int:
    """Bit n is set if such games can add up to n, counting each loss up from the worst one."""
    if not won and not lost:
        return 1
    if won:
        before = _sums(won - 1, lost, doublings)
        steps = {value << times for value in BIDS for times in range(doublings + 1)}
    else:
        before = _sums(0, lost - 1, doublings)
        worst = max(_LOSSES) << doublings
        steps = {worst - (loss << times) for loss in _LOSSES for times in range(doublings + 1)}
    sums = 0
    for step in steps:
        sums |= before << step
    return sums


def _plausible(column: Column, rules: Rules) -> bool:
    if column.won + column.lost < 4 or rules.ramsch != "off" or rules.scoring == "bierlachs":
        return True
    room = 2 if rules.kontra or rules.bock else 1
    least = column.won * _USUAL_WIN[0] - column.lost * _USUAL_LOSS[1] * room
    return least <= column.points <= column.won * _USUAL_WIN[1] * room - column.lost * _USUAL_LOSS[0]
