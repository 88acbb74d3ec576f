from collections.abc import Mapping, Sequence

from django.utils.translation import gettext_lazy as _

from engine.skat.games import Game
from engine.skat.standings import Column
from scoring.games.skat.state import SkatState
from stats.calculations import rating, records, skat
from stats.calculations.figures import Appearance
from stats.calculations.lists import Stint
from stats.games.base import GameStatistics, length_on_paper


def _stints(state: SkatState, substitutes: Mapping[int, int]) -> list[Stint]:
    if not state.sheet.totals:
        return skat.from_deals(state.tallies, substitutes)
    columns = [Column(**seat) for seat in state.sheet.totals]
    return skat.from_totals(columns, state.tally.rules, length_on_paper(state), substitutes)


def _bests(played: Mapping[str, Sequence[Appearance]]) -> dict[str, records.Bests]:
    lengths = records.series_lengths(each for own in played.values() for each in own)
    return {player: records.skat_bests(own, lengths) for player, own in played.items()}


STATISTICS = GameStatistics(
    stints=_stints,
    bests=_bests,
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
