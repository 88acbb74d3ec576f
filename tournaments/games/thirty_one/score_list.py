"""The columns of a printed list of 31."""

from itertools import pairwise

from django.utils.translation import gettext as _
from reportlab.lib.units import mm

from engine.thirty_one.tally import Tally
from scoring.games.thirty_one.state import ThirtyOneState
from tournaments.printing.grid import ON_ONE_PAGE, GameColumns, ListLayout


def columns(state: ThirtyOneState, deals: int) -> GameColumns:
    for_points = state.tally.rules.for_points
    layout = ListLayout(
        facts=[(_("Deal"), 26 * mm)],
        of_a_seat=[(_("Points") if for_points else _("Lives left"), 1)],
        seats=len(state.seats),
        deals=deals,
        line=min(200 * mm / deals, 9 * mm) if deals <= ON_ONE_PAGE else 6 * mm,
        round=5,
        foot=[_("Total") if for_points else _("Place")],
    )
    cells = [_cells(*tallies) for tallies in pairwise(state.tallies)]
    has_results = state.finished or (for_points and state.counted)
    foot = [[next(iter(each.values())) for each in state.totals]] if has_results else []
    return GameColumns(layout, cells, foot)


def _cells(before: Tally, after: Tally) -> list[object]:
    if after.rules.for_points:
        return [after.showdown.points.get(seat, "") for seat in range(1, after.seats + 1)]
    return [now if now != was else "" for was, now in zip(before.lives, after.lives, strict=True)]
