"""What a game has to provide to be played online.

A seat is the sheet's, from 1. A position is a place in one deal as the engine counts it, from 0.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from engine.skat import view as skat
from engine.thirty_one import schwimmen
from engine.thirty_one import view as thirty_one
from play.models import Outcome
from scoring.games import Rules
from scoring.models import Facts

Log = skat.Log | thirty_one.Log | schwimmen.Log
GameLog = TypeVar("GameLog", bound=Log)
Setup = dict[str, Any]  # stored with each deal; its `order` lists the seats by position


class SecondTry(NamedTuple):
    """How a deal in progress is moved to a new sheet, as that sheet's first deal."""

    rules: Rules
    seats: dict[int, int]  # the new seat for each old position
    positions: dict[int, int]  # the new position for each old one


class OnlineGame(Protocol[GameLog]):
    """A `state` is the game's own SheetState. mypy holds a game to every member that has no default."""

    slug: str  # in the pages' addresses
    short_name: str
    deck: Sequence[str]
    seats: range  # that the form for a new table offers
    presets: Sequence[str]  # likewise
    lobby_cards: Sequence[str]
    tagline: object
    own_table_label: object
    daily_hint: object = ""
    has_records: bool = False  # that can be downloaded
    table_context: Callable[..., dict[str, Any]]  # see play.context.table

    def next_setup(self, state: Any) -> Setup: ...
    def start(self, rules: Mapping[str, Any], setup: Setup, cards: list[str]) -> GameLog: ...
    def second_try(self, log: GameLog) -> SecondTry: ...
    def daily_result(self, state: Any) -> tuple[int, list[Outcome]]:
        """Returns the host's score in a Daily, and how each deal went."""

    def variant_name(self, rules: Mapping[str, Any]) -> str:
        """The name of a variant that is a game in its own right, or ""."""
        return ""

    def why_unplayable(self, rules: Mapping[str, Any]) -> str:
        """Says why these rules cannot be played online, or "" if they can."""
        return ""

    def is_in(self, setup: Setup, seat: int) -> bool:
        """Whether the seat was still in the match when these cards were dealt."""
        return True

    def offers(self, log: GameLog, position: int) -> list[str]:
        """The moves that a player may make but never has to."""
        return []

    def after_persons_move(self, log: GameLog, bots: Collection[int]) -> GameLog:
        """Adds the moves that follow at once. `bots` are the positions that no person plays."""
        return log

    def forfeit(self, log: GameLog, position: int) -> GameLog | None:
        """The running deal as given up by this player's side, or None where that is not possible."""
        return None

    def needs_a_pause(self, log: GameLog) -> bool:
        """Whether people need longer than usual to take in the last move."""
        return False

    def facts(self, log: GameLog, order: list[int]) -> Facts:
        """A finished deal, as a scorekeeper would enter it."""
        return log.facts
