"""The figures that a game can put on a list."""

from functools import cache

from engine.reasons import RuleError, reason
from engine.skat.games import BASE_VALUES, BIDS

# What a lost game can cost, as positive numbers.
# An overbid is charged at a multiple of the base value, which need not be a bid.
LOSSES = frozenset(
    {2 * bid for bid in BIDS} | {2 * base * -(-bid // base) for base in BASE_VALUES.values() for bid in BIDS}
)


@cache
def possible_figures(doublings: int) -> frozenset[int]:
    """Returns all scores of won and lost games, each doubled up to so many times."""
    plain = (*BIDS, *(-loss for loss in LOSSES))
    return frozenset(figure << times for figure in plain for times in range(doublings + 1))


def check_figure(figure: int, doublings: int) -> None:
    if figure not in possible_figures(doublings):
        slip = reason("slip_not_doubled") if -figure in BIDS else None
        raise RuleError("no_such_figure", "figure", figure=figure, slip=slip)


def may_be_doubled(figure: int) -> bool:
    """Says whether the figure fits a deal in a Bock round, with or without Kontra and Re."""
    return figure % 2 == 0 and figure // 2 in possible_figures(2)
