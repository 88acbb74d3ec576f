"""Reads a file and audits it. `stammtisch check`, the check page and every import start here."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from clubs.errors import Refused
from engine.skat.line import RAMSCH
from engine.skat.rules import Rules
from engine.thirty_one.rules import SEATS as SEATS_31
from imports.reading.cells import Cells
from imports.reading.columns import lay_out
from imports.reading.deal_rows import Table, read_tables
from imports.reading.deals import audit_deals
from imports.reading.meanings import PLAYERS
from imports.reading.members import read_members
from imports.reading.paper import Habit
from imports.reading.report import Choices, Grid, Report, Worksheet
from imports.reading.results import audit_results, read_results
from imports.reading.thirty_one import deals as deals_31
from imports.reading.thirty_one import results as results_31
from imports.reading.thirty_one.columns import as_thirty_one

_TRIED = 12  # lists, on which two ways of reading a file are compared
_MOST_WORKSHEETS = 100
_OF_31 = {"deals_31": deals_31.audit_deals, "results_31": results_31.audit_results}


def audit(sheets: Sequence[Worksheet], choices: Choices) -> Report:
    """If the columns are not understood, the report's grid has no kind, and the report nothing else."""
    report = _choose_worksheet(sheets[:_MOST_WORKSHEETS], choices)
    _check_game(report.grid, choices)
    return audit_grid(report, choices)


def _check_game(grid: Grid, choices: Choices) -> None:
    if "evening" in grid.at and (choices.is_thirty_one or choices.season_of_31):
        message = _(
            "A season table cannot be read for 31, because it does not say who played whom. "
            "Give each game's players a row with “Date”, “Table”, “Name” and “Place”."
        )
        raise Refused("other_game", "file", message)
    if (
        choices.rules
        and grid.kind not in (None, "members")
        and choices.is_thirty_one != (grid.kind in _OF_31)
    ):
        raise Refused("other_game", "rules", _("These rules are for another game than the list."))


def audit_grid(report: Report, choices: Choices) -> Report:
    """Fills in a report that has only its grid."""
    if report.grid.kind is None:
        return report
    cells = Cells(report, choices)
    {"members": read_members, "results": _results, "deals": _deals, **_OF_31}[report.grid.kind](cells)
    if not (report.lists or report.members or report.findings or report.obstacles):
        raise Refused("empty", "file", _("The file has a header, but no rows below it that can be read."))
    report.findings.sort(key=lambda finding: finding.row)
    return report


def not_understood(grid: Grid) -> str:
    message = _(
        "The columns are not recognised: %(columns)s. A list needs a column of names and, for scores, "
        "one of games, values or totals. Say what the columns hold, or rename them."
    )
    return message % {"columns": ", ".join(each.label[:30] for each in grid.headings[:15])}


def _choose_worksheet(sheets: Sequence[Worksheet], choices: Choices) -> Report:
    names = [sheet.name for sheet in sheets if sheet.name]
    if choices.worksheet and choices.worksheet not in names:
        message = _("The file has no worksheet “%(name)s”.") % {"name": choices.worksheet}
        raise Refused("no_such_worksheet", "worksheet", message)
    grids = {sheet.name: as_thirty_one(lay_out(sheet, choices.columns), choices) for sheet in sheets}
    ranks = {None: 0, "members": 1, "results": 2, "results_31": 2, "deals": 3, "deals_31": 3}
    name = choices.worksheet or max(
        grids, key=lambda each: ranks[grids[each].kind] * (len(grids[each].headings) > 1)
    )
    report = Report(grids[name], Rules(), name, names)
    if others := [
        each for each, grid in grids.items() if each != name and grid.kind and len(grid.headings) > 1
    ]:
        message = _("Only the worksheet “%(name)s” is read. There are lists in these too: %(others)s.")
        report.note(message % {"name": name, "others": ", ".join(others)})
    return report


def _findings(cells: Cells, run: Callable[[Cells], None]) -> int:
    """How many a trial gives, which leaves no trace."""
    trial = Report(replace(cells.grid, rows=[]), Rules())
    run(Cells(trial, replace(cells.choices, progress=Choices().progress)))
    return len(trial.findings) + len(trial.obstacles)


def _skat_rules(cells: Cells, **suggested: Any) -> Rules:
    triggered = {"bock": True} if cells.choices.rules.get("bock_triggers") else {}
    return cells.rules(Rules, **suggested | triggered)


def _results(cells: Cells) -> None:
    groups = read_results(cells)
    has_totals = any(
        "total" in each.figures and "games_won" in each.figures for _place, group in groups for each in group
    )
    options = [
        _skat_rules(cells, scoring=each)
        for each in (("seeger_fabian", "plain") if has_totals else ("plain",))
    ]
    rules = min(
        options, key=lambda each: _findings(cells, lambda trial: audit_results(trial, groups[:_TRIED], each))
    )
    cells.report.rules = rules
    audit_results(cells, groups, rules)
    totals = [row.total for each in cells.report.lists for row in each.standings]
    if not cells.choices.rules and any(totals) and all(0 <= each <= SEATS_31[-1] for each in totals):
        message = _("These figures are read as Skat's. If they are places or lives in 31, choose its rules.")
        cells.find(cells.grid.header.number, "other_game", message)


def _deals(cells: Cells) -> None:
    """Of the ways in which a list with players' columns may be kept, that with the fewest findings counts."""
    tables, has = read_tables(cells), cells.grid.at.keys()
    scorings = ("plain", "seeger_fabian") if has & {"running", *PLAYERS} else ("plain",)
    house = _house_rules(tables)
    running = [True] if "player_total" in has else [False, True] if "player" in has else [False]
    options = [
        (rules, Habit(is_running, bonuses))
        for bonuses in (False, True)
        for rules in dict.fromkeys(_skat_rules(cells, scoring=each, **house) for each in scorings)
        for is_running in running
        if not bonuses or (len(scorings) > 1 and rules.scoring == "seeger_fabian")
    ]

    def findings(option: tuple[Rules, Habit]) -> int:
        return _findings(cells, lambda trial: audit_deals(trial, tables[:_TRIED], *option))

    rules, habit = min(options, key=findings) if len(options) > 1 else options[0]
    cells.report.rules = rules
    if len(running) > 1 and habit.running:
        cells.report.note(_("The players' columns are read as running totals."))
    elif len(running) > 1:
        cells.report.note(_("The players' columns are read as each deal's score."))
    audit_deals(cells, tables, rules, habit)


def _house_rules(tables: Sequence[Table]) -> dict[str, Any]:
    """What the list was evidently played with."""
    facts = [said.facts for table in tables for said in table.rows]
    has_ramsch = any(each.get("game") == RAMSCH for each in facts)
    return {
        "kontra": any("kontra" in each or "re" in each for each in facts),
        "bock": any("bock" in each for each in facts),
        "ramsch": "no_bonus" if has_ramsch else "off",
        "schieberamsch": not has_ramsch or any("pushes" in each for each in facts),
    }
