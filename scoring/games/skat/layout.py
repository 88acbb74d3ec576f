"""A Skat sheet, arranged for its page."""

from decimal import Decimal
from math import ceil
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from core.names import one_full_stop
from engine.skat import rules as skat
from engine.skat.games import ANNOUNCEMENTS, Game
from engine.skat.line import PASSED, RAMSCH, Line
from engine.skat.needs import needs
from engine.skat.standings import bonus_per_loss
from engine.skat.tally import Tally
from scoring.axis import axis
from scoring.games.skat.state import SkatState
from scoring.wording.deals import explain_need, matadors_text, overbid_text, signed
from scoring.wording.rules import BOCK_TRIGGERS, PRESETS, RAMSCH_RULES, SCORINGS, figure
from scoring.wording.terms import FLAGS, GAME_SIGNS, GAMES

_LETTERS_A_COLUMN = {1: 16, 3: 6, 4: 5}  # by seats, on a narrow phone
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 346, 10, 176  # of the chart
_MOST_SINGLE_DEALS, _MOST_ROUNDS = 12, 6  # that are numbered along the foot


def standings_context(state: SkatState) -> dict[str, Any]:
    tally, cents, standings = state.tally, state.cents, state.standings
    players = [
        {
            "short": short,
            "row": row,
            "leads": row.rank == 1 and any(each.rank > 1 for each in standings),
            "sits_out": state.next_number and row.seat not in tally.playing,
            "money": cents and _amount(cents[row.seat - 1]),
        }
        for short, row in zip(state.short_names, standings, strict=True)
    ]
    return {"players": players}


def _amount(cents: int, sign: str = "+") -> str:
    return number_format(format(Decimal(cents) / 100, f"{sign if cents else ''}.2f"))


def result_figures(state: SkatState) -> list[str]:
    cents, sign = state.cents, state.sheet.currency_sign
    return [
        f"{row.total} ({_amount(cents[row.seat - 1])} {sign})" if cents else str(row.total)
        for row in state.standings
    ]


def sheet_context(state: SkatState) -> dict[str, Any]:
    tally, worst = state.tally, max(row.rank for row in state.standings)
    buyers = ", ".join(state.name(row.seat) for row in state.standings if row.rank == worst)
    is_last = state.counted > 0 and state.next_number == state.length
    return {
        "lines": [_line(state, number) for number in range(1, state.counted + 1)],
        "upright_names": max(map(len, state.short_names)) > _LETTERS_A_COLUMN.get(tally.seats, 0),
        "bonus": tally.rules.scoring == "seeger_fabian" and bonus_per_loss(tally.rules, tally.seats),
        "needs": [(state.name(need.seat), explain_need(need)) for need in needs(tally)] if is_last else [],
        "buyers": tally.decided and one_full_stop(_("The next round is on %(names)s.") % {"names": buyers}),
        "kitty": state.sheet.kitty and _amount(-sum(state.cents or ()), sign=""),
        "chart": state.sheet.totals is None and _chart(state.tallies, state.names),
    }


def _line(state: SkatState, number: int) -> dict[str, Any]:
    before, after = state.tallies[number - 1 : number + 1]
    line, playing = after.line, before.playing
    matadors = line.valuation and line.valuation.matadors
    game = line.facts.game.value if line.facts else RAMSCH if line.ramsch else PASSED
    return {
        "number": number,
        "game": game,
        "sign": GAME_SIGNS.get(game, ""),
        "name": _("as written") if line.figure else GAMES[game],
        "matadors": matadors_text(matadors) if matadors else "",
        "marks": marks(line),
        "score": signed(line.score) if line.score else "",
        "won": line.won,
        "cells": [
            (column.points if seat in after.changed else "", seat not in playing)
            for seat, column in enumerate(after.columns, 1)
        ],
        "ends_round": number % after.seats == 0,
        "doubted": bool(state.warnings(number)),
    }


def marks(line: Line) -> str:
    """Returns what a list notes beside the game, such as "Hand, Schneider, Kontra"."""
    words: list[object] = []
    if valuation := line.valuation:
        said = valuation.declaration
        levels = [flag for flag in ANNOUNCEMENTS if getattr(said, flag)]
        if said.game is not Game.NULL:
            # The highest announcement says all the ones below it.
            reached = [level for level in ("schneider", "schwarz") if level in valuation.levels]
            levels = levels[-1:] + [level for level in reached[-1:] if f"{level}_announced" not in levels]
        words += [FLAGS[level] for level in levels]
        if valuation.overbid:
            words.append(overbid_text(valuation))
    return ", ".join(map(str, [*words, *(FLAGS[flag] for flag in line.doublings)]))


def rule_phrases(rules: skat.Rules) -> list[object]:
    """Returns the parts of the line that describes a sheet's rules. Those that are false are left out."""
    triggers = ", ".join(str(BOCK_TRIGGERS[trigger]) for trigger in rules.bock_triggers)
    return [
        SCORINGS[rules.scoring],
        rules.scoring == "bierlachs" and _("to %(limit)s") % {"limit": rules.bierlachs_limit},
        rules.kontra and PRESETS["kontra"],
        rules.bock
        and (_("Bock after: %(triggers)s") % {"triggers": triggers} if triggers else FLAGS["bock"]),
        rules.ramsch != "off" and RAMSCH_RULES[rules.ramsch],
        rules.ramsch != "off" and rules.schieberamsch and FLAGS["schieberamsch"],
        rules.stake and _("%(stake)s ct a point") % {"stake": figure(rules.stake)},
    ]


def _chart(tallies: list[Tally], names: list[str]) -> dict[str, Any] | None:
    """Lays out the running totals for an SVG."""
    if len(tallies) < 3:
        return None
    totals = [[row.total for row in tally.standings] for tally in tallies]
    deals, seats = len(totals) - 1, len(names)
    scale = axis([total for row in totals for total in row])

    def x(deal: int) -> int:
        return _LEFT + (_RIGHT - _LEFT) * deal // deals

    def y(total: int) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * scale.share(total))

    every = 1 if deals <= _MOST_SINGLE_DEALS else seats * ceil(deals / seats / _MOST_ROUNDS)
    return {
        "lines": [
            (name, " ".join(f"{x(deal)},{y(row[at])}" for deal, row in enumerate(totals)))
            for at, name in enumerate(names)
        ],
        "levels": [(total, y(total)) for total in scale.levels],
        "deals": [(deal, x(deal)) for deal in range(every, deals + 1, every)],
        "left": _LEFT,
        "right": _RIGHT,
    }
