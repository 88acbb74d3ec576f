"""How the beginner and the club player bid, discard and choose a game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from engine.bots.skat.appraisal import NULL_ORDER, chance
from engine.bots.skat.seen import Seen
from engine.skat.cards import TRUMPS, Card
from engine.skat.count import just_made
from engine.skat.games import Declaration, Game
from engine.skat.notation import PASS, PICK_UP, write_declaration
from engine.skat.table_rules import TableRules

_SAFE_FOR_HAND = 0.95
_SAFE_FOR_OUVERT = 0.9
_RIVAL_DISCOUNT = 0.04  # a rival's bid means jacks and long suits on the other side
_CHANCE_OF_SCHNEIDER = 0.2  # of the games won, when only Schneider reaches the bid


@dataclass(frozen=True)
class Plan:
    declaration: Declaration
    discards: tuple[Card, ...]
    value: int
    chance: float

    def worth(self, bid: int, rules: TableRules) -> float:
        """Expected points with their bonuses, less those of a defender."""
        won = self.chance
        if self.value < bid:
            won *= _CHANCE_OF_SCHNEIDER * won * (self.value + self.declaration.base >= bid)
        stake = max(self.value, bid)
        return won * (stake + rules.won_bonus) - (1 - won) * (2 * stake + rules.lost_bonus)


def _plan(said: Declaration, cards: Sequence[Card], won: float, discards: tuple[Card, ...] = ()) -> Plan:
    return Plan(said, discards, just_made(said, cards).value, won)


def _before_the_skat(seen: Seen) -> Iterator[Plan]:
    for game in Game:
        with_skat, as_dealt = (chance(seen.hand, game, seen.seat, skat) for skat in (None, ()))
        yield _plan(Declaration(game), seen.hand, with_skat)
        if as_dealt > (_SAFE_FOR_OUVERT if game is Game.NULL else _SAFE_FOR_HAND) or seen.auction.is_over:
            yield _plan(Declaration(game, hand=True), seen.hand, as_dealt)
        if game is Game.NULL:
            yield _plan(Declaration(game, ouvert=True), seen.hand, with_skat**2)
            yield _plan(Declaration(game, hand=True, ouvert=True), seen.hand, as_dealt**3)


def best_discards(twelve: Sequence[Card], game: Game, seat: int) -> tuple[float, tuple[Card, ...]]:
    """The chance of winning, and the two cards that give it."""
    spare = [card for card in twelve if card not in TRUMPS[game]]
    pairs = combinations(sorted(spare if len(spare) > 1 else twelve), 2)
    # Between equal chances a Null is rid of its highest cards, and other games bank the most points.
    order = NULL_ORDER if game is Game.NULL else "789QKTAJ"
    by_height = sorted(pairs, key=lambda pair: -sum(order.index(card[1]) for card in pair))
    rated = ((chance([c for c in twelve if c not in pair], game, seat, pair), pair) for pair in by_height)
    return max(rated, key=lambda each: each[0])


def _with_the_skat(seen: Seen) -> Iterator[Plan]:
    for game in Game:
        won, discards = best_discards(seen.hand, game, seen.seat)
        yield _plan(Declaration(game), seen.hand, won, discards)
        if game is Game.NULL:
            yield _plan(Declaration(game, ouvert=True), seen.hand, won**3, discards)


def speak(seen: Seen, least_worth: float) -> str:
    bid = seen.next_bid
    if bid is None:
        return PASS
    for plan in _before_the_skat(seen):
        doubted = replace(plan, chance=plan.chance - _RIVAL_DISCOUNT * seen.is_contested)
        if plan.value >= bid and doubted.worth(bid, seen.rules) > least_worth:
            return seen.stay_in
    return PASS


def best_plan(seen: Seen) -> Plan:
    """The best game for a seat that has won the auction."""
    bid = seen.auction.bid
    plans = _with_the_skat(seen) if seen.picked_up else _before_the_skat(seen)
    allowed = [plan for plan in plans if plan.declaration.is_allowed_at(bid)]
    return max(allowed, key=lambda plan: plan.worth(bid, seen.rules))


def declare(seen: Seen) -> str:
    """Picks up the skat, or names the game."""
    best = best_plan(seen)
    if seen.picked_up or best.declaration.hand:
        return write_declaration(best.declaration, best.discards)
    return PICK_UP


def discard(seen: Seen) -> str:
    """Discards for a seat that a bot took over between the declaration and the discards."""
    return ".".join(best_discards(seen.hand, seen.game, seen.seat)[1])
