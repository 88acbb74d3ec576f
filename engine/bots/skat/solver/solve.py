"""The Python interface of the compiled searches."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.bots.skat import bits
from engine.bots.skat.solver.null_search import survives
from engine.bots.skat.solver.search_state import NO_CARD, begin_deal, new_state
from engine.bots.skat.solver.trump_search import search
from engine.skat.cards import Card, card_points
from engine.skat.games import Game
from engine.skat.value import TO_WIN


@dataclass(frozen=True)
class Position:
    """A deal at any of its cards. Raises ValueError unless the cards can lie like this."""

    game: Game
    declarer: int
    leader: int  # of the open trick
    hands: Sequence[Sequence[Card]]
    banked: int = 0  # the declarer's points so far, with the skat
    trick: Sequence[Card] = ()

    def __post_init__(self) -> None:
        # The compiled search checks nothing.
        if len(self.hands) != 3 or len(self.trick) > 2 or not {self.declarer, self.leader} <= {0, 1, 2}:
            raise ValueError("seats")
        cards = [card for hand in self.held for card in hand]
        sizes = {len(hand) for hand in self.held}
        if len(bits.NUMBER[self.game].keys() & cards) != len(cards) or len(sizes) > 1 or not cards:
            raise ValueError("hands")

    @property
    def held(self) -> list[list[Card]]:
        """The hands as they were before the open trick."""
        return [[*hand, *self.trick[(seat - self.leader) % 3 :][:1]] for seat, hand in enumerate(self.hands)]


class Solver:
    """Only one thread may use a solver."""

    def __init__(self) -> None:
        self._state = new_state()

    def wins(self, position: Position) -> bool:
        """Whether the declarer wins: with 61 points, or in Null by taking no further trick."""
        if position.game is Game.NULL:
            return survives(self._state, *self._load(position))
        return self.reaches(position, TO_WIN)

    def reaches(self, position: Position, points: int) -> bool:
        cards, leader, lead, second = self._load(position)
        need, left = points - position.banked, sum(map(card_points, position.held))
        return search(self._state, cards, leader, need, left, lead, second) >= need

    def declarer_points(self, position: Position) -> int:
        """The points that he ends with in a suit game or Grand, when all play their best."""
        cards, leader, lead, second = self._load(position)
        left = sum(map(card_points, position.held))
        least, most = 0, left
        while least < most:
            need = (least + most + 1) // 2
            bound = search(self._state, cards, leader, need, left, lead, second)
            least, most = (bound, most) if bound >= need else (least, bound)
        return position.banked + least

    def _load(self, position: Position) -> tuple[int, int, int, int]:
        game, held = position.game, position.held
        hands = [bits.as_bits(held[(position.declarer + seat) % 3], game) for seat in range(3)]
        begin_deal(self._state, bits.KIND[bits.GAMES.index(game)], *hands)
        lead, second, *_ = [bits.NUMBER[game][card] for card in position.trick] + [NO_CARD] * 2
        return sum(hands), (position.leader - position.declarer) % 3, lead, second
