"""A deal with its moves so far, and what each seat has seen of it. Seats count from 0."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Generic, Self, TypeVar

from engine.reasons import RuleError
from engine.seen import UNSEEN, Seen, moves_seen_by
from engine.thirty_one.deal import BaseDeal, Deal
from engine.thirty_one.hands import Card
from engine.thirty_one.rules import Rules
from engine.thirty_one.showdown import read_showdown

# Players who only ever swap or take the discard would never finish. A real deal has well under 100 moves.
MOST_MOVES = 300


D = TypeVar("D", bound=BaseDeal)


@dataclass(frozen=True)
class BaseLog(Generic[D]):
    """What 31 and Schwimmen have in common."""

    dealer: int
    dealt: D
    deal: D
    moves: tuple[Seen, ...] = ()

    @property
    def as_dealt(self) -> Self:
        return replace(self, deal=self.dealt, moves=())

    @property
    def to_move(self) -> int | None:
        """Returns the seat to move, or None once the deal is over."""
        stalled = len(self.moves) >= MOST_MOVES and self.deal.knocker is None and not self.deal.must_discard
        return None if self.deal.is_over or stalled else self.deal.to_move

    @property
    def legal(self) -> list[str]:
        """Returns the legal moves of the seat to move."""
        return [] if self.to_move is None else list(self.deal.legal_moves)

    def view(self, seat: int | None) -> dict[str, Any]:
        """Somebody who only watches has no seat."""
        rules = self.deal.rules
        return {
            "game": "thirty_one",
            "seat": seat,
            "dealer": self.dealer,
            "lives": list(self.deal.lives),
            "dealt": [] if seat is None else list(self.dealt.hands[seat]),
            "moves": moves_seen_by(seat, self.moves),
        } | ({} if rules == Rules() else {"rules": asdict(rules)})

    def bots_view(self, seat: int) -> dict[str, Any]:
        return self.view(seat)


class Log(BaseLog[Deal]):
    @classmethod
    def start(cls, cards: Sequence[Card], rules: Rules, lives: tuple[int, ...], dealer: int) -> Self:
        deal = Deal.start(cards, rules, lives, dealer)
        return cls(dealer, deal, deal)

    @property
    def facts(self) -> dict[str, Any]:
        return self.deal.facts if self.deal.is_over else {"drawn": True}

    @property
    def shown(self) -> dict[str, Any]:
        deal = self.deal
        return {"hands": [list(hand) if deal.shows(at) else None for at, hand in enumerate(deal.hands)]}

    def lives_lost(self, seat: int) -> int:
        """The lives that the finished deal costs this seat."""
        lives = self.deal.lives
        playing = tuple(at for at, left in enumerate(lives, 1) if left)
        return read_showdown(self.facts, self.deal.rules, len(lives), playing).losses.get(seat + 1, 0)

    def view(self, seat: int | None) -> dict[str, Any]:
        return super().view(seat) | {"upcard": self.dealt.pile[0]}

    def after(self, seat: int, move: str) -> Self:
        if self.to_move is None:
            raise RuleError("not_now")
        deal, seen = self.deal.move(seat, move), Seen(seat, move, move, move)
        if move == "stock":
            seen = seen._replace(own=f"stock w {self.deal.stock[0]}", public=f"stock w {UNSEEN}")
        return type(self)(self.dealer, self.dealt, deal, (*self.moves, seen))
