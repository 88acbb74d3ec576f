"""Judges a card on what its player could know."""

from dataclasses import replace
from statistics import fmean

from engine.bots.skat.expert.cards import Thought
from engine.bots.skat.expert.stakes import stakes
from engine.bots.skat.seen import Seen
from engine.bots.skat.solver.solve import Position, Solver
from engine.coach.findings import Judgement, Verdict
from engine.coach.skat.card_reasons import explain
from engine.coach.weighing import Scale, weigh
from engine.skat.cards import Card, card_points, matadors, winning_seat
from engine.skat.games import Game
from engine.skat.value import POINTS, Result

# Between winning and losing a cheap game lie about 200 points, so these are 2 and 6 games in a hundred.
SCALE = Scale(slip=4, mistake=12)
_LAYOUTS_SOLVED = 80


def judge(solver: Solver, step: int, seen: Seen, card: Card) -> Judgement:
    """The networks that play the cards out have blind spots, so the solver gives a second opinion."""
    found = weigh(step, lambda seed, among: Thought(seen, seed).ratings(among), card, SCALE)
    if not found.better:
        return found
    lead = fmean(
        _worth(solver, seen, layout, found.better) - _worth(solver, seen, layout, card)
        for layout in Thought(seen, 0).layouts(_LAYOUTS_SOLVED)
    )
    if lead < -SCALE.slip:
        return Judgement(step)
    verdict = found.verdict if lead >= SCALE.slip else Verdict.SLIP
    return replace(found, verdict=verdict, reason=explain(seen, card, found.better))


def _worth(solver: Solver, seen: Seen, layout: list[list[Card]], card: Card) -> float:
    """For the seat's side, if the cards lay like this and were open from now on. Schwarz is left aside."""
    assert seen.declaration
    *dealt, skat = layout
    gone = {card, *(each for _seat, each in seen.plays)}
    hands = [[each for each in hand if each not in gone] for hand in dealt]
    banked = card_points([*skat, *seen.taken[seen.declarer]])
    result = _result(solver, seen, hands, [*seen.trick, card], banked)
    run = abs(matadors([*dealt[seen.declarer], *skat], seen.game))
    worth = float(stakes(seen.declaration, seen.auction.bid)[run, result])
    return worth if seen.seat == seen.declarer else -worth


def _result(solver: Solver, seen: Seen, hands: list[list[Card]], trick: list[Card], banked: int) -> Result:
    leader = seen.leader
    if len(trick) == 3:
        leader = winning_seat(trick, leader, seen.game)
        if leader == seen.declarer and seen.game is Game.NULL:
            return Result.SHORT
        banked, trick = banked + card_points(trick) * (leader == seen.declarer), []
    position = Position(seen.game, seen.declarer, leader, hands, banked, trick)
    if seen.game is Game.NULL:
        return Result.MADE if solver.wins(position) else Result.SHORT
    if solver.wins(position):
        return Result.SCHNEIDER if solver.reaches(position, POINTS[Result.SCHNEIDER].start) else Result.MADE
    return Result.SHORT if solver.reaches(position, POINTS[Result.SHORT].start) else Result.OWN_SCHNEIDER
