"""How often experts win a game against experts, however the other 22 cards lie.

The networks alone misjudge a hand unlike those that they learned from, and so does their play. The solver
has no such gaps, but sees every card. What experts win lies between, by weights that were fitted to them.
"""

from collections.abc import Sequence
from math import exp, log

import numpy as np
from numpy.typing import NDArray

from engine.bots.rating import estimate
from engine.bots.skat import bits
from engine.bots.skat.appraisal import weights
from engine.bots.skat.expert import trials
from engine.bots.skat.expert.bidding import Outlook
from engine.bots.skat.expert.worlds import Integers
from engine.bots.skat.seen import Seen
from engine.bots.skat.solver.solve import Position, Solver
from engine.skat.cards import Card, card_points
from engine.skat.games import BIDS, Declaration, Game
from engine.skat.value import Result

Wins = NDArray[np.bool_]

_PLAYED_A_SKAT = 3  # layouts
_SOLVED_FIRST, _SOLVED = 24, 120  # layouts; the rest are spared if the first all end alike


class Chances:
    """For ten cards in one seat, with each game named before the skat is seen."""

    def __init__(self, cards: Sequence[Card], seat: int) -> None:
        self._seen, self._solver = Seen(seat, list(cards)), Solver()
        self.outlook = Outlook(self._seen, BIDS[0], 0, proves=Result.MADE)

    def of(self, said: Declaration) -> float:
        return 1.0 if self.outlook.certain(said.game) else from_shares(*self.shares(said))

    def shares(self, said: Declaration) -> tuple[float, float]:
        """Of the layouts that the networks win, and of those that are won with open cards."""
        ten = bits.as_bits(self._seen.hand, Game.GRAND)
        worlds = self.outlook.as_played(said, trials.any_layouts(ten, _PLAYED_A_SKAT))
        solved = self.solved(said, worlds[:_SOLVED_FIRST])
        if solved.any() and not solved.all():
            solved = np.append(solved, self.solved(said, worlds[_SOLVED_FIRST:_SOLVED]))
        return _share(self.played(said, worlds)), _share(solved)

    def played(self, said: Declaration, worlds: Integers) -> Wins:
        """Where the networks win, when they play all three seats."""
        wins: Wins = trials.play(self._seen, said, worlds)[1] >= Result.MADE
        return wins

    def solved(self, said: Declaration, worlds: Integers) -> Wins:
        """Where the declarer wins with all cards open."""

        def wins(world: list[int]) -> bool:
            *hands, skat = (bits.as_cards(cards, said.game) for cards in world)
            return self._solver.wins(Position(said.game, 0, -self._seen.seat % 3, hands, card_points(skat)))

        return np.array([wins(world) for world in worlds.tolist()])


def from_shares(played: float, solved: float) -> float:
    log_odds = sum(weights("chances")[name] * sign for name, sign in signs(played, solved).items())
    return estimate(1 / (1 + exp(-log_odds)))


def signs(played: float, solved: float) -> dict[str, float]:
    """In log-odds. The second is for the wins that need the defenders' help, which experts give less.

    Some help is usual, so it counts by its square. The factor makes it a plain mean where it is a third.
    """
    helped = played - solved
    return {"played": log(played / (1 - played)), "helped": 12 * helped * abs(helped), "always": 1}


def _share(wins: Wins) -> float:
    return float((wins.sum() + 0.5) / (len(wins) + 1))
