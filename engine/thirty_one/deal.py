"""One deal, card by card. A move gives a new deal or a RuleError. Seats count from 0."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from engine.reasons import RuleError
from engine.thirty_one.hands import DECK, THIRTY_ONE, Card, deck, hand_value
from engine.thirty_one.rules import Rules
from engine.thirty_one.tally import next_with_lives

Cards = tuple[Card, ...]


@dataclass(frozen=True)
class BaseDeal(ABC):
    """What 31 and Schwimmen have in common."""

    rules: Rules
    lives: tuple[int, ...]
    hands: tuple[Cards, ...]  # empty for a player who is out
    stock: Cards  # top card first
    to_move: int
    knocker: int | None = None

    @classmethod
    def start(cls, cards: Sequence[Card], rules: Rules, lives: tuple[int, ...], dealer: int) -> Self:
        """The seat that gets the last card is to move."""
        if sorted(cards) != sorted(deck(rules)):
            raise RuleError("not_the_deck", size=len(deck(rules)))
        hands: list[Cards] = [()] * len(lives)
        dealt, seat = 3 * sum(left > 0 for left in lives), dealer
        for card in cards[:dealt]:
            seat = next_with_lives(lives, seat)
            hands[seat] += (card,)
        return cls(rules, lives, tuple(hands), tuple(cards[dealt:]), seat)

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @property
    @abstractmethod
    def legal_moves(self) -> Sequence[str]: ...

    @property
    def hand(self) -> Cards:
        """Of the seat to move."""
        return self.hands[self.to_move]

    @property
    def must_discard(self) -> bool:
        return len(self.hand) == 4

    def _holding(self, *hand: Card) -> tuple[Cards, ...]:
        return (*self.hands[: self.to_move], hand, *self.hands[self.to_move + 1 :])

    def _knock_refusal(self) -> RuleError:
        if self.knocker is not None:
            return RuleError("already_knocked")
        return RuleError(
            "knock_too_low", value=hand_value(self.hand, self.rules), least=self.rules.knock_minimum
        )


@dataclass(frozen=True)
class Deal(BaseDeal):
    pile: Cards = ()  # top card first
    taken_from_pile: Card | None = None

    @classmethod
    def start(cls, cards: Sequence[Card], rules: Rules, lives: tuple[int, ...], dealer: int) -> Self:
        deal = super().start(cards, rules, lives, dealer)
        return replace(
            deal, stock=deal.stock[1:], pile=deal.stock[:1], to_move=next_with_lives(lives, dealer)
        )

    @cached_property
    def has_thirty_one(self) -> bool:
        """Says whether the seat holds 31, as dealt or after a discard."""
        return any(len(hand) == 3 and hand_value(hand, self.rules) == THIRTY_ONE for hand in self.hands)

    @property
    def is_drawn(self) -> bool:
        return not (self.stock or self.must_discard or self.has_thirty_one) and self.knocker is None

    @property
    def is_over(self) -> bool:
        return self.has_thirty_one or self.is_drawn or self.to_move == self.knocker

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """Some of "stock", "pile", "knock" and "stand", or the cards that may be discarded."""
        if self.is_over:
            return ()
        if self.must_discard:
            return tuple(card for card in self.hand if card != self.taken_from_pile)
        open_moves = {
            "stock": bool(self.stock),
            "pile": True,
            "knock": self.knocker is None and self.rules.allows_knock(hand_value(self.hand, self.rules)),
            "stand": self.knocker is not None,
        }
        return tuple(move for move, is_open in open_moves.items() if is_open)

    def shows(self, seat: int) -> bool:
        """All hands are turned up after a knock's last turns. A 31 is shown alone."""
        hand = self.hands[seat]
        if not hand or not self.is_over or self.is_drawn:
            return False
        return not self.has_thirty_one or hand_value(hand, self.rules) == THIRTY_ONE

    @property
    def facts(self) -> dict[str, Any]:
        """A finished deal as a scorekeeper would enter it. A hand that was not shown stays secret."""
        if self.is_drawn:
            return {"drawn": True}
        knocker = None if self.knocker is None or self.has_thirty_one else self.knocker + 1
        hands = [list(hand) if self.shows(seat) else None for seat, hand in enumerate(self.hands)]
        return {"knocker": knocker, "hands": hands}

    def move(self, seat: int, move: str) -> Self:
        if seat != self.to_move:
            raise RuleError("out_of_turn")
        if move not in self.legal_moves:
            raise self._refusal(move)
        hand, following = self.hands[seat], next_with_lives(self.lives, seat)
        match move:
            case "stock":
                return replace(self, hands=self._holding(*hand, self.stock[0]), stock=self.stock[1:])
            case "pile":
                top = self.pile[0]
                return replace(self, hands=self._holding(*hand, top), pile=self.pile[1:], taken_from_pile=top)
            case "knock":
                return replace(self, knocker=seat, to_move=following)
            case "stand":
                return replace(self, to_move=following)
        hands = self._holding(*(card for card in hand if card != move))
        return replace(self, hands=hands, pile=(move, *self.pile), taken_from_pile=None, to_move=following)

    def _refusal(self, move: str) -> RuleError:
        if self.is_over:
            return RuleError("not_now")
        if move not in (*DECK, "stock", "pile", "knock", "stand"):
            return RuleError("unreadable_move")
        if self.must_discard:
            if move == self.taken_from_pile:
                return RuleError("just_taken")
            return RuleError("not_in_hand", card=move) if move in DECK else RuleError("discard_first")
        if move == "knock":
            return self._knock_refusal()
        if move == "stock":
            return RuleError("stock_empty")
        return RuleError("nobody_knocked") if move == "stand" else RuleError("draw_first")
