"""A sheet of 31, arranged for its page."""

from typing import Any

from django.utils.translation import gettext, ngettext

from engine.thirty_one import rules as thirty_one
from engine.thirty_one.tally import POSITIONS as BUS
from scoring.games.thirty_one.state import ThirtyOneState
from scoring.wording.rules import PRESETS, figure, preset_name
from scoring.wording.terms import POSITIONS


def standings_context(state: ThirtyOneState) -> dict[str, Any]:
    players = [
        {"name": state.name(row.seat), "short": short, "row": row, "coins": range(row.pennies)}
        for short, row in zip(state.short_names, state.standings, strict=True)
    ]
    riders: dict[str, list[object]] = {place: [] for place in reversed(BUS)}
    for player, row in zip(players, state.standings, strict=True):
        riders[row.position].append(player)
    *bus, off = [(place, POSITIONS[place], some) for place, some in riders.items()]
    return {"players": players, "bus": bus, "off_the_bus": off[2]}


def sheet_context(state: ThirtyOneState) -> dict[str, Any]:
    lines = [
        {
            "number": deal.number,
            "text": state.as_it_stands(deal.number),
            "waiting": deal.number > state.counted,
            "out": _went_out(state, deal.number),
        }
        for deal in state.deals
    ]
    return {"lines": lines}


def _went_out(state: ThirtyOneState, number: int) -> list[str]:
    if number > state.counted:
        return []
    before, after = state.tallies[number - 1 : number + 1]
    return [state.name(seat) for seat in before.playing if seat not in after.playing]


def rule_phrases(rules: thirty_one.Rules) -> list[object]:
    three = gettext("three of a kind counts %(value)s") % {"value": figure(rules.three_of_a_kind or 0)}
    lives = _lives(rules.lives)
    if rules.variant == "schwimmen" and rules.lives >= thirty_one.Rules.lives:
        lives = gettext("%(count)s to lose, then swimming") % {"count": rules.lives - 1}
    return [
        PRESETS[preset_name(rules)],
        not rules.for_points and lives,
        rules.three_of_a_kind and three,
        rules.knock_minimum and gettext("knock from %(value)s") % {"value": rules.knock_minimum},
    ]


def result_figures(state: ThirtyOneState) -> list[str]:
    if state.tally.rules.for_points:
        return [str(row.points) for row in state.standings]
    return [_lives(row.lives) if row.lives else gettext("out") for row in state.standings]


def _lives(count: int) -> str:
    return ngettext("%(count)s life", "%(count)s lives", count) % {"count": count}
