"""Chooses a card: draws likely worlds, and plays every candidate out in each, and solves it there."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.bots.race import Places, race
from engine.bots.rating import Rating
from engine.bots.skat import bits
from engine.bots.skat.expert import layout, worlds
from engine.bots.skat.expert.network import new_buffers, trained
from engine.bots.skat.expert.prospects import Floats
from engine.bots.skat.expert.stakes import stakes
from engine.bots.skat.expert.worlds import Integers
from engine.bots.skat.seen import Seen
from engine.skat.cards import Card
from engine.skat.games import Game
from engine.skat.value import Result

# The work is limited by these counts alone, never by the clock.
_ROUNDS = (32, 64, 128, 320)  # worlds to play out in, for as long as more than one card is in the running
_WORLDS_TO_RATE = 304
_DRAWN_FOR_EACH, _LEAST_DRAWN = 2.5, 100  # worlds to draw and weigh, for each that is played out and in all
_THINNING = 8  # A short walk repeats its worlds, and the coach takes its layouts for independent ones.
# In tournament points.
SWING = 100  # about half of what lies between winning and losing
_PER_CARD_POINT = 0.3
_PER_LOG_ODDS = 1.0  # for each unit of log-odds by which the policy prefers a card
# The policy is at times sure and wrong, so every card is tried, and none starts further behind than this.
_MOST_LOG_ODDS = 6
# The policy overlooks some wins, and the solver finds some that need open cards. Their mean beats each alone.
_TRUST_IN_SOLVER = 0.5
# With more cards in the hand, or more positions for one move, the solver might take over a second.
_SOLVED_FROM, _MOST_SOLVED = 8, 1200


class CardSearch:
    """One seat's search for the card that is due."""

    def __init__(self, seen: Seen, seed: int) -> None:
        assert seen.declaration
        self._seen, self._seed = seen, seed
        self._positions, self._allowed, self._plays = layout.in_play(seen)
        self._viewer = (seen.seat - seen.declarer) % 3
        self._side = -1.0 if self._viewer else 1.0  # turns the declarer's points into this seat's
        self._stakes = stakes(seen.declaration, seen.auction.bid, seen.rules)
        self._buffers = new_buffers()
        self._arguments = trained(), self._buffers, self._positions

    def best_card(self) -> Card:
        cards, prior = self._policy()
        head_start = _PER_LOG_ODDS * np.maximum(prior, -_MOST_LOG_ODDS)
        solves, tried = len(self._seen.hand) <= _SOLVED_FROM and self._seen.game is not Game.NULL, 0

        def play_out(running: Places, many: int, seed: int) -> Floats:
            nonlocal tried
            distinct, places = _distinct(self._likely_worlds(many, seed))
            matadors, results, card_points = self._play_out(cards[running], distinct)
            points, tried = self._stakes[matadors, results], tried + results.size
            if solves and tried <= _MOST_SOLVED:
                solved = self._with_open_cards(cards[running], distinct, results)
                points += _TRUST_IN_SOLVER * (self._stakes[matadors, solved] - points)
            merits: Floats = self._side * (points + _PER_CARD_POINT * card_points)[:, places]
            return merits + head_start[running, None]

        best = race(len(cards), _ROUNDS, play_out, self._seed, SWING)
        return bits.ORDER[self._seen.game][int(cards[best])]

    def ratings(self, among: Sequence[Card] = ()) -> dict[Card, Rating]:
        """Rates these cards, or all legal ones."""
        names = among or self._seen.legal_cards
        cards = np.array([bits.NUMBER[self._seen.game][card] for card in names], np.int64)
        distinct, places = _distinct(self._likely_worlds(_WORLDS_TO_RATE, self._seed))
        matadors, results, _ = self._play_out(cards, distinct)
        points = self._side * self._stakes[matadors, results][:, places]
        rows = zip(names, points.mean(axis=1), (points > 0).mean(axis=1), strict=True)
        return {card: Rating(float(mean), float(chance)) for card, mean, chance in rows}

    def layouts(self, many: int) -> list[list[list[Card]]]:
        """Likely layouts: the hands from forehand as they were when play began, and the skat."""
        places = [*((seat - self._seen.declarer) % 3 for seat in range(3)), 3]
        sample = self._likely_worlds(_THINNING * many, self._seed)[:many]
        return [[bits.as_cards(int(world[place]), self._seen.game) for place in places] for world in sample]

    def _policy(self) -> tuple[Integers, Floats]:
        """The cards that differ, and their log-odds against the favourite."""
        world, nothing = self._positions["hands"][:1].copy(), np.zeros(0, np.int64)
        worlds.try_cards(*self._arguments, self._plays, nothing, world, np.zeros((3, 0, 1), np.int64))
        options = self._buffers["inputs"]["options"]
        odds = self._buffers["activations"]["outputs"][:options, 0].astype(float)
        return self._buffers["inputs"]["cards"][:options].astype(np.int64), odds - odds.max()

    def _likely_worlds(self, many: int, seed: int) -> Integers:
        """Samples worlds in proportion to how well they fit the auction and the play so far."""
        drawn = np.empty((max(int(_DRAWN_FOR_EACH * many), _LEAST_DRAWN), 4), np.int64)
        worlds.draw(*self._arguments, self._allowed, self._viewer, seed, drawn)
        distinct, places = _distinct(drawn)
        weights = np.bincount(places).astype(float)
        worlds.weigh(*self._arguments, self._plays, self._viewer, distinct, weights)
        marks = (np.random.default_rng(seed).permutation(many) + 0.5) / many
        likely: Integers = distinct[np.searchsorted(np.cumsum(weights), marks * weights.sum())]
        return likely

    def _play_out(self, cards: Integers, sample: Integers) -> Integers:
        """The declarer's matadors, Results and card points, each by card and world."""
        ends = np.empty((3, len(cards), len(sample)), np.int64)
        worlds.try_cards(*self._arguments, self._plays, cards, sample, ends)
        return ends

    def _with_open_cards(self, cards: Integers, sample: Integers, results: Integers) -> Integers:
        """The Results, with a plain win or loss wherever the solver finds the opposite."""
        from engine.bots.skat.expert import open_cards  # importing compiles the solver
        from engine.bots.skat.solver.search_state import new_state

        wins = np.empty(results.shape, np.bool_)
        open_cards.solve_cards(new_state(), self._positions, self._plays, cards, sample, wins)
        return np.where(wins, np.maximum(results, Result.MADE), np.minimum(results, Result.SHORT))


def _distinct(sample: Integers) -> tuple[Integers, NDArray[np.intp]]:
    """The different worlds, and each one's place among them."""
    rows = np.ascontiguousarray(sample).view("V32").ravel()
    _, firsts, places = np.unique(rows, return_index=True, return_inverse=True)
    return sample[firsts], places
