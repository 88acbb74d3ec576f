"""A seat's view of a deal of Schwimmen, read into what that seat knows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.bots.thirty_one.seen import read_lives, read_rules
from engine.bots.views import NotToMoveError, View, ViewError, read_cards, read_moves, read_seat, require
from engine.seen import DEALER, UNSEEN
from engine.thirty_one.deal import Cards
from engine.thirty_one.hands import THIRTY_ONE, Card, deck, hand_value
from engine.thirty_one.rules import Rules
from engine.thirty_one.schwimmen import ALL, KEEP, KNOCK, PUSH, SPARE, legal_moves, swapped
from engine.thirty_one.tally import next_with_lives


class Turn(NamedTuple):
    seat: int
    move: str
    middle: Cards  # before the move


@dataclass
class Seen:
    seat: int
    rules: Rules
    lives: tuple[int, ...]
    held: dict[int, Cards]  # by every seat that is in: this one's hand, or what another took and still has
    to_move: int
    stock: int
    unseen: list[Card]
    middle: Cards = ()
    pushes: int = 0
    knocker: int | None = None
    turns: list[Turn] = field(default_factory=list)

    @property
    def hand(self) -> Cards:
        return self.held[self.seat]

    @property
    def legal_moves(self) -> list[str]:
        return legal_moves(self.hand, self.middle, self.rules, knocked=self.knocker is not None)

    @property
    def is_over(self) -> bool:
        announced = bool(self.middle) and hand_value(self.hand, self.rules) >= THIRTY_ONE
        return announced or self.to_move == self.knocker or self.pushes == len(self.held)

    def add(self, who: str, move: str, following: Iterator[tuple[str, str]]) -> None:
        """Takes from `following` the cards that the move turns up."""
        seat, middle = self.to_move, self.middle
        require(who == str(seat) and not self.is_over and (move in (KEEP, SPARE)) != bool(middle))
        require(seat != self.seat or move in self.legal_moves)
        self.turns.append(Turn(seat, move, middle))
        self.to_move, self.pushes = next_with_lives(self.lives, seat), self.pushes + 1 if move == PUSH else 0
        if move == KEEP or (self.pushes == len(self.held) and self.stock >= 3):
            self.middle, self.stock, self.pushes = self._turned_up(following), self.stock - 3, 0
        elif move == SPARE:
            self.stock -= 3
            require(seat == self.seat or next(following, None) == (DEALER, ".".join([UNSEEN] * 3)))
            self._swap_all(seat, self._turned_up(following) if seat == self.seat else (), following)
        elif move == ALL:
            self._swap_all(seat, middle, following)
        elif move == KNOCK:
            require(self.knocker is None)
            self.knocker = seat
        elif move != PUSH:
            self._swap(seat, *move.partition(".")[::2])

    def _turned_up(self, following: Iterator[tuple[str, str]], known: Cards = ()) -> Cards:
        who, named = next(following, ("", ""))
        cards = read_cards(named.split("."), "moves", [*self.unseen, *known], 3)
        require(who == DEALER and set(known) <= set(cards))
        self.unseen = [card for card in self.unseen if card not in cards]
        return tuple(cards)

    def _swap_all(self, seat: int, taken: Cards, following: Iterator[tuple[str, str]]) -> None:
        self.middle, self.held[seat] = self._turned_up(following, self.held[seat]), taken

    def _swap(self, seat: int, given: Card, taken: Card) -> None:
        known = self.held[seat]
        require(taken in self.middle and (given in known or (given in self.unseen and len(known) < 3)))
        self.held[seat] = (*(card for card in known if card != given), taken)
        self.unseen = [card for card in self.unseen if card != given]
        self.middle = swapped(self.middle, taken, given)


def read_view(view: View) -> Seen:
    lives, rules = read_lives(view), read_rules(view)
    seat, dealer = (read_seat(view, name, len(lives)) for name in ("seat", "dealer"))
    require(lives[dealer] > 0, "dealer")
    if not lives[seat]:
        raise NotToMoveError
    hand = tuple(read_cards(view.get("dealt"), "dealt", deck(rules), 3))
    held = {at: hand if at == seat else () for at, left in enumerate(lives) if left}
    unseen = [card for card in deck(rules) if card not in hand]
    seen = Seen(seat, rules, lives, held, dealer, len(deck(rules)) - 3 * len(held), unseen)
    for who, move in (moves := iter(read_moves(view))):
        try:
            seen.add(who, move, moves)
        except ViewError:
            raise ViewError("moves", f"{who} {move}") from None
    if seen.to_move != seat or seen.is_over:
        raise NotToMoveError
    return seen
