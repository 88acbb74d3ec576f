"""Score lists, blank for the table or filled with what was entered."""

from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from reportlab.lib import colors
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Table

from engine.skat import table as skat_table
from engine.skat.games import BASE_VALUES
from engine.skat.line import Line
from engine.skat.standings import bonus_per_loss
from scoring.history import substitution
from scoring.state import SheetState, SkatState, ThirtyOneState
from scoring.wording.rules import describe
from scoring.wording.terms import FLAGS
from tournaments.printing.paper import BOLD, PLAIN, TINT, WIDTH, Heading, Note, clipped, write

_LEVELS = ("hand", "schneider", "schneider_announced", "schwarz", "schwarz_announced", "ouvert")
_FACT_WIDTHS = [6, 7, 4.5, 4.5, *[4.2] * len(_LEVELS), 4.2, 9, 9]  # in mm
_OPEN_ENDED = 40  # lines, where the game itself decides the length
_HEAD = 23 * mm


class _Upright(Flowable):
    """A narrow column's heading."""

    def __init__(self, text: object) -> None:
        super().__init__()
        self.text, self.width, self.height = text, 6, _HEAD - 4

    def draw(self) -> None:
        self.canv.rotate(90)
        write(self.canv, 0, -5, self.text, 6.5, self.height)


class _SeatHead(Flowable):
    def __init__(self, seat: int, name: str, number: int | None, width: float, height: float) -> None:
        super().__init__()
        self.seat, self.name, self.number, self.width, self.height = seat, name, number, width, height

    def draw(self) -> None:
        label = _("Seat %(number)s") % {"number": self.seat} + (
            f" · {_('No.')} {self.number}" if self.number else ""
        )
        write(self.canv, self.width / 2, self.height - 9, label, 6.5, self.width - 3, align="centre")
        words = self.name.split()
        half = (len(words) + 1) // 2
        for at, line in enumerate((words[:half], words[half:])):
            write(
                self.canv,
                self.width / 2,
                self.height - 22 - 11 * at,
                " ".join(line),
                9,
                self.width - 3,
                font=BOLD,
                align="centre",
            )


def score_list(
    state: SheetState, *, title: str, about: str, numbers: list[int | None], url: str, blank: bool
) -> list[Flowable]:
    """`numbers` are the seats' start numbers. `url` lets the table keep the list on a phone instead."""
    sheet = state.sheet
    lines = (f"{about} · {date_format(sheet.played_on)}", describe(state.tally.rules))
    heading = Heading(title, *lines, qr=url, caption=_("Or scan, and keep the list on a phone"), size=15)
    grid = (
        _skat(state, numbers, blank) if isinstance(state, SkatState) else _thirty_one(state, numbers, blank)
    )
    notes = [substitution(seat) for seat in state.seats if seat.substitute_id]
    if not blank and sheet.totals is not None:
        notes.append(_("This sheet counts by the totals of a paper list."))
    if not blank and sheet.pending:
        notes.append(_("Not confirmed yet."))
    return [heading, grid, *map(Note, notes)]


def _skat(state: SkatState, numbers: list[int | None], blank: bool) -> Table:
    seats, facts = len(state.seats), len(_FACT_WIDTHS)
    column = (WIDTH - sum(_FACT_WIDTHS) * mm) / seats
    rows = _skat_head(_seat_heads(state, numbers, column, _HEAD - 10))
    deals, shaded = state.sheet.length or max(state.counted, _OPEN_ENDED), []
    for number in range(1, deals + 1):
        entered = not blank and number <= state.counted
        rows.append([number, *(_skat_cells(state, number) if entered else [""] * (facts - 1 + 3 * seats))])
        resting = set(range(1, seats + 1)) - set(skat_table.playing(seats, number))
        shaded += [
            ("BACKGROUND", (facts + 3 * seat - 3, number + 1), (facts + 3 * seat - 1, number + 1), TINT)
            for seat in resting
        ]
    foot = _skat_foot(state, blank or not (state.counted or state.sheet.totals))
    rows += [
        [label, *[""] * (facts - 1), *(cell for value in values for cell in (value, "", ""))]
        for label, values in foot
    ]
    wide = [0, *range(deals + 2, len(rows))]
    style = [
        *shaded,
        *_frame(deals + 2, range(seats + 1, deals + 1, seats), range(facts, facts + 3 * seats, 3)),
        *(("SPAN", (at, 0), (at, 1)) for at in range(facts)),
        *(("SPAN", (at, row), (at + 2, row)) for at in range(facts, facts + 3 * seats, 3) for row in wide),
        *(("SPAN", (0, row), (facts - 1, row)) for row in wide[1:]),
        ("FONT", (facts, 1), (-1, 1), PLAIN, 6),
    ]
    widths = [each * mm for each in _FACT_WIDTHS] + [0.56 * column, 0.22 * column, 0.22 * column] * seats
    line = min(186 * mm / deals, 7 * mm) if deals <= 48 else 6 * mm
    return Table(
        rows,
        widths,
        [_HEAD - 10, 10, *[line] * deals, *[5.2 * mm] * (len(foot) - 1), 8 * mm],
        style=style,
        repeatRows=2,
    )


def _skat_head(seats: list[_SeatHead]) -> list[list[Any]]:
    levels = [FLAGS[level] for level in _LEVELS]
    labels = [
        _("Deal"),
        _("Base value"),
        _("with"),
        _("without"),
        *levels,
        _("Passed in"),
        _("Won"),
        _("Lost"),
    ]
    return [
        [*map(_Upright, labels), *(cell for head in seats for cell in (head, "", ""))],
        [""] * len(labels) + [_("Points"), "+", "−"] * len(seats),
    ]


def _skat_cells(state: SkatState, number: int) -> list[object]:
    before, after = state.tallies[number - 1 : number + 1]
    line, cells = after.line, []
    for seat, (was, now) in enumerate(zip(before.columns, after.columns, strict=True), 1):
        cells += [
            now.points if seat in after.changed else "",
            now.won if now.won > was.won else "",
            now.lost if now.lost > was.lost else "",
        ]
    passed = "×" if not (line.valuation or line.ramsch) else ""
    return [
        *_game_cells(line),
        passed,
        line.score if line.score > 0 else "",
        -line.score if line.score < 0 else "",
        *cells,
    ]


def _game_cells(line: Line) -> list[object]:
    if not (valuation := line.valuation):
        return ["R" if line.ramsch else "", *[""] * (2 + len(_LEVELS))]
    said, matadors = valuation.declaration, valuation.matadors or 0
    ticks = ["×" if level in valuation.levels or getattr(said, level, False) else "" for level in _LEVELS]
    base = BASE_VALUES[said.game] if matadors else valuation.value
    return [base, matadors if matadors > 0 else "", -matadors if matadors < 0 else "", *ticks]


def _skat_foot(state: SkatState, blank: bool) -> list[tuple[str, list[object]]]:
    rules, rows = state.tally.rules, state.standings
    foot: list[tuple[str, list[object]]] = [
        (_("Game points"), [row.points for row in rows]),
        (_("Won : lost"), [f"{row.won} : {row.lost}" for row in rows]),
    ]
    if rules.scoring == "seeger_fabian":
        others = _("Others' losses x %(bonus)s") % {"bonus": bonus_per_loss(rules, len(rows))}
        foot += [
            (_("(won − lost) x 50"), [row.own_bonus for row in rows]),
            (others, [row.others_bonus for row in rows]),
        ]
    foot.append((_("Total"), [row.total for row in rows]))
    empty: list[object] = [""] * len(rows)
    return [*((label, empty if blank else values) for label, values in foot), (_("Signatures"), empty)]


def _thirty_one(state: ThirtyOneState, numbers: list[int | None], blank: bool) -> Table:
    for_points, seats = state.tally.rules.for_points, len(state.seats)
    column = (WIDTH - 26 * mm) / seats
    rows: list[list[Any]] = [[_("Deal"), *_seat_heads(state, numbers, column, _HEAD - 16)]]
    rows.append(["", *[_("Points") if for_points else _("Lives left")] * seats])
    deals = state.sheet.length or max(state.counted, _OPEN_ENDED)
    for number in range(1, deals + 1):
        cells: list[object] = [""] * seats
        if not blank and number <= state.counted:
            before, after = state.tallies[number - 1 : number + 1]
            lives: list[object] = [
                now if now != was else "" for was, now in zip(before.lives, after.lives, strict=True)
            ]
            earned: list[object] = [after.showdown.points.get(seat, "") for seat in range(1, seats + 1)]
            cells = earned if for_points else lives
        rows.append([number, *cells])
    shown = not blank and (state.finished or (for_points and state.counted))
    rows.append(
        [
            _("Total") if for_points else _("Place"),
            *(next(iter(each.values())) if shown else "" for each in state.totals),
        ]
    )
    rows.append([clipped(_("Signatures"), 26 * mm, 8), *[""] * seats])
    style = [*_frame(deals + 2, range(6, deals + 1, 5), range(1, seats + 1)), ("SPAN", (0, 0), (0, 1))]
    line = min(200 * mm / deals, 9 * mm) if deals <= 48 else 6 * mm
    return Table(
        rows,
        [26 * mm, *[column] * seats],
        [_HEAD - 16, 12, *[line] * deals, 8 * mm, 10 * mm],
        style=style,
        repeatRows=2,
    )


def _seat_heads(state: SheetState, numbers: list[int | None], width: float, height: float) -> list[_SeatHead]:
    return [
        _SeatHead(seat.number, str(seat), number, width, height)
        for seat, number in zip(state.seats, numbers, strict=True)
    ]


def _frame(foot: int, round_ends: range, seat_starts: range) -> list[Any]:
    """`foot` is the first row after the deals."""
    return [
        ("FONT", (0, 0), (-1, -1), PLAIN, 7.5, 9),
        ("FONT", (0, foot), (-1, -1), PLAIN, 8, 9),
        ("FONT", (0, -2), (-1, -2), BOLD, 9, 10),
        ("ALIGN", (0, 0), (-1, -1), "CENTER"),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        *(
            (side, (0, 0), (-1, -1), 0)
            for side in ("LEFTPADDING", "RIGHTPADDING", "TOPPADDING", "BOTTOMPADDING")
        ),
        ("GRID", (0, 0), (-1, -1), 0.25, colors.grey),
        ("BOX", (0, 0), (-1, -1), 1, colors.black),
        *(("LINEBELOW", (0, row), (-1, row), 0.9, colors.black) for row in (1, *round_ends, foot - 1)),
        *(("LINEBEFORE", (at, 0), (at, -1), 0.9, colors.black) for at in seat_starts),
    ]
