"""The columns of a printed Skat list."""

from itertools import pairwise

from django.utils.translation import gettext as _
from reportlab.lib.units import mm

from engine.skat import table as skat_table
from engine.skat.games import BASE_VALUES
from engine.skat.line import Line
from engine.skat.standings import bonus_per_loss
from engine.skat.tally import Tally
from scoring.games.skat.state import SkatState
from scoring.wording.terms import FLAGS
from tournaments.printing.grid import ON_ONE_PAGE, Cells, GameColumns, ListLayout

_LEVELS = ("hand", "schneider", "schneider_announced", "schwarz", "schwarz_announced", "ouvert")


def columns(state: SkatState, deals: int) -> GameColumns:
    seats, foot = len(state.seats), _foot(state)
    facts = [
        *((_("Deal"), 6), (_("Base value"), 7), (_("with"), 4.5), (_("without"), 4.5)),
        *((str(FLAGS[level]), 4.2) for level in _LEVELS),
        *((_("Passed in"), 4.2), (_("Won"), 9), (_("Lost"), 9)),
    ]
    everyone = range(1, seats + 1)
    layout = ListLayout(
        facts=[(label, width * mm) for label, width in facts],
        of_a_seat=[(_("Points"), 0.56), ("+", 0.22), ("−", 0.22)],
        seats=seats,
        deals=deals,
        line=min(186 * mm / deals, 7 * mm) if deals <= ON_ONE_PAGE else 6 * mm,
        round=seats,
        foot=list(foot),
        resting=[sorted(set(everyone) - set(skat_table.playing(seats, number))) for number in everyone],
    )
    cells = [_cells(*tallies) for tallies in pairwise(state.tallies)]
    has_results = state.counted or state.sheet.totals
    return GameColumns(layout, cells, list(foot.values()) if has_results else [])


def _cells(before: Tally, after: Tally) -> list[object]:
    line, cells = after.line, []
    for seat, (was, now) in enumerate(zip(before.columns, after.columns, strict=True), 1):
        cells += [
            now.points if seat in after.changed else "",
            now.won if now.won > was.won else "",
            now.lost if now.lost > was.lost else "",
        ]
    passed = "×" if not (line.declarer or line.ramsch) else ""
    return [*_game_cells(line), passed, *_by_sign(line.score), *cells]


def _by_sign(figure: int) -> list[object]:
    """A positive figure stands in one column, and a negative one in the next."""
    return [max(figure, 0) or "", max(-figure, 0) or ""]


def _game_cells(line: Line) -> list[object]:
    if not (valuation := line.valuation):
        return ["R" if line.ramsch else "", *[""] * (2 + len(_LEVELS))]
    said, matadors = valuation.declaration, valuation.matadors or 0
    ticks = ["×" if level in valuation.levels or getattr(said, level, False) else "" for level in _LEVELS]
    base = BASE_VALUES[said.game] if matadors else valuation.value
    return [base, *_by_sign(matadors), *ticks]


def _foot(state: SkatState) -> dict[str, Cells]:
    rules, rows = state.tally.rules, state.standings
    foot: dict[str, Cells] = {
        _("Game points"): [row.points for row in rows],
        _("Won : lost"): [f"{row.won} : {row.lost}" for row in rows],
    }
    if rules.scoring == "seeger_fabian":
        others = _("Others' losses x %(bonus)s") % {"bonus": bonus_per_loss(rules, len(rows))}
        foot[_("(won − lost) x 50")] = [row.own_bonus for row in rows]
        foot[others] = [row.others_bonus for row in rows]
    return foot | {_("Total"): [row.total for row in rows]}
