"""How a deal stands if everyone sees every card and plays his best."""

from collections.abc import Iterator

from engine.bots.skat.solver.solve import Position, Solver
from engine.coach.findings import Standing
from engine.skat.cards import Card
from engine.skat.count import banked, goal
from engine.skat.deal import Deal
from engine.skat.games import Game
from engine.skat.value import POINTS, Result

_ALL = POINTS[Result.SCHWARZ].start


def standing(solver: Solver, deal: Deal, seat: int) -> Standing:
    """Needs a declared game. A resignation changes nothing here: the cards lie as they lay."""
    assert deal.declaration
    declares, position, aim = seat == deal.declarer, _position(deal), goal(deal)
    if deal.declaration.game is Game.NULL:
        made = not deal.declarer_tricks and (position is None or solver.wins(position))
        return Standing(int(made == declares), made == declares)
    points = solver.declarer_points(position) if position else banked(deal)
    won = aim is not None and points >= POINTS[aim].start
    value = points if declares else _ALL - points
    if won and aim is Result.SCHWARZ:
        # The solver counts points, and a trick without any would break a Schwarz too.
        won = len(deal.declarer_tricks) == len(deal.tricks)
        if won and position:
            return Standing(value, None)
    return Standing(value, won == declares)


def needed(deal: Deal, seat: int) -> int | None:
    """The least value of a standing that wins."""
    if deal.declaration is None or (aim := goal(deal)) is None:
        return None
    if deal.declaration.game is Game.NULL:
        return 1
    return POINTS[aim].start if seat == deal.declarer else _ALL + 1 - POINTS[aim].start


def after_each_card(solver: Solver, deal: Deal) -> dict[Card, Standing]:
    """How the seat to move would stand after each of its legal cards."""
    seat = deal.to_move
    assert seat is not None
    return {card: standing(solver, deal.play(seat, card), seat) for card in deal.legal_cards}


def best_play(solver: Solver, deal: Deal) -> Iterator[tuple[int, Card]]:
    while (seat := deal.to_move) is not None:
        ends = after_each_card(solver, deal)
        card = max(ends, key=lambda each: ends[each].value)
        yield seat, card
        deal = deal.play(seat, card)


def _position(deal: Deal) -> Position | None:
    assert deal.declaration
    assert deal.declarer is not None
    if not any(deal.hands):
        return None
    return Position(deal.declaration.game, deal.declarer, deal.leader, deal.hands, banked(deal), deal.trick)
