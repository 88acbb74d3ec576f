"""What a game has to provide for a review's page and words. A position counts from 0, as in the engine."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from engine.coach.findings import Judgement, Line, Standing
from play.wording import Seat

Log = TypeVar("Log", contravariant=True)


class Pile(NamedTuple):
    """A place for cards in the middle of the table."""

    label: str
    key: str  # in `open_cards`
    part: slice = slice(None)
    aside: bool = False


class CoachedGame(Protocol[Log]):
    lists_turning_points: bool  # among the moves that mattered
    told: Callable[..., Iterator[tuple[int, str]]]  # the moves, in the same words as at a table

    def piles(self, seats: list[Seat], position: int) -> list[Pile]: ...
    def chart_range(self, log: Log, values: Sequence[float], needed: float | None) -> tuple[float, float]: ...
    def chart_caption(self, log: Log, needed: float | None) -> str: ...
    def cost_sentences(self, fault: Judgement) -> Iterator[str]: ...
    def standing_text(self, standing: Standing, log: Log) -> str: ...
    def outcome_text(self, log: Log, seats: list[Seat], position: int, tally: Any) -> str:
        """The `tally` is that of the sheet after this deal, if a sheet counts it."""

    def open_cards(self, log: Log, final: Log) -> dict[str, list]:
        """The `hands` by position and the cards in the middle, at one step of a deal that ends as `final`."""

    def seat_names(self, log: Log) -> list[str]:
        """What the positions are called where the players have no names."""

    def role(self, log: Log, position: int) -> dict[str, Any]:
        return {}

    def line_text(self, line: Line, log: Log) -> str:
        """Says what a line shows, in a game whose reviews have lines."""
        return ""

    def hand_value(self, log: Log, position: int) -> list[str]:
        """The figure that stands beside a hand, if the game has one."""
        return []
