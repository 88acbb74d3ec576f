"""What can be declared, and what can be bid."""

from dataclasses import dataclass
from enum import StrEnum

from engine.reasons import RuleError


class Game(StrEnum):
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"
    CLUBS = "clubs"
    GRAND = "grand"
    NULL = "null"


BASE_VALUES = {Game.DIAMONDS: 9, Game.HEARTS: 10, Game.SPADES: 11, Game.CLUBS: 12, Game.GRAND: 24}
NULL_VALUES = {(False, False): 23, (True, False): 35, (False, True): 46, (True, True): 59}  # Hand, ouvert


def most_matadors(game: Game) -> int:
    return 4 if game is Game.GRAND else 11


@dataclass(frozen=True)
class Declaration:
    game: Game
    hand: bool = False
    schneider_announced: bool = False
    schwarz_announced: bool = False
    ouvert: bool = False

    @property
    def base(self) -> int:
        """The base value, or a Null's fixed value."""
        if self.game is Game.NULL:
            return NULL_VALUES[self.hand, self.ouvert]
        return BASE_VALUES[self.game]

    def is_allowed_at(self, bid: int) -> bool:
        """A suit game or Grand may fall short of the bid and lose; a Null may not even be played."""
        return self.game is not Game.NULL or self.base >= bid

    def check_bid(self, bid: int | None) -> None:
        if bid is None:
            return
        if bid not in BIDS:
            raise RuleError("no_such_bid", "bid", bid=bid)
        if not self.is_allowed_at(bid):
            raise RuleError("null_below_bid", "bid", bid=bid, value=self.base)


def declare(
    game: Game,
    hand: bool | None = None,
    schneider_announced: bool | None = None,
    schwarz_announced: bool | None = None,
    ouvert: bool | None = None,
) -> Declaration:
    """The declaration with all that its flags imply. None means "not said"."""
    if game is Game.NULL:
        if schneider_announced or schwarz_announced:
            field = "schneider_announced" if schneider_announced else "schwarz_announced"
            raise RuleError("not_in_null", field)
        return Declaration(game, hand=bool(hand), ouvert=bool(ouvert))
    ladder = {
        "ouvert": ouvert,
        "schwarz_announced": schwarz_announced,
        "schneider_announced": schneider_announced,
        "hand": hand,
    }
    highest = None
    flags = {}
    for flag, said in ladder.items():
        if highest and said is False:
            raise RuleError("implied", flag, flag=flag, by=highest)
        highest = highest or (flag if said else None)
        flags[flag] = highest is not None
    return Declaration(game, **flags)


ANNOUNCEMENTS = ("hand", "schneider_announced", "schwarz_announced", "ouvert")
DECLARATIONS = (
    *(Declaration(game) for game in BASE_VALUES),
    *(declare(game, **{flag: True}) for game in BASE_VALUES for flag in ANNOUNCEMENTS),
    *(Declaration(Game.NULL, hand=hand, ouvert=ouvert) for hand, ouvert in NULL_VALUES),
)

_MOST_LEVELS = 7  # game, Hand, Schneider, announced, Schwarz, announced, ouvert
# Every value that a game can have is a bid, and nothing else is.
BIDS = tuple(
    sorted(
        {
            base * multiplier
            for game, base in BASE_VALUES.items()
            for multiplier in range(2, most_matadors(game) + _MOST_LEVELS + 1)
        }
        | set(NULL_VALUES.values())
    )
)
