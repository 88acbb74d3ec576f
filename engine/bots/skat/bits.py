"""Cards as bits, for compiled code. The tables are worked out from the engine's rules.

Each game numbers the cards from 0 to 31, suit after suit and weakest first, with the trumps last. So all
suit games look alike, and there are three kinds of game. A set of cards is an integer.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from engine.bots.compiled import count, highest, jit_inline, lowest
from engine.bots.skat.seen import ABOVE, FOLLOWERS
from engine.skat.cards import DECK, SUITS, TRUMPS, Card, card_points
from engine.skat.games import Game

GAMES = tuple(Game)  # compiled code knows a game by its place here
SUIT, GRAND, NULL = range(3)
GRAND_GAME = GAMES.index(Game.GRAND)
ALL_CARDS = 2**32 - 1


def _in_order(game: Game) -> tuple[Card, ...]:
    def place(card: Card) -> tuple[int, int]:
        suit = 4 if card in TRUMPS[game] else "DHSC".index(card[0])
        return suit, len(FOLLOWERS[game][card] - ABOVE[game][card])

    return tuple(sorted(DECK, key=place))


ORDER = {game: _in_order(game) for game in GAMES}
NUMBER = {game: {card: number for number, card in enumerate(cards)} for game, cards in ORDER.items()}


def as_bits(cards: Iterable[Card], game: Game) -> int:
    return sum(1 << NUMBER[game][card] for card in cards)


def as_cards(bits: int, game: Game) -> list[Card]:
    return [card for number, card in enumerate(ORDER[game]) if bits >> number & 1]


_OF_EACH_KIND = (Game.CLUBS, Game.GRAND, Game.NULL)
KIND = np.array([SUIT if game in SUITS else _OF_EACH_KIND.index(game) for game in GAMES])
# By kind and card.
FOLLOWS = np.array([[as_bits(FOLLOWERS[g][c], g) for c in ORDER[g]] for g in _OF_EACH_KIND])
BEATS = np.array([[as_bits(ABOVE[g][c], g) for c in ORDER[g]] for g in _OF_EACH_KIND])
POINTS = np.array([[card_points([c]) * (g is not Game.NULL) for c in ORDER[g]] for g in _OF_EACH_KIND])
# By kind.
TRUMP_CARDS = np.array([as_bits(TRUMPS[game], game) for game in _OF_EACH_KIND])
# By two games, and a card's number in the first: its number in the second.
_RENUMBERED = np.array([[[NUMBER[new][c] for c in ORDER[old]] for new in GAMES] for old in GAMES], np.uint8)


def from_grand(sets: NDArray[np.int64], game: Game) -> NDArray[np.int64]:
    """Renumbers a whole array of sets."""
    new = 1 << _RENUMBERED[GRAND_GAME, GAMES.index(game)].astype(np.int64)
    renumbered: NDArray[np.int64] = (sets[..., None] >> np.arange(32) & 1) @ new
    return renumbered


@jit_inline
def renumber(cards: int, old_game: int, new_game: int) -> int:
    renumbered = 0
    while cards:
        renumbered |= 1 << int(_RENUMBERED[old_game, new_game, lowest(cards)])
        cards &= cards - 1
    return renumbered


@jit_inline
def points_in(cards: int, kind: int) -> int:
    points = 0
    while cards:
        points += POINTS[kind, lowest(cards)]
        cards &= cards - 1
    return points


@jit_inline
def answers(hand: int, suit: int) -> int:
    """The cards that may be played to a lead in this suit."""
    return hand & suit if hand & suit else hand


@jit_inline
def matador_run(twelve: int, kind: int) -> int:
    """The number of matadors, with or without."""
    trumps: int = TRUMP_CARDS[kind]
    breaks = trumps & (~twelve if twelve >> 31 else twelve)
    return 31 - highest(breaks) if breaks else count(trumps)
