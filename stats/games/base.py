from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.functional import Promise

from scoring.state import SheetState
from stats.calculations.figures import Appearance
from stats.calculations.lists import Stint
from stats.calculations.rating import Scale
from stats.calculations.records import Bests


@dataclass(frozen=True)
class GameStatistics:
    stints: Callable[[Any, Mapping[int, int]], list[Stint]]  # from a sheet's state and its substitutes
    bests: Callable[[Mapping[str, Sequence[Appearance]]], dict[str, Bests]]  # by player
    scale: Scale
    shares: Mapping[str, Promise | str]  # those of `figures.SHARES` that a player's page shows
    average_means: Promise | str
    form_means: Promise | str
    rating_means: Promise | str
    headline_template: str
    in_percent: bool = False  # whether an average is a share and not points
    kinds: Sequence[str] = ()  # of game that a player can declare
    is_for_lives: Callable[[dict[str, Any]], bool] = lambda _rules: False


def length_on_paper(state: SheetState) -> int | None:
    """How many deals the totals of a paper list stand for."""
    return len(state.deals) if state.sheet.closed and state.deals else state.sheet.length
