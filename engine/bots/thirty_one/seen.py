"""A seat's view of a deal of 31, read into what that seat knows."""

from dataclasses import dataclass, field, fields
from itertools import combinations

from engine.bots.views import NotToMoveError, View, ViewError, read_cards, read_moves, read_seat, require
from engine.reasons import RuleError
from engine.seen import DEALER, UNSEEN
from engine.thirty_one.deal import Deal
from engine.thirty_one.equals import discard_choices
from engine.thirty_one.hands import DECK, THIRTY_ONE, Card, hand_value
from engine.thirty_one.rules import SEATS, Rules
from engine.thirty_one.tally import next_with_lives


@dataclass
class Turn:
    seat: int
    move: str  # stock, pile, knock or stand
    upcard: Card
    discard: Card | None = None


@dataclass
class Seen:
    seat: int
    rules: Rules
    lives: tuple[int, ...]
    hand: list[Card]
    pile: list[Card]  # top card last
    to_move: int
    stock: int
    held: dict[int, list[Card]]  # by every other seat that is in: what it took from the pile and still has
    knocker: int | None = None
    turns: list[Turn] = field(default_factory=list)

    @property
    def drawing(self) -> Turn | None:
        """The turn that still lacks its discard."""
        last = self.turns[-1] if self.turns else None
        return last if last and last.move in ("stock", "pile") and not last.discard else None

    @property
    def value(self) -> float:
        return hand_value(self.hand, self.rules)

    def value_without(self, discard: Card) -> float:
        return hand_value([card for card in self.hand if card != discard], self.rules)

    def value_with(self, drawn: Card) -> float:
        """The best hand that keeps this card."""
        return max(hand_value([*two, drawn], self.rules) for two in combinations(self.hand, 2))

    @property
    def following(self) -> int:
        """The seat that moves after this one."""
        return next_with_lives(self.lives, self.seat)

    @property
    def unseen(self) -> list[Card]:
        placed = {*self.hand, *self.pile, *(card for cards in self.held.values() for card in cards)}
        return [card for card in DECK if card not in placed]

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """Asked of the engine, with any cards for a stock and the other hands left empty."""
        hands = tuple(tuple(self.hand) if seat == self.seat else () for seat in range(len(self.lives)))
        taken = self.drawing.upcard if self.drawing and self.drawing.move == "pile" else None
        stock, pile = DECK[: self.stock], tuple(reversed(self.pile))
        return Deal(self.rules, self.lives, hands, stock, self.seat, self.knocker, pile, taken).legal_moves

    @property
    def choices(self) -> list[tuple[str, ...]]:
        """The legal moves, in groups of equals."""
        if not self.drawing:
            return [(move,) for move in sorted(self.legal_moves)]
        ends_deal = self.following == self.knocker or (self.knocker is None and not self.stock)
        return discard_choices(self.hand, self.legal_moves, self.rules, ends_deal=ends_deal)

    def add(self, who: str, move: str) -> None:
        if who == DEALER:
            self._receive(move)
            return
        require(who == str(self.to_move) != str(self.knocker))
        require(self.to_move != self.seat or move in self.legal_moves)
        if self.drawing:
            self._discard(self.drawing, move)
        else:
            self._begin(move)
        if not self.drawing:
            self.to_move = next_with_lives(self.lives, self.to_move)

    def _receive(self, card: Card) -> None:
        require(self.drawing is not None and self.drawing.move == "stock")
        if self.to_move == self.seat:
            require(len(self.hand) == 3 and card in self.unseen)
            self.hand.append(card)
        else:
            require(card == UNSEEN)

    def _begin(self, move: str) -> None:
        require(move in ("stock", "pile", "knock" if self.knocker is None else "stand"))
        self.turns.append(Turn(self.to_move, move, self.pile[-1]))
        if move == "stock":
            require(self.stock > 0)
            self.stock -= 1
        elif move == "pile":
            self.held.get(self.to_move, self.hand).append(self.pile.pop())
        elif move == "knock":
            self.knocker = self.to_move

    def _discard(self, turn: Turn, card: Card) -> None:
        known = self.held.get(turn.seat, self.hand)
        if card in known:
            known.remove(card)
        else:
            require(turn.seat != self.seat and card in self.unseen and len(known) <= 3)
        turn.discard = card
        self.pile.append(card)


def read_rules(view: View) -> Rules:
    try:
        said = view.get("rules") or {}
        rules = Rules(**{each.name: said[each.name] for each in fields(Rules) if each.name in said})
        rules.allows_knock(THIRTY_ONE)  # fails unless the minimum is a number
    except (RuleError, TypeError):
        raise ViewError("rules") from None
    return rules


def read_lives(view: View) -> tuple[int, ...]:
    lives = view.get("lives")
    if not isinstance(lives, list | tuple) or not all(type(left) is int and left >= 0 for left in lives):
        raise ViewError("lives")
    require(len(lives) in SEATS and sum(left > 0 for left in lives) in SEATS, "lives")
    return tuple(lives)


def read_view(view: View) -> Seen:
    lives = read_lives(view)
    seat, dealer = (read_seat(view, name, len(lives)) for name in ("seat", "dealer"))
    if not lives[seat]:
        raise NotToMoveError
    hand = read_cards(view.get("dealt"), "dealt", DECK, 3)
    pile = read_cards([view.get("upcard")], "upcard", [card for card in DECK if card not in hand], 1)
    held: dict[int, list[Card]] = {other: [] for other, left in enumerate(lives) if left and other != seat}
    stock = len(DECK) - 3 * (len(held) + 1) - 1
    seen = Seen(seat, read_rules(view), lives, hand, pile, next_with_lives(lives, dealer), stock, held)
    for who, move in read_moves(view):
        try:
            seen.add(who, move)
        except ViewError:
            raise ViewError("moves", f"{who} {move}") from None
    if seen.to_move != seat or not seen.legal_moves or (seen.drawing and len(seen.hand) == 3):
        raise NotToMoveError
    return seen
