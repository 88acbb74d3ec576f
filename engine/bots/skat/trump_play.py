"""Rules of thumb for the cards of a suit game or Grand. They look one trick ahead, and count cards."""

from collections.abc import Iterable
from math import prod

from engine.bots.skat.reading import Reading
from engine.bots.skat.seen import ABOVE, Seen
from engine.skat.cards import DECK, Card, card_points, winning_card, winning_seat
from engine.skat.games import Game
from engine.skat.value import TO_WIN


def choose(seen: Seen) -> Card:
    rater = _CardRater(seen)
    rate = rater.following if seen.trick else rater.attacking if rater.declares else rater.defending
    return max(sorted(seen.legal_cards), key=rate)


class _CardRater(Reading):
    """Rates cards, roughly in card points."""

    def __init__(self, seen: Seen) -> None:
        super().__init__(seen)
        self.odds = self._odds([(seen.seat + 1) % 3, (seen.seat + 2) % 3])

    def _odds(self, others: list[int]) -> dict[int, dict[Card, float]]:
        """For each other seat, the chance that it holds each card."""
        seen = self.seen
        weights = {seat: {card: self._weight(seat, card) for card in seen.may_hold(seat)} for seat in others}
        in_skat = 0 if seen.skat else 0.2
        total = {
            card: sum(each.get(card, 0) for each in weights.values()) + in_skat * (card not in self.trumps)
            for card in DECK
        }
        return {seat: {card: own / total[card] for card, own in weights[seat].items()} for seat in others}

    def _weight(self, seat: int, card: Card) -> float:
        if seat != self.seen.declarer:
            return 1
        return 2.5 if card in self.trumps or card[1] == "A" else 0.6

    def _holds_any(self, seat: int, cards: Iterable[Card]) -> float:
        wanted = set(cards)
        return 1 - prod(1 - odds for card, odds in self.odds[seat].items() if card in wanted)

    def _can_beat(self, seat: int, trick: list[Card]) -> float:
        suit, above = self.suit(trick[0]), ABOVE[self.game][winning_card(trick, self.game)]
        ruffs = (1 - self._holds_any(seat, suit)) * self._holds_any(seat, above - suit)
        return self._holds_any(seat, above & suit) + ruffs

    def _chance_to_take(self, trick: list[Card]) -> float:
        """The chance that this side takes the trick."""
        leader = self.seen.leader
        winner = winning_seat(trick, leader, self.game)
        to_come = [(leader + at) % 3 for at in range(len(trick), 3)]
        if winner in self.rivals:
            return sum(self._can_beat(seat, trick) for seat in to_come if seat not in self.rivals)
        return prod(1 - self._can_beat(seat, trick) for seat in to_come if seat in self.rivals)

    def _worth_if_kept(self, card: Card) -> float:
        """What the card would still bring if it stayed in the hand."""
        points, higher, length = card_points([card]), len(self.above(card)), self.length(card)
        rank = 0.1 * (len(DECK) - len(ABOVE[self.game][card])) / 4
        if card in self.trumps:
            if not higher:
                return points + 14 + rank
            power = (12 if self.declares or self.game is Game.GRAND else 2) + 4 * (card[1] == "J")
            return rank + power + points * (0.3 if self.declares else -0.3)
        if not higher:
            lives = prod(1 - self._can_beat(seat, [card]) for seat in self.rivals)
            return rank + lives * (0.8 * points + 6)
        guards_ten = length == 2 and any(each[1] == "T" and self.above(each) for each in self.rest(card))
        guarded = higher == 1 and length > 1
        share = (0.2 if guarded else -0.6) if self.declares else (0.3 if guarded else 0)
        return rank + share * points + 6 * guards_ten + 2 * guarded + 0.4 * length

    def following(self, card: Card) -> float:
        trick = [*self.seen.trick, card]
        ours, points = self._chance_to_take(trick), card_points(trick)
        at_stake = points + 4 * (len(trick) == 2) + 1
        return (2 * ours - 1) * at_stake - self._worth_if_kept(card) + self._bonus_if_decisive(ours, points)

    def _bonus_if_decisive(self, ours: float, points: int) -> float:
        """A trick that settles the game outweighs all thrift."""
        seen = self.seen
        his = card_points([*seen.taken[seen.declarer], *seen.skat])
        theirs = sum(card_points(cards) for seat, cards in enumerate(seen.taken) if seat != seen.declarer)
        needs = (TO_WIN - his, TO_WIN - 1 - theirs)
        we_need, they_need = needs if self.declares else needs[::-1]
        return 30 * (ours * (0 < we_need <= points) - (1 - ours) * (0 < they_need <= points))

    def attacking(self, card: Card) -> float:
        """The declarer's lead: draw trumps, cash what is high, then give up the cheapest trick."""
        points, length, higher = card_points([card]), self.length(card), len(self.above(card))
        outstanding = self.trumps_out
        if card not in self.trumps:
            if not higher:
                return 22 * self._chance_to_take([card]) + length + 0.1 * points
            return 4 + length - points - 0.5 * self._worth_if_kept(card) + 4 * (points < 10 and higher == 1)
        if not outstanding:
            return -5 - 0.1 * points
        if self.game is Game.GRAND:
            return 30 if (not higher and length + 1 >= outstanding) or length > outstanding + 1 else -9
        if not higher:
            return 32 - 0.1 * points if length + 1 >= outstanding else 12
        fat_out = any(each[1] in "AT" for each in self.out & self.trumps)
        urge = 28 if length + (length > 3) >= outstanding and length > 1 else 6
        return urge - (3 * points if points >= 10 else 0.5 * points) + 3 * (card[1] == "J" and fat_out)

    def defending(self, card: Card) -> float:
        """A defender's lead: aces that will live, a long suit through the declarer, a short one up to him."""
        seen, points, length = self.seen, card_points([card]), self.length(card)
        if card in self.trumps:
            draws_his_last = not self.above(card) and self.trumps_out == 1
            return 15 if draws_his_last else -8 - points
        ours = self._chance_to_take([card])
        if not self.above(card):
            return (2 * ours - 1) * (points + 6) + 3
        forces = 1 - self._holds_any(seen.declarer, self.suit(card))
        shape = length if self.is_before_declarer or self.game is Game.GRAND else 4 - length
        under_ace = not all(map(self.above, self.rest(card)))
        return shape + 3 * forces - (1 - ours) * points - 0.7 * self._worth_if_kept(card) - 3 * under_ace
