"""What a game is worth once its result is known. This module knows no cards."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from engine.skat.games import Declaration, Game


class Result(IntEnum):
    """How the cards fell, seen from the declarer. A Null is SHORT or MADE."""

    OWN_SCHWARZ = 0
    OWN_SCHNEIDER = 1
    SHORT = 2
    MADE = 3
    SCHNEIDER = 4
    SCHWARZ = 5


POINTS = {
    Result.OWN_SCHWARZ: range(23),  # the skat alone holds two aces at most
    Result.OWN_SCHNEIDER: range(31),
    Result.SHORT: range(31, 61),
    Result.MADE: range(61, 90),
    Result.SCHNEIDER: range(90, 121),
    Result.SCHWARZ: range(120, 121),
}
TO_WIN = POINTS[Result.MADE].start
TRICKS = dict.fromkeys(Result, range(1, 10)) | {Result.OWN_SCHWARZ: range(1), Result.SCHWARZ: range(10, 11)}


def needed(declaration: Declaration) -> Result:
    if declaration.schwarz_announced:
        return Result.SCHWARZ
    return Result.SCHNEIDER if declaration.schneider_announced else Result.MADE


@dataclass(frozen=True)
class Valuation:
    declaration: Declaration
    matadors: int  # negative: without; 0 in Null
    result: Result
    bid: int | None = None

    @cached_property
    def levels(self) -> tuple[str, ...]:
        """The levels on top of the matadors, in the order in which players count them."""
        said, result = self.declaration, self.result
        if said.game is Game.NULL:
            return ()
        # A failed announcement is lost at its own level; the declarer's poor result adds nothing.
        own_schwarz = result is Result.OWN_SCHWARZ and not said.schneider_announced
        counted = {
            "game": True,
            "hand": said.hand,
            "schneider": said.schneider_announced or result not in (Result.SHORT, Result.MADE),
            "schneider_announced": said.schneider_announced,
            "schwarz": said.schwarz_announced or result is Result.SCHWARZ or own_schwarz,
            "schwarz_announced": said.schwarz_announced,
            "ouvert": said.ouvert,
        }
        return tuple(level for level, counts in counted.items() if counts)

    @property
    def multiplier(self) -> int:
        return abs(self.matadors) + len(self.levels) if self.levels else 1

    @property
    def value(self) -> int:
        return self.declaration.base * self.multiplier

    @property
    def made(self) -> bool:
        return self.result >= needed(self.declaration)

    @property
    def overbid(self) -> bool:
        return self.value < (self.bid or 0)

    @property
    def won(self) -> bool:
        return self.made and not self.overbid

    @property
    def charged(self) -> int:
        """The value or, if overbid, the least multiple of the base value that reaches the bid."""
        base = self.declaration.base
        return max(self.value, -(-(self.bid or 0) // base) * base)

    @property
    def score(self) -> int:
        return self.value if self.won else -2 * self.charged
