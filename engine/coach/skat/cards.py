"""Judges a card on what its player could know, and shows how the deal goes on after a better one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.bots.rating import Rating, estimate
from engine.bots.skat.expert.cards import CardSearch
from engine.bots.skat.seen import Seen
from engine.bots.skat.solver.solve import Solver
from engine.coach.findings import Judgement, Line
from engine.coach.skat.card_reasons import explain
from engine.coach.skat.open_cards import best_play, standing
from engine.coach.skat.scoring import in_force
from engine.coach.skat.second_opinion import Layout, confirms, worth
from engine.coach.themes import card_theme
from engine.coach.weighing import Scale, weigh_choices
from engine.skat.cards import Card
from engine.skat.deal import Deal

# Between winning and losing a cheap game lie about 200 points, so these are 2 and 6 games in a hundred.
SCALE = Scale(slip=4, mistake=12)
_LAYOUTS = 40  # that are tried for a line when the true one shows no difference


def judge(solver: Solver, step: int, seen: Seen, card: Card) -> Judgement:
    def rate(seed: int, among: Sequence[Card]) -> dict[Card, Rating]:
        ratings = CardSearch(seen, seed).ratings(among)
        return {name: Rating(each.points, estimate(each.chance)) for name, each in ratings.items()}

    found = weigh_choices(step, rate, seen.choices, card, in_force(SCALE, seen))
    if not (better := found.better):
        return found

    def lead(layout: Layout) -> float:
        return worth(solver, seen, layout, better) - worth(solver, seen, layout, card)

    if not confirms(seen, lead, in_force(SCALE, seen)):
        return Judgement(step)
    theme = card_theme(seen.game, seen.trick, card, better)
    return replace(found, reason=explain(seen, card, better), theme=theme)


def line(solver: Solver, step: int, deal: Deal, seen: Seen, played: Card, better: Card) -> Line | None:
    """With the true cards if the better one gains there, and else in a likely layout in which it does."""
    seat = seen.seat
    for layout in _layouts(deal, seen):
        own, gained = (standing(solver, layout.play(seat, card), seat).value for card in (played, better))
        if gained > own:
            cards = [(seat, better), *best_play(solver, layout.play(seat, better))]
            trick = [((deal.leader + at) % 3, card) for at, card in enumerate(deal.trick)]
            return Line(step, layout is deal, [[*each] for each in trick + cards], gained, own)
    return None


def _layouts(deal: Deal, seen: Seen) -> Iterator[Deal]:
    yield deal
    gone = {card for _seat, card in seen.plays}
    for *hands, skat in CardSearch(seen, 0).layouts(_LAYOUTS):
        left = tuple(tuple(card for card in hand if card not in gone) for hand in hands)
        dealt = tuple(card for cards in (*hands, skat) for card in cards)
        yield replace(deal, dealt=dealt, hands=left, skat=tuple(skat))
