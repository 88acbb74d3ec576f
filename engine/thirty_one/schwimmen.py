"""A deal of Schwimmen, card by card, and what each seat has seen of it. Seats count from 0."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from engine.reasons import RuleError
from engine.seen import UNSEEN, Seen
from engine.thirty_one.deal import BaseDeal, Cards
from engine.thirty_one.hands import DECK, THIRTY_ONE, Card, hand_value
from engine.thirty_one.rules import Rules
from engine.thirty_one.tally import next_with_lives
from engine.thirty_one.view import BaseLog

# The dealer keeps his hand or takes the spare one. A single swap is written "given.taken", as in "C7.HA".
KEEP, SPARE, ALL, PUSH, KNOCK = "keep", "spare", "all", "push", "knock"


def legal_moves(hand: Sequence[Card], middle: Sequence[Card], rules: Rules, *, knocked: bool) -> list[str]:
    """The middle is empty until the dealer has chosen."""
    if not middle:
        return [KEEP, SPARE]
    knock = [KNOCK] if not knocked and rules.allows_knock(hand_value(hand, rules)) else []
    return [*(f"{given}.{taken}" for given in hand for taken in middle), ALL, PUSH, *knock]


def swapped(cards: Sequence[Card], gone: Card, come: Card) -> Cards:
    return tuple(come if card == gone else card for card in cards)


def _in_order(cards: Sequence[Card]) -> Cards:
    """A hand that is laid open must not tell which of its cards came when."""
    return tuple(sorted(cards, key=DECK.index))


@dataclass(frozen=True)
class Deal(BaseDeal):
    """The dealer's spare hand is the first three cards of the stock."""

    middle: Cards = ()
    pushes: int = 0  # in a row

    @property
    def players(self) -> int:
        return sum(map(bool, self.hands))

    @property
    def is_announced(self) -> bool:
        """A 31 or Feuer ends the deal at once. One that was dealt waits for the dealer's choice."""
        best = max(hand_value(hand, self.rules) for hand in self.hands if hand)
        return bool(self.middle) and best >= THIRTY_ONE

    @property
    def is_over(self) -> bool:
        """It also ends when all have pushed and the stock has no new middle left."""
        return self.is_announced or self.to_move == self.knocker or self.pushes == self.players

    @property
    def legal_moves(self) -> list[str]:
        return legal_moves(self.hand, self.middle, self.rules, knocked=self.knocker is not None)

    def move(self, seat: int, move: str) -> Self:
        if seat != self.to_move:
            raise RuleError("out_of_turn")
        if move not in self.legal_moves:
            raise self._refusal(move)
        hand, after = self.hands[seat], replace(self, to_move=next_with_lives(self.lives, seat), pushes=0)
        if move == KNOCK:
            return replace(after, knocker=seat)
        if move == PUSH and (self.pushes + 1 < self.players or len(self.stock) < 3):
            return replace(after, pushes=self.pushes + 1)
        if move in (PUSH, KEEP):
            return replace(after, middle=_in_order(self.stock[:3]), stock=self.stock[3:])
        if move == SPARE:
            return replace(
                after, hands=self._holding(*self.stock[:3]), middle=_in_order(hand), stock=self.stock[3:]
            )
        if move == ALL:
            return replace(after, hands=self._holding(*self.middle), middle=_in_order(hand))
        given, taken = move.split(".")
        hands = self._holding(*swapped(hand, given, taken))
        return replace(after, hands=hands, middle=swapped(self.middle, taken, given))

    def _refusal(self, move: str) -> RuleError:
        given, _dot, taken = move.partition(".")
        is_swap = given in DECK and taken in DECK
        if move in ("", *DECK):
            return RuleError("two_to_swap")
        if not is_swap and move not in (KEEP, SPARE, ALL, PUSH, KNOCK):
            return RuleError("unreadable_move")
        if not self.middle or move in (KEEP, SPARE):
            return RuleError("not_now")
        if is_swap and given in self.hand:
            return RuleError("not_in_middle", card=taken)
        return RuleError("not_in_hand", card=given) if is_swap else self._knock_refusal()


class Log(BaseLog[Deal]):
    @classmethod
    def start(cls, cards: Sequence[Card], rules: Rules, lives: tuple[int, ...], dealer: int) -> Self:
        deal = Deal.start(cards, rules, lives, dealer)
        return cls(deal.to_move, deal, deal)

    @property
    def facts(self) -> dict[str, Any]:
        """A finished deal as a scorekeeper would enter it."""
        knocker = self.deal.knocker
        return {"knocker": None if knocker is None or self.deal.is_announced else knocker + 1, **self.shown}

    @property
    def shown(self) -> dict[str, Any]:
        """However the deal ends, all hands are turned up."""
        return {"hands": [list(hand) if hand and self.to_move is None else None for hand in self.deal.hands]}

    def after(self, seat: int, move: str) -> Self:
        if self.to_move is None:
            raise RuleError("not_now")
        deal = self.deal.move(seat, move)
        is_new = "." not in move and deal.middle != self.deal.middle
        own = public = f"{move} w {'.'.join(deal.middle)}" if is_new else move
        if move == SPARE:
            spares = deal.hands[seat], [UNSEEN] * 3
            own, public = (f"{move} w {'.'.join(spare)} w {'.'.join(deal.middle)}" for spare in spares)
        return type(self)(self.dealer, self.dealt, deal, (*self.moves, Seen(seat, move, own, public)))
