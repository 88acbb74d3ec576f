"""A deal with its moves so far, and what each seat has seen of it and may claim. Seat 0 is forehand."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any, Self

from engine.reasons import RuleError
from engine.seen import UNSEEN, Seen, moves_seen_by
from engine.skat.cards import DECK, Card, in_order
from engine.skat.certain import Endgame, ducks
from engine.skat.count import count, is_decided, ramsch_facts
from engine.skat.deal import Deal, Phase
from engine.skat.games import Game
from engine.skat.line import PASSED, RAMSCH
from engine.skat.notation import HOLD, PASS, PICK_UP, PUSH, RESIGN, SHOW, make_move, write_declaration
from engine.skat.ramsch import may_be_passed_on
from engine.skat.table_rules import PLAIN
from engine.skat.value import Result


@dataclass(frozen=True)
class Log:
    deal: Deal
    moves: tuple[Seen, ...] = ()

    @property
    def as_dealt(self) -> Self:
        return type(self)(Deal.start(self.deal.dealt, official=self.deal.official, rules=self.deal.rules))

    @property
    def to_move(self) -> int | None:
        """Returns the seat to move, or None once the deal is decided."""
        return None if is_decided(self.deal) else self.deal.to_move

    @property
    def legal(self) -> list[str]:
        """Returns the legal moves of the seat to move."""
        deal, seat = self.deal, self.to_move
        if seat is None:
            return []
        if deal.phase is Phase.AUCTION:
            return [*([HOLD] if deal.auction.answering else map(str, deal.auction.legal_bids)), PASS]
        if deal.phase is Phase.PLAYING:
            return list(deal.legal_cards)
        if deal.phase is Phase.PUSHING:
            pairs = combinations(may_be_passed_on(deal.hands[seat]), 2)
            return [".".join(pair) for pair in pairs] if deal.picked_up else [PICK_UP, PUSH]
        games = [write_declaration(each) for each in deal.legal_declarations]
        if not deal.picked_up:
            return [PICK_UP, *games]
        return [f"{game}.{one}.{two}" for game in games for one, two in combinations(deal.hands[seat], 2)]

    def offers(self, seat: int) -> list[str]:
        """The moves that no seat ever has to make: the ways to shorten a deal, and Kontra or Re."""
        deal = self.deal
        if self.to_move is None or deal.phase is not Phase.PLAYING or deal.is_ramsch:
            return []
        doubling = [deal.open_doubling] if seat == self.to_move and deal.open_doubling else []
        if seat in deal.resigned:
            return doubling
        may_claim = seat == deal.declarer == self.to_move and (not self.open_cards or rest_is_sure(deal))
        return [RESIGN, SHOW, *doubling] if may_claim else [RESIGN, *doubling]

    @property
    def open_cards(self) -> list[Card]:
        """The declarer's hand, if it lies on the table."""
        said, declarer = self.deal.declaration, self.deal.declarer
        if said and declarer is not None and (said.ouvert or any(each.move == SHOW for each in self.moves)):
            return in_order(self.deal.hands[declarer], said.game)
        return []

    @property
    def facts(self) -> dict[str, Any]:
        """A decided deal as a scorekeeper would enter it, but for the declarer's seat.

        The seats of a Ramsch count from forehand as 1.
        """
        if self.deal.is_ramsch:
            return {"game": RAMSCH, **ramsch_facts(self.deal)}
        facts = count(self.deal)
        if facts is None:
            return {"game": PASSED}
        doubled = dict.fromkeys(("kontra", "re")[: len(self.deal.doublings)], True)
        said = (asdict(facts) | doubled).items()
        return {
            name: value for name, value in said if value is not None and (value is not False or name == "won")
        }

    @property
    def shown(self) -> dict[str, Any]:
        """After a game the skat is turned up to be counted."""
        return {"skat": list(self.deal.skat) if self.to_move is None and self.deal.game else []}

    def view(self, seat: int | None) -> dict[str, Any]:
        """Somebody who sits the deal out has no seat in it. The default rules are left out."""
        dealt = [] if seat is None else list(self.deal.dealt_to(seat))
        seen = {"game": "skat", "seat": seat, "dealt": dealt, "moves": moves_seen_by(seat, self.moves)}
        return seen if self.deal.rules == PLAIN else seen | {"rules": self.deal.rules.written}

    def bots_view(self, seat: int) -> dict[str, Any]:
        """Names the default rules too, because a bot that is told none plays for tournament points."""
        return self.view(seat) | {"rules": self.deal.rules.written}

    def after(self, seat: int, move: str) -> Self:
        if self.to_move is None or (move in (RESIGN, SHOW) and move not in self.offers(seat)):
            raise RuleError("not_now")
        if seat != self.to_move and move != RESIGN:
            raise RuleError("out_of_turn")
        deal = make_move(self.deal, seat, move)
        return type(self)(deal, (*self.moves, self._seen(seat, move, deal)))

    def settled(self, going_along: Collection[int]) -> Self:
        """After a claim or a resignation: the defenders resign if the rest is sure to be the declarer's.

        Those who are `going_along` also do so if their partner has.
        """
        log = self
        for seat in range(3):
            deal = log.deal
            if seat != deal.declarer and RESIGN in log.offers(seat):
                claimed = any(each.move == SHOW for each in log.moves) and rest_is_sure(deal)
                if claimed or (deal.resigned and seat in going_along):
                    log = log.after(seat, RESIGN)
        return log

    def _seen(self, seat: int, move: str, after: Deal) -> Seen:
        said = after.declaration
        if move == PICK_UP:
            return Seen(seat, move, f"{move} w {'.'.join(after.skat)}", f"{move} w {UNSEEN}.{UNSEEN}")
        if self.deal.phase is Phase.PUSHING and self.deal.picked_up:
            return Seen(seat, move, move, f"{UNSEEN}.{UNSEEN}")
        if said and not self.deal.declaration:
            return _declaration(seat, move, after)
        if said and move == SHOW:
            return Seen(seat, move, move, ".".join([move, *in_order(after.hands[seat], said.game)]))
        if "." in move or move.startswith("0"):
            raise RuleError("unreadable_move")
        return Seen(seat, move, move, move)


def _declaration(seat: int, move: str, after: Deal) -> Seen:
    said = after.declaration
    assert said
    if after.phase is Phase.DISCARDING:
        raise RuleError("two_discards")
    game, discards = write_declaration(said), after.skat if after.picked_up else ()
    # Sorted, or their order would tell which of them came from the skat.
    shown = in_order(after.hands[seat], said.game) if said.ouvert else []
    listed = move.split(".")[1 + len(discards) :]
    if listed and sorted(listed) != sorted(shown):
        raise RuleError("unreadable_move")
    own = write_declaration(said, discards)
    return Seen(seat, own, own, ".".join([game, *[UNSEEN] * len(discards), *shown]))


def rest_is_sure(deal: Deal) -> bool:
    """Says, on his turn, whether he takes every trick left (in Null none), however the unseen cards lie.

    Only what he has seen counts. An answer that rested on the defenders' real hands would give them away.
    """
    said, declarer = deal.declaration, deal.declarer
    if said is None or declarer is None or deal.phase is not Phase.PLAYING or deal.to_move != declarer:
        return False
    hand = deal.hands[declarer]
    gone = {card for trick in deal.tricks for card in trick.cards} | set(deal.skat if deal.picked_up else ())
    out = set(DECK).difference(hand, gone)
    if said.game is Game.NULL:
        return bool(deal.trick) and ducks(hand, out)
    return not deal.trick and bool(Endgame(said.game, hand, out).safe_cards(Result.SCHWARZ))
