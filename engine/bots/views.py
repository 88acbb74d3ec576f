"""What the views of both games share."""

from collections.abc import Collection, Mapping
from typing import Any

View = Mapping[str, Any]


class ViewError(ValueError):
    """No deal can give this view. `field` is the key at fault, and `move` the move within "moves"."""

    def __init__(self, field: str, move: str = "") -> None:
        super().__init__(field, move)
        self.field, self.move = field, move


class NotToMoveError(ValueError):
    """The view is sound, but the deal is over or waits for someone else."""


def require(condition: bool, field: str = "moves") -> None:
    if not condition:
        raise ViewError(field)


def read_seat(view: View, field: str, seats: int) -> int:
    seat = view.get(field)
    if type(seat) is not int or seat not in range(seats):
        raise ViewError(field)
    return seat


def read_cards(cards: Any, field: str, deck: Collection[str], size: int) -> list[str]:
    require(isinstance(cards, list | tuple) and all(card in deck for card in cards), field)
    require(len(set(cards)) == len(cards) == size, field)
    return list(cards)


def read_moves(view: View) -> list[tuple[str, str]]:
    """Pairs of who and what."""
    moves = view.get("moves")
    if not isinstance(moves, str) or len(words := moves.split()) % 2:
        raise ViewError("moves")
    return list(zip(words[::2], words[1::2], strict=True))
