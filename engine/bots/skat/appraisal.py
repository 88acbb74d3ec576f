"""The chance of winning with ten cards, by adding up what a club player would count."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import exp
from typing import Any

from engine.bots.skat.seen import SIDE_SUITS
from engine.skat.auction import FOREHAND
from engine.skat.cards import TRUMPS, Card, card_points
from engine.skat.games import Game

NULL_ORDER = "789TJQKA"


@cache
def weights(model: str = "club") -> dict[str, Any]:
    """Log-odds for each trait, written by the module of this name in `training`."""
    return dict(json.loads(files("engine.bots").joinpath(f"models/{model}.json").read_bytes()))


def weights_name(game: Game, discards: Sequence[Card] | None) -> str:
    kind = game.value if game in (Game.GRAND, Game.NULL) else "suit"
    return f"{kind} before the skat" if discards is None else kind


def null_gap(ranks: Sequence[str]) -> int:
    """How far a suit is from safe: 7, 9, J can duck under anything, and so has no gap."""
    heights = sorted(NULL_ORDER.index(rank) for rank in ranks)
    return max([0, *(height - 2 * at for at, height in enumerate(heights))])


def traits(cards: Sequence[Card], game: Game, seat: int, discards: Sequence[Card] | None) -> list[str]:
    trumps = [card for card in cards if card in TRUMPS[game]]
    found = ["any", "forehand" if seat == FOREHAND else "behind"]
    for suit in SIDE_SUITS[game]:
        ranks = [card[1] for card in cards if card[0] == suit and card not in trumps]
        if game is Game.NULL:
            found.append(f"gap {min(null_gap(ranks), 3)} in {min(len(ranks), 4)}")
        else:
            honours = "".join(rank for rank in "ATK" if rank in ranks)
            found.append(f"{honours or 'none'} in {min(len(ranks), 5 if game is Game.GRAND else 4)}")
    if game is Game.NULL:
        return found
    found += [card if card[1] == "J" else f"trump {card[1]}" for card in trumps if card[1] in "JAT"]
    found += ["trump"] * len(trumps) + [f"{len(trumps)} trumps"]
    return found + ["3 points away"] * (card_points(discards or ()) // 3)


def chance(cards: Sequence[Card], game: Game, seat: int, discards: Sequence[Card] | None) -> float:
    """`discards` is None while the skat is still to be picked up, and empty in a Hand game."""
    return by_traits(weights()[weights_name(game, discards)], traits(cards, game, seat, discards))


def by_traits(table: dict[str, float], found: list[str]) -> float:
    return 1 / (1 + exp(-sum(table.get(trait, 0) for trait in found)))
