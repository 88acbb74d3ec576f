from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from engine.thirty_one.rules import Rules
from scoring.games.thirty_one.state import ThirtyOneState
from stats.calculations import rating, records, thirty_one
from stats.calculations.lists import Stint
from stats.games.base import GameStatistics, length_on_paper


def _stints(state: ThirtyOneState, substitutes: Mapping[int, int]) -> list[Stint]:
    if not state.sheet.totals:
        return thirty_one.from_deals(state.tallies, substitutes)
    return thirty_one.from_totals(state.standings, state.tally.rules, length_on_paper(state), substitutes)


STATISTICS = GameStatistics(
    stints=_stints,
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
