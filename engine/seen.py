"""A move as each seat saw it. Both games write their views from these."""

from collections.abc import Iterable
from typing import NamedTuple

UNSEEN = "??"
DEALER = "w"  # who hands out cards, in a view's moves


class Seen(NamedTuple):
    seat: int
    move: str
    own: str  # with what the dealer handed out in answer
    public: str


def moves_seen_by(seat: int | None, moves: Iterable[Seen]) -> str:
    return " ".join(f"{each.seat} {each.own if each.seat == seat else each.public}" for each in moves)
