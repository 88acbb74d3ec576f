"""A deal of Skat in a lesson."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from django.http import QueryDict
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from course.positions import Position, seats_from
from engine.skat.cards import DECK, TRUMPS, card_points, in_order, matadors
from engine.skat.count import banked, defended
from engine.skat.deal import Deal
from engine.skat.games import Game
from engine.skat.line import lone_line
from engine.skat.notation import read_declaration
from engine.skat.value import POINTS, TO_WIN, Result, Valuation
from engine.skat.view import Log
from play.card_faces import face
from play.games.skat_page import deal_context
from play.games.skat_result import skat_result
from play.wording import SUIT_NAMES
from scoring.wording.deals import explain_line

_RULES: dict[str, object] = {
    "pack": len(DECK),
    "all_points": card_points(DECK),
    "to_win": TO_WIN,
    "half": POINTS[Result.SHORT][-1],
    "schneider": POINTS[Result.SCHNEIDER].start,
}


@dataclass(frozen=True)
class SkatPosition(Position):
    log: Log
    me: int  # 0 is forehand
    earlier: int  # moves that only lead up to the lesson
    is_open: bool  # whether the others' cards lie face up
    is_bare: bool  # whether game, roles and points stay out of sight, as they have yet to be taught

    @property
    def hand(self) -> Sequence[str]:
        return self.log.deal.hands[self.me]

    @property
    def legal(self) -> list[str]:
        return self.log.legal

    @property
    def game(self) -> Game:
        said = self.log.deal.declaration
        return said.game if said else Game.GRAND

    def after(self, move: str) -> Self:
        assert self.log.to_move is not None
        return replace(self, log=self.log.after(self.log.to_move, move))

    def worth(self, card: str) -> float:
        return card_points([card])

    def figures(self) -> dict[str, object]:
        deal, trumps = self.log.deal, TRUMPS[self.game]
        others = [card for seat, hand in enumerate(deal.hands) if seat != self.me for card in hand]
        return _RULES | {
            "bid": deal.auction.bid,
            "trick": card_points(deal.tricks[-1].cards) if deal.tricks else 0,
            "declarer": banked(deal),
            "defenders": defended(deal),
            "trumps": len(trumps),
            "my_trumps": sum(card in trumps for card in self.hand),
            "trumps_out": sum(card in trumps for card in others),
            "skat": card_points(deal.skat),
        }

    def why_not(self, card: str) -> str:
        led, trumps = self.log.deal.trick[0], () if self.is_bare else TRUMPS[self.game]
        following = get_text_list([face(each).name for each in in_order(self.legal, self.game)])
        words = {"suit": SUIT_NAMES[led[0]], "card": face(card).name, "cards": following}
        if led in trumps and led[1] == "J":
            why = _(
                "A jack is a trump, whatever suit it shows. So trumps were led, and you must follow with "
                "%(cards)s."
            )
        elif led in trumps:
            why = _("Trumps were led, and you have some. You must follow with %(cards)s.")
        elif card in trumps and card[0] == led[0]:
            why = _(
                "The %(card)s only looks like %(suit)s: it is a trump. You must follow suit with %(cards)s."
            )
        elif card in trumps:
            why = _(
                "You may trump only if you cannot follow suit. %(suit)s were led, so it has to be %(cards)s."
            )
        else:
            why = _("%(suit)s were led, and you have some. You must follow suit with %(cards)s.")
        return why % words

    def context(self, asked: QueryDict | None) -> dict[str, Any]:
        log, deal = self.log, self.log.deal
        players = seats_from(self.me, None if asked is None else self.me)
        context: dict[str, Any] = deal_context(log, players, self.me + 1, len(players), asked) | {
            "seat_template": "play/skat/seat.html",
            "middle_template": "play/skat/middle.html",
            "me": players[self.me],
            "others": [players[seat] for seat in self._others],
            "sure": False,  # a lesson is not ended by a claim
        }
        context["told"] = [line for line in context["told"] if line[0] >= self.earlier]
        if len(log.moves) == self.earlier:
            context["tricks"] = {}
        if self.is_bare:
            for player in players:
                player |= {"declares": False, "role": ""}
            return context | {"contract": None}
        if log.to_move is None:
            line = lone_line(log.facts)
            return context | {"result": skat_result(log, line, explain_line(line), players)}
        if self.is_open:
            context["open_hands"] = [
                (players[seat], [face(card) for card in hand]) for seat, hand in self._open_hands.items()
            ]
        if deal.declarer is not None and deal.declaration and self.game is not Game.NULL:
            figures, declarer = self.figures(), players[deal.declarer]["label"]
            sides = [(declarer, figures["declarer"]), (_("Defenders"), figures["defenders"])]
            # The declarer's points include the skat, which a defender has not seen.
            context["points"] = sides if self.is_open or deal.declarer == self.me else sides[1:]
        return context

    def shown(self) -> dict[str, Any]:
        return {"view": self.log.view(self.me), "open_hands": self._open_hands if self.is_open else {}}

    @property
    def _others(self) -> list[int]:
        return [(self.me + 1) % 3, (self.me + 2) % 3]

    @property
    def _open_hands(self) -> dict[int, list[str]]:
        return {seat: in_order(self.log.deal.hands[seat], self.game) for seat in self._others}

    def value(self, declaration: str) -> int:
        """What the pupil's cards are worth in a game such as "HH", if it is just made."""
        return self.valuation(declaration).value

    def valuation(self, declaration: str, result: Result = Result.MADE) -> Valuation:
        said, deal = read_declaration(declaration), self.log.deal
        seen = deal.twelve(self.me) if deal.picked_up else deal.dealt_to(self.me)
        return Valuation(said, matadors(seen, said.game), result)


def deal(
    *hands: str, me: int, moves: str = "", tricks: str = "", is_open: bool = False, is_bare: bool = False
) -> SkatPosition:
    """Deals from forehand on, with the rest as the skat. Then it makes the moves and plays the tricks."""
    cards = " ".join(hands).split()
    log = Log(Deal.start([*cards, *(card for card in DECK if card not in cards)], official=True))
    position = SkatPosition(log, me, 0, is_open, is_bare).following(f"{moves} {tricks}")
    return replace(position, earlier=len(position.log.moves) - len(position.log.deal.trick))
