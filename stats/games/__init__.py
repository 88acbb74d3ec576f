"""What the statistics do differently for each game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from engine.skat.games import Game
from engine.skat.standings import Column
from engine.thirty_one.rules import Rules
from scoring.games import GameTable
from scoring.games.skat.state import SkatState
from scoring.games.thirty_one.state import ThirtyOneState
from scoring.models import CardGame
from scoring.state import SheetState
from stats.calculations import rating, records, skat, thirty_one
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


def _length_on_paper(state: SheetState) -> int | None:
    """How many deals the totals of a paper list stand for."""
    return len(state.deals) if state.sheet.closed and state.deals else state.sheet.length


def _skat_stints(state: SkatState, substitutes: Mapping[int, int]) -> list[Stint]:
    if not state.sheet.totals:
        return skat.from_deals(state.tallies, substitutes)
    columns = [Column(**seat) for seat in state.sheet.totals]
    return skat.from_totals(columns, state.tally.rules, _length_on_paper(state), substitutes)


def _skat_bests(played: Mapping[str, Sequence[Appearance]]) -> dict[str, records.Bests]:
    lengths = records.series_lengths(each for own in played.values() for each in own)
    return {player: records.skat_bests(own, lengths) for player, own in played.items()}


_SKAT = GameStatistics(
    stints=_skat_stints,
    bests=_skat_bests,
    scale=rating.SKAT,
    kinds=[game.value for game in Game],
    shares={
        "declared": _("Deals as declarer"),
        "won": _("Games won"),
        "overbid": _("Games overbid"),
        "hand": _("Hand games"),
        "defended": _("Games beaten as a defender"),
        "ramsch_lost": _("Ramsch lost"),
    },
    average_means=_("Ø is the points in 36 deals, counted as in a tournament."),
    form_means=_("Points in 36 deals, counted as in a tournament."),
    rating_means=_(
        "Everybody starts at 1000. A lead of 100 means about 100 points more in 36 deals at the same table."
    ),
    headline_template="stats/games/skat.html",
)


def _thirty_one_stints(state: ThirtyOneState, substitutes: Mapping[int, int]) -> list[Stint]:
    if not state.sheet.totals:
        return thirty_one.from_deals(state.tallies, substitutes)
    return thirty_one.from_totals(state.standings, state.tally.rules, _length_on_paper(state), substitutes)


_THIRTY_ONE = GameStatistics(
    stints=_thirty_one_stints,
    bests=lambda played: {player: records.thirty_one_bests(own) for player, own in played.items()},
    scale=rating.THIRTY_ONE,
    in_percent=True,
    is_for_lives=lambda rules: not Rules(**rules).for_points,
    shares={
        "first": _("First places"),
        "knocked": _("Deals with a knock"),
        "knocks_held": _("Knocks that held"),
        "thirty_ones": _("Deals with 31"),
    },
    average_means=_("Ø is the share of the opponents beaten."),
    form_means=_("The share of the opponents beaten."),
    rating_means=_("Everybody starts at 1000. A lead of 100 means finishing ahead in about 6 games of 10."),
    headline_template="stats/games/thirty_one.html",
)


STATISTICS = GameTable({CardGame.SKAT: _SKAT, CardGame.THIRTY_ONE: _THIRTY_ONE})
