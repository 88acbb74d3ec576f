"""A seat's view of a Skat deal, read into what that seat knows."""

from dataclasses import dataclass, field

from engine.bots.views import NotToMoveError, View, ViewError, read_cards, read_moves, read_seat, require
from engine.reasons import RuleError
from engine.seen import DEALER, UNSEEN
from engine.skat import ramsch
from engine.skat.auction import FOREHAND, Auction
from engine.skat.cards import DECK, SUITS, TRUMPS, Card, playable, winning_card, winning_seat
from engine.skat.certain import Endgame
from engine.skat.deal import Phase
from engine.skat.equals import card_choices
from engine.skat.games import DECLARATIONS, Declaration, Game
from engine.skat.kontra import DOUBLINGS, Doubling, open_doubling
from engine.skat.notation import HOLD, PASS, PICK_UP, PUSH, RESIGN, SHOW, read_declaration
from engine.skat.table_rules import TOURNAMENT, TableRules

# For each game and card, all the cards that follow suit to it.
FOLLOWERS = {game: {card: frozenset(playable(DECK, [card], game)) for card in DECK} for game in Game}
# For each game and card, the cards that beat it when it is the best of a trick.
ABOVE = {
    game: {low: frozenset(c for c in DECK if winning_card([low, c], game) != low) for low in DECK}
    for game in Game
}
SIDE_SUITS = {game: tuple(suit for suit in SUITS.values() if suit + "A" not in TRUMPS[game]) for game in Game}


@dataclass
class Seen:
    seat: int
    hand: list[Card]
    auction: Auction = field(default_factory=Auction)
    bids: list[int] = field(default_factory=lambda: [0, 0, 0])  # the most that each seat called or held
    declined: list[int] = field(default_factory=lambda: [0, 0, 0])  # the bid at which it passed
    picked_up: bool = False
    declaration: Declaration | None = None
    discarded: bool = False
    skat: tuple[Card, ...] = ()  # this seat's own discards
    shown: set[Card] = field(default_factory=set)  # what another seat, as declarer, has laid open
    plays: list[tuple[int, Card]] = field(default_factory=list)
    trick: list[Card] = field(default_factory=list)
    leader: int = FOREHAND
    resigned: set[str] = field(default_factory=set)
    taken: tuple[list[Card], ...] = field(default_factory=lambda: ([], [], []))
    lacks: tuple[set[Card], ...] = field(default_factory=lambda: (set(), set(), set()))  # by not following
    rules: TableRules = TOURNAMENT
    doublings: list[Doubling] = field(default_factory=list)
    pushed: list[bool] = field(default_factory=list)  # before a Schieberamsch, as in a Deal
    passed_on: tuple[Card, ...] = ()  # there, by this seat

    @property
    def declarer(self) -> int:
        return self.auction.bidders[0]

    @property
    def is_ramsch(self) -> bool:
        """A Ramsch has neither a declarer nor a declaration."""
        return not self.auction.bidders and self.rules.ramsch != "off"

    @property
    def game(self) -> Game:
        assert self.declaration or self.is_ramsch
        return self.declaration.game if self.declaration else ramsch.PLAYED_AS

    @property
    def phase(self) -> Phase:
        if not self.auction.is_over:
            return Phase.AUCTION
        if self.is_ramsch:
            if self.rules.schieberamsch and len(self.pushed) < 3:
                return Phase.PUSHING
            return Phase.OVER if len(self.plays) == 30 else Phase.PLAYING
        if not self.auction.bidders or str(self.declarer) in self.resigned or len(self.resigned) > 1:
            return Phase.OVER
        if self.declaration is None:
            return Phase.DECLARING
        if self.picked_up and not self.discarded:
            return Phase.DISCARDING
        null_lost = self.game is Game.NULL and self.taken[self.declarer]
        return Phase.OVER if null_lost or len(self.plays) == 30 else Phase.PLAYING

    @property
    def to_move(self) -> int | None:
        match self.phase:
            case Phase.AUCTION:
                return self.auction.to_speak
            case Phase.PLAYING:
                return (self.leader + len(self.trick)) % 3
            case Phase.PUSHING:
                return len(self.pushed)
            case Phase.OVER:
                return None
        return self.declarer

    @property
    def open_doubling(self) -> str:
        """Kontra or Re, if the seat to move may say it."""
        seat = self.to_move
        if not self.rules.kontra or self.phase is not Phase.PLAYING or seat is None or self.is_ramsch:
            return ""
        return open_doubling(seat, self.declarer, [who for who, _card in self.plays], self.doublings)

    @property
    def next_bid(self) -> int | None:
        """What staying in the auction commits this seat to."""
        return self.auction.bid if self.auction.answering else next(iter(self.auction.legal_bids), None)

    @property
    def stay_in(self) -> str:
        return HOLD if self.auction.answering else str(self.next_bid)

    @property
    def is_contested(self) -> bool:
        """Whether another seat has called or held a bid."""
        return any(said for seat, said in enumerate(self.bids) if seat != self.seat)

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        return playable(self.hand, self.trick, self.game)

    @property
    def choices(self) -> list[tuple[Card, ...]]:
        """The legal cards, in groups of those that this seat knows to be equal."""
        return card_choices(self.hand, self.trick, self.out, self.game)

    @property
    def ending(self) -> Endgame:
        """The rest of the deal as the declarer knows it."""
        conceded = tuple(card for seat, cards in enumerate(self.taken) if seat != self.seat for card in cards)
        return Endgame(self.game, frozenset(self.hand), frozenset(self.out), tuple(self.trick), conceded)

    @property
    def out(self) -> set[Card]:
        """The cards that either of the others may hold."""
        return {card for seat in range(3) if seat != self.seat for card in self.may_hold(seat)}

    @property
    def elsewhere(self) -> list[Card]:
        """The cards in the other hands, or in a skat that this seat does not know."""
        placed = {*self.hand, *self.skat, *(card for _, card in self.plays)}
        return [card for card in DECK if card not in placed]

    def cards_left(self, seat: int) -> int:
        return 10 - sum(who == seat for who, _ in self.plays)

    def may_hold(self, seat: int) -> list[Card]:
        """The cards that another seat may hold."""
        cards = [card for card in self.elsewhere if card not in self.lacks[seat]]
        if not self.shown:
            return cards
        return [card for card in cards if (card in self.shown) == (seat == self.declarer)]

    def add(self, who: str, move: str) -> None:
        head, *cards = move.split(".")
        if who == DEALER:
            self._receive_skat([head, *cards])
        elif self.is_ramsch:
            require(who == str(self.to_move))
            self._ramsch_move(int(who), move)
        elif head == SHOW and self.phase is Phase.PLAYING:
            self._show(cards)
        elif head == RESIGN and self.phase in (Phase.DISCARDING, Phase.PLAYING):
            self.resigned.add(who)
        else:
            require(who == str(self.to_move))
            self._move(int(who), head, cards)

    def _move(self, seat: int, head: str, cards: list[str]) -> None:
        match self.phase:
            case Phase.AUCTION:
                self._speak(seat, head)
            case Phase.DECLARING if head == PICK_UP:
                require(not self.picked_up)
                self.picked_up = True
            case Phase.DECLARING:
                self.declaration = read_declaration(head)
                require(self.declaration in DECLARATIONS and self.declaration.hand != self.picked_up)
                self.declaration.check_bid(self.auction.bid)
                self._lay_down(cards)
            case Phase.DISCARDING:
                self._lay_down([head, *cards])
            case _ if head in DOUBLINGS:
                require(head == self.open_doubling)
                self.doublings.append(Doubling(seat, len(self.plays)))
            case _:
                self._play(seat, head)

    def _ramsch_move(self, seat: int, move: str) -> None:
        if self.phase is Phase.PLAYING:
            self._play(seat, move)
        elif self.picked_up:
            self._pass_on(seat, move.split("."))
        elif move == PUSH:
            self.lacks[seat].update(self.passed_on)
            self.pushed.append(True)
        else:
            require(move == PICK_UP)
            self.picked_up = True

    def _pass_on(self, seat: int, cards: list[str]) -> None:
        if seat == self.seat:
            require(len(self.hand) == 12)
            self.passed_on = tuple(read_cards(cards, "moves", ramsch.may_be_passed_on(self.hand), 2))
            self.hand = [card for card in self.hand if card not in self.passed_on]
            for earlier in range(seat):
                self.lacks[earlier].update(self.passed_on)
        else:
            require(cards == [UNSEEN, UNSEEN])
        self.picked_up = False
        self.pushed.append(False)

    def _speak(self, seat: int, word: str) -> None:
        if word == PASS:
            self.declined[seat] = self.next_bid or self.auction.bid
            self.auction = self.auction.drop_out()
        else:
            self.auction = self.auction.hold() if word == HOLD else self.auction.call(int(word))
            self.bids[seat] = self.auction.bid

    def _receive_skat(self, cards: list[str]) -> None:
        require(self.picked_up and self.phase in (Phase.DECLARING, Phase.PUSHING))
        if self.seat == self.to_move:
            self.hand = read_cards(self.hand + cards, "moves", DECK, 12)

    def _lay_down(self, cards: list[str]) -> None:
        """The discards, if any are due, and then the open cards of an ouvert."""
        if self.picked_up and self.seat == self.declarer:
            require(len(self.hand) == 12)
            if cards:
                self.skat = tuple(read_cards(cards[:2], "moves", self.hand, 2))
                self.hand = [card for card in self.hand if card not in self.skat]
        if self.picked_up and cards:
            self.discarded, cards = True, cards[2:]
        self._show(cards)

    def _show(self, cards: list[str]) -> None:
        if cards and self.seat != self.declarer and UNSEEN not in cards:
            possible = self.may_hold(self.declarer)
            self.shown = set(read_cards(cards, "moves", possible, self.cards_left(self.declarer)))

    def _play(self, seat: int, card: Card) -> None:
        require(card in (self.legal_cards if seat == self.seat else self.may_hold(seat)))
        if seat == self.seat:
            self.hand.remove(card)
        if self.trick and card not in FOLLOWERS[self.game][self.trick[0]]:
            self.lacks[seat].update(FOLLOWERS[self.game][self.trick[0]])
        self.plays.append((seat, card))
        self.trick.append(card)
        if len(self.trick) == 3:
            self.leader = winning_seat(self.trick, self.leader, self.game)
            self.taken[self.leader].extend(self.trick)
            self.trick = []

    @property
    def can_be_dealt(self) -> bool:
        """Whether the unseen cards can fill the other two hands."""
        others = [seat for seat in range(3) if seat != self.seat]
        options = [set(self.may_hold(seat)) for seat in others]
        needs = [self.cards_left(seat) for seat in others]
        each = all(len(cards) >= need for cards, need in zip(options, needs, strict=True))
        return each and len(options[0] | options[1]) >= sum(needs)


def _read_rules(view: View) -> TableRules:
    try:
        return TOURNAMENT if view.get("rules") is None else TableRules.read(view["rules"])
    except ValueError:
        raise ViewError("rules") from None


def read_view(view: View) -> Seen:
    seat, dealt = read_seat(view, "seat", 3), read_cards(view.get("dealt"), "dealt", DECK, 10)
    seen = Seen(seat, dealt, rules=_read_rules(view))
    for who, move in read_moves(view):
        try:
            seen.add(who, move)
        except (RuleError, ValueError):
            raise ViewError("moves", f"{who} {move}") from None
    awaits_skat = seen.picked_up and not seen.discarded and len(seen.hand) == 10
    if seen.to_move != seen.seat or awaits_skat:
        raise NotToMoveError
    require(seen.phase is not Phase.PLAYING or seen.can_be_dealt)
    return seen
