"""Middlehand calls to forehand, then rearhand to whoever is left."""

from dataclasses import dataclass, replace
from typing import Self

from engine.reasons import RuleError
from engine.skat.games import BIDS

FOREHAND, MIDDLEHAND, REARHAND = 0, 1, 2


@dataclass(frozen=True)
class Auction:
    bidders: tuple[int, ...] = (FOREHAND, MIDDLEHAND, REARHAND)  # who has not passed, senior first
    bid: int = 0
    answering: bool = False

    @property
    def is_over(self) -> bool:
        # If nobody called, forehand may still play at 18.
        return not self.bidders or (len(self.bidders) == 1 and self.bid > 0)

    @property
    def declarer(self) -> int | None:
        return self.bidders[0] if self.is_over and self.bidders else None

    @property
    def to_speak(self) -> int:
        return self.bidders[0] if self.answering or len(self.bidders) == 1 else self.bidders[1]

    @property
    def legal_bids(self) -> tuple[int, ...]:
        if self.answering or self.is_over:
            return ()
        return BIDS[:1] if len(self.bidders) == 1 else tuple(bid for bid in BIDS if bid > self.bid)

    def call(self, bid: int) -> Self:
        if bid not in self.legal_bids:
            raise RuleError("bid_not_open", bid=bid)
        return replace(self, bid=bid, answering=len(self.bidders) > 1)

    def hold(self) -> Self:
        if not self.answering:
            raise RuleError("nothing_to_hold")
        return replace(self, answering=False)

    def drop_out(self) -> Self:
        staying = tuple(seat for seat in self.bidders if seat != self.to_speak)
        return replace(self, bidders=staying, answering=False)
