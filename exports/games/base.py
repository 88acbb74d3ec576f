from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol

from core.api.bodies import Body
from exports.spreadsheet import Cell

DealCells = tuple[list[Cell], list[Sequence[Cell]]]  # the deal's own, and a row of seats for each seat column


class GameExport(Protocol):
    """A `state` is the game's own."""

    table_suffix: str  # sets a club's tables of this game apart from those of another
    names_rules: bool  # whether standings name their rules, without which an import takes them for Skat
    deal_columns: Sequence[str]
    seat_columns: Sequence[str]

    # For checking a club's file.
    stored_facts: type[Body]
    required_fact: str
    has_lone_totals: bool  # an old season table gives a player's total without the rest of the table
    has_exits: bool  # a player can leave a table that plays on

    def setup_fits(self, setup: dict[str, Any], seats: range) -> bool: ...  # of an online deal
    def deal_cells(self, state: Any) -> Iterator[DealCells]: ...  # for each deal that counts
    def standing_columns(self, state: Any) -> dict[str, list[Cell]]: ...  # beyond those of every game
    def own_deal(self, state: Any, number: int, seat: int) -> dict[str, Any] | None: ...  # personal data


def named(seats: Iterable[int | None], names: Sequence[str]) -> str:
    return " / ".join(names[seat - 1] for seat in seats if seat)


def player_names(state: Any) -> list[str]:
    """A substitute's points stay with the seat."""
    return [str(seat.player) for seat in state.seats]
