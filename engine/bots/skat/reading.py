"""What a club player reads from the cards so far. The bots' rules of thumb and the coach's reasons use it."""

from engine.bots.skat.seen import ABOVE, FOLLOWERS, Seen
from engine.skat.cards import TRUMPS, Card, card_points, winning_card, winning_seat

FAT = 10  # card points


def is_fat(card: Card) -> bool:
    return card_points([card]) >= FAT


class Reading:
    """What the seat that is to play can tell about a card."""

    def __init__(self, seen: Seen) -> None:
        self.seen, self.game, self.declares = seen, seen.game, seen.seat == seen.declarer
        self.trumps = frozenset(TRUMPS[self.game])
        self.rivals = [seat for seat in range(3) if not self.is_ours(seat)]
        self.partner = None if self.declares else 3 - seen.seat - seen.declarer
        self.is_last = len(seen.trick) == 2
        self.is_before_declarer = (seen.seat + 1) % 3 == seen.declarer
        self.out = {card for seat in self.rivals for card in seen.may_hold(seat)}  # what an opponent may hold
        self.trumps_out = len(self.out & self.trumps)

    def is_ours(self, seat: int) -> bool:
        return (seat == self.seen.declarer) == self.declares

    def beats(self, card: Card, other: Card) -> bool:
        return winning_card([other, card], self.game) == card

    def holder(self, card: Card) -> int:
        """Who has the best card in the trick, once this one is in it."""
        return winning_seat([*self.seen.trick, card], self.seen.leader, self.game)

    def suit(self, card: Card) -> frozenset[Card]:
        return FOLLOWERS[self.game][card]

    def rest(self, card: Card) -> list[Card]:
        """The other cards of its suit in the hand."""
        return [each for each in self.seen.hand if each != card and each in self.suit(card)]

    def length(self, card: Card) -> int:
        """How many cards of its suit are in the hand."""
        return len(self.suit(card).intersection(self.seen.hand))

    def above(self, card: Card) -> set[Card]:
        """The higher cards of its suit that an opponent may hold."""
        return self.out & self.suit(card) & ABOVE[self.game][card]

    def is_void(self, seat: int, card: Card) -> bool:
        return self.suit(card).isdisjoint(self.seen.may_hold(seat))

    def may_trump(self, seat: int, card: Card) -> bool:
        has_trumps = self.trumps.intersection(self.seen.may_hold(seat))
        return card not in self.trumps and self.is_void(seat, card) and bool(has_trumps)

    def may_be_trumped(self, card: Card) -> bool:
        """Whether an opponent is known to be out of its suit, and may have a trump."""
        return any(self.may_trump(seat, card) for seat in self.rivals)

    def next_may_win(self, card: Card) -> bool:
        """Whether the last player may have a card that beats the trick, once this one is in it."""
        best = winning_card([*self.seen.trick, card], self.game)
        return any(self.beats(other, best) for other in self.seen.may_hold((self.seen.seat + 1) % 3))

    def leads_by(self, seat: int | None) -> list[Card]:
        return [card for who, card in self.seen.plays[::3] if who == seat]
