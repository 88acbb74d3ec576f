"""The networks have blind spots, so a fault stands only if the solver finds it too, in the likely layouts."""

from collections.abc import Callable, Sequence
from statistics import fmean, stdev

from engine.bots.skat.expert.cards import CardSearch
from engine.bots.skat.expert.stakes import stakes
from engine.bots.skat.seen import Seen
from engine.bots.skat.solver.solve import Position, Solver
from engine.coach.weighing import Scale
from engine.skat.cards import Card, card_points, matadors, winning_seat
from engine.skat.games import Game
from engine.skat.value import POINTS, Result

Layout = Sequence[Sequence[Card]]  # the hands from forehand as they were when play began, and the skat

_LAYOUTS_SOLVED = (76, 152, 304)  # in all, for as long as the lead is in doubt
_DOUBT = 2.3  # standard errors; 95% over the three looks


def confirms(seen: Seen, lead: Callable[[Layout], float], scale: Scale) -> bool:
    """Whether the better move's lead is a slip's at least, and more than the luck of the sample."""
    layouts = CardSearch(seen, 0).layouts(_LAYOUTS_SOLVED[-1])
    leads: list[float] = []
    for many in _LAYOUTS_SOLVED:
        leads += map(lead, layouts[len(leads) : many])
        mean, margin = fmean(leads), _DOUBT * stdev(leads) / many**0.5
        if mean + margin < scale.slip:
            return False
        if mean >= scale.slip and mean > margin:
            return True
    return False


def worth(solver: Solver, seen: Seen, layout: Layout, *card: Card) -> float:
    """The side's points if the cards lay like this and were open from now on, or after this card."""
    assert seen.declaration
    *dealt, skat = layout
    gone = {*card, *(each for _seat, each in seen.plays)}
    hands = [[each for each in hand if each not in gone] for hand in dealt]
    banked = card_points([*skat, *seen.taken[seen.declarer]])
    result = _result(solver, seen, hands, [*seen.trick, *card], banked)
    run = abs(matadors([*dealt[seen.declarer], *skat], seen.game))
    points = float(stakes(seen.declaration, seen.auction.bid, seen.rules)[run, result])
    return points if seen.seat == seen.declarer else -points


def _result(solver: Solver, seen: Seen, hands: list[list[Card]], trick: list[Card], banked: int) -> Result:
    """The solver counts points, so all 120 pass for Schwarz unless the defenders have a trick already."""
    leader, has_all = seen.leader, len(seen.taken[seen.declarer]) == sum(map(len, seen.taken))
    if len(trick) == 3:
        leader = winning_seat(trick, leader, seen.game)
        if leader == seen.declarer and seen.game is Game.NULL:
            return Result.SHORT
        has_all = has_all and leader == seen.declarer
        banked, trick = banked + card_points(trick) * (leader == seen.declarer), []
    position = Position(seen.game, seen.declarer, leader, hands, banked, trick)
    if seen.game is Game.NULL:
        return Result.MADE if solver.wins(position) else Result.SHORT

    def reaches(result: Result) -> bool:
        return solver.reaches(position, POINTS[result].start)

    if not reaches(Result.MADE):
        return Result.SHORT if reaches(Result.SHORT) else Result.OWN_SCHNEIDER
    if not reaches(Result.SCHNEIDER):
        return Result.MADE
    return Result.SCHWARZ if has_all and reaches(Result.SCHWARZ) else Result.SCHNEIDER
