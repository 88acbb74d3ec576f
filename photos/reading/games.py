"""Every game that the rules allow, and the ways in which it is written into a line."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from math import prod
from typing import Any, NamedTuple

import numpy as np

from engine.reasons import RuleError
from engine.skat.facts import Facts, evaluate
from engine.skat.games import ANNOUNCEMENTS, BASE_VALUES, BIDS, NULL_VALUES, Game, most_matadors
from engine.skat.value import Valuation
from photos.reading.columns import LEVELS
from photos.reading.ink import Array

# How often things happen, roughly. Rare things get more than their due, so that plain writing always wins.
_GAMES = {Game.GRAND: 0.26, Game.NULL: 0.08}
_SUIT, _LOST, _OVERBID, _ONE_MORE_MATADOR = 0.16, 0.3, 0.01, 0.55
_FLAGS = {
    "hand": 0.2,
    "schneider": 0.2,
    "schwarz": 0.03,
    "schneider_announced": 0.03,
    "schwarz_announced": 0.01,
    "ouvert": 0.01,
}
_HIGHEST_OVERBID = 120


class Writings(NamedTuple):
    """One entry for each way to write each game."""

    facts: list[dict[str, Any]]
    game: Array  # the same for all ways to write one game
    score: Array
    base: Array  # 0 if left out
    matadors: Array
    ticks: Array  # a bit for each of LEVELS
    odds: Array


def _bits(levels: Any) -> int:
    return sum(1 << at for at, level in enumerate(LEVELS) if level in levels)


def _trump_games() -> Iterator[tuple[dict[str, Any], Valuation, float]]:
    for game, said, made, won in product(
        BASE_VALUES, (None, *ANNOUNCEMENTS), (None, "schneider", "schwarz"), (True, False)
    ):
        flags = [flag for flag in (said, made) if flag]
        odds = _GAMES.get(game, _SUIT) * (1 if won else _LOST) * prod(_FLAGS[each] for each in flags)
        for count, sign in product(range(1, most_matadors(game) + 1), (1, -1)):
            facts: dict[str, Any] = {"game": game, "matadors": sign * count, **dict.fromkeys(flags, True)}
            facts["won"] = won
            try:
                valuation = evaluate(Facts(**facts))
            except RuleError:
                break
            its_odds = odds * _ONE_MORE_MATADOR**count
            yield facts, valuation, its_odds / 2
            if not won and not made and said in (None, "hand"):
                # A list does not show the bid, so the lowest one that gives the figure stands for it.
                bids = [bid for bid in BIDS if valuation.value < bid <= _HIGHEST_OVERBID]
                for rank, bid in enumerate(bids[:16]):
                    yield facts | {"bid": bid}, replace(valuation, bid=bid), its_odds * _OVERBID * 0.85**rank


def _entries() -> Iterator[tuple[dict[str, Any], int, int, int, int, int, float]]:
    games: dict[object, int] = {}
    for facts, valuation, odds in _trump_games():
        key = (valuation.declaration, valuation.matadors, valuation.levels, valuation.score)
        if key not in games:
            games[key] = len(games)
            entry = (facts, games[key], valuation.score, valuation.declaration.base, valuation.matadors)
            yield *entry, _bits(valuation.levels), odds
            if _bits(facts) != _bits(valuation.levels):
                yield *entry, _bits(facts), 0.1 * odds  # without the ticks that go without saying
    for at, ((hand, ouvert), won) in enumerate(product(NULL_VALUES, (True, False)), len(games)):
        flags: dict[str, Any] = {flag: True for flag, said in (("hand", hand), ("ouvert", ouvert)) if said}
        facts = {"game": Game.NULL, **flags, "won": won}
        valuation, odds = evaluate(Facts(**facts)), _GAMES[Game.NULL] * 0.4 ** (len(flags) + 1 - won)
        plain, ticks = NULL_VALUES[False, False], _bits(flags)
        for base, bits in sorted({(plain, ticks), (valuation.value, ticks), (valuation.value, 0)}):
            yield facts, at, valuation.score, base, 0, bits, odds
        yield facts, at, valuation.score, plain, 0, 0, 0.004 * odds
        yield facts, at, valuation.score, 0, 0, ticks, 0.02 * odds


@cache
def writings() -> Writings:
    facts, *columns = zip(*_entries(), strict=True)
    return Writings([each | {"game": each["game"].value} for each in facts], *map(np.array, columns))
