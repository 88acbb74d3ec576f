"""Checks on a paper list that comes in as three numbers a player."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from engine.reasons import Reason, RuleError, reason
from engine.skat import table
from engine.skat.figures import LOSSES
from engine.skat.games import BIDS
from engine.skat.ramsch import MOST_PUSHES
from engine.skat.rules import Rules
from engine.skat.standings import Column

_EXACT_UP_TO = 12  # games; beyond that, gaps remain only at the far ends of the range


class Scale(NamedTuple):
    """The least and the most that one deal is worth."""

    win: tuple[int, int]
    loss: tuple[int, int]
    ramsch: tuple[int, int]  # to a player, where it is not among the games won or lost
    slack: int = 0


def check_totals(columns: Sequence[Column], rules: Rules, seats: int, deals: int) -> list[Reason]:
    """Refuses the impossible and returns what is merely implausible."""
    if len(columns) != seats:
        raise RuleError("one_per_seat", "seats", seats=seats)
    if seats == 1:  # a result from an old season table, without the table that it could be checked against
        return []
    games = sum(column.won + column.lost for column in columns)
    most = 2 * deals if rules.ramsch == "lost_game" else deals  # two can lose the same Ramsch
    if games > most:
        raise RuleError("more_games_than_deals", "seats", games=games, deals=deals)
    ramsches = deals - games if rules.ramsch == "no_bonus" else 0
    found = []
    for seat, column in enumerate(columns, 1):
        dealt = table.deals_of(seat, seats, deals)
        if column.won + column.lost > dealt:
            raise RuleError("more_games_than_dealt", "seats", seat=seat, deals=dealt)
        possible, usual = (_span(column, columns, ramsches, rules, scale) for scale in _scales(rules))
        if column.points not in possible or _falls_in_a_gap(column, rules):
            raise RuleError("impossible_points", "seats", seat=seat, **vars(column))
        if column.points not in usual:
            found.append(reason("implausible_points", "seats", seat=seat, **vars(column)))
    if 2 * games < deals and rules.ramsch != "no_bonus" and rules.scoring != "bierlachs":
        found.append(reason("few_games", "seats", games=games, deals=deals))
    return found


def _scales(rules: Rules) -> tuple[Scale, Scale]:
    """Returns two scales: what is possible, and what games usually average, with slack for one big game."""
    best, worst = BIDS[-1] << rules.most_doublings, max(LOSSES) << rules.most_doublings
    durchmarsch = 120 << (MOST_PUSHES * rules.schieberamsch + rules.bock)
    if rules.ramsch == "lost_game":
        best, worst = max(best, durchmarsch), max(worst, 2 * durchmarsch)
    room = 2 if rules.most_doublings else 1
    return (
        Scale((BIDS[0], best), (min(LOSSES), worst), (-2 * durchmarsch, durchmarsch)),
        Scale((BIDS[0], 100 * room), (min(LOSSES), 200 * room), (-100 * room, 0), slack=170),
    )


def _span(column: Column, columns: Sequence[Column], ramsches: int, rules: Rules, scale: Scale) -> range:
    """Returns the game points that a column with its numbers of games won and lost can have."""
    least = -column.lost * scale.loss[1] + ramsches * scale.ramsch[0]
    most = -column.lost * scale.loss[0]
    if rules.scoring == "bierlachs":
        others_won = sum(each.won for each in columns) - column.won
        least -= others_won * scale.win[1]
        most -= others_won * scale.win[0] if len(columns) == 3 else 0  # or the player sat out
    else:
        least += column.won * scale.win[0]
        most += column.won * scale.win[1] + ramsches * scale.ramsch[1]
    return range(least - scale.slack, most + scale.slack + 1)


def _falls_in_a_gap(column: Column, rules: Rules) -> bool:
    """Says whether no games add up to these points, such as 19 for one win. Ramsch fills such gaps."""
    if rules.ramsch != "off" or rules.scoring == "bierlachs":
        return False
    if column.won + column.lost > _EXACT_UP_TO:
        return column.won == 0 and column.points % 2 == 1
    worst = max(LOSSES) << rules.most_doublings
    sums = _sums(column.won, column.lost, rules.most_doublings)
    return not sums >> (column.points + column.lost * worst) & 1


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
        worst = max(LOSSES) << doublings
        steps = {worst - (loss << times) for loss in LOSSES for times in range(doublings + 1)}
    sums = 0
    for step in steps:
        sums |= before << step
    return sums
