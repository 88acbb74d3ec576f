"""A report as the command, the API and the pages show it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from core.errors import Refused
from imports.reading.audit import not_understood
from imports.reading.grid import Grid, Row
from imports.reading.report import Finding, Report

MOST_FINDINGS = 1000
_MOST_ASSUMED = 50
_MOST_ROWS = 150  # of all worksheets together
_GRIDS_SHOWN = 12


def report_json(
    report: Report, findings: Sequence[Finding], most: int | None = MOST_FINDINGS
) -> dict[str, Any]:
    """Of too many `findings`, the question and those that block an import are kept."""
    shown = sorted(findings, key=lambda each: (not each.question, not each.blocks))[:most]
    shown.sort(key=lambda each: (not each.question, each.worksheet, each.row))
    grids = report.grids[:_GRIDS_SHOWN]
    return {
        "kind": report.grid.kind,
        "totals": report.totals,
        "findings": [each._asdict() for each in shown],
        "finding_count": len(findings),
        "assumed": [each._asdict() for each in report.assumed[:_MOST_ASSUMED]],
        "answered": [each._asdict() for each in report.answered[:_MOST_ASSUMED]],
        "notes": report.notes,
        "rules": asdict(report.rules),
        "columns": _columns(report.grid),
        "grids": [_grid(each, _MOST_ROWS // len(grids), {found.row for found in shown}) for each in grids],
        "worksheet": report.grid.name,
        "worksheets": report.worksheets,
    }


def _columns(grid: Grid) -> list[dict[str, str]]:
    examples = {each: ", ".join(list(dict.fromkeys(each.cells))[:3])[:60] for each in grid.columns}
    return [{"label": it.label, "meaning": it.meaning, "example": text} for it, text in examples.items()]


def _grid(grid: Grid, most: int, faulty: set[int]) -> dict[str, Any]:
    """Of a long grid, only its ends are shown, and the rows that do not simply count."""
    rows = [*grid.above, *grid.rows]
    ends = {row.number for row in (*rows[: most // 5], *rows[-3:])}
    marked = ends | grid.roles.keys() | faulty
    telling = [row for row in rows if len(rows) <= most or row.number in marked]
    telling.sort(key=lambda row: (row.number not in ends, grid.role(row) != "ignore"))
    shown = sorted(telling[:most])
    return {
        "name": grid.name,
        "kind": grid.kind,
        "columns": _columns(grid),
        "rows": [_row(grid, row) for row in shown],
        "more_rows": len(rows) - len(shown),
    }


def _row(grid: Grid, row: Row) -> dict[str, Any]:
    role, cells = grid.role(row), [cell[:60] for cell in row.cells]
    return {"number": row.number, "role": role, "question": grid.row_question(row), "cells": cells}


def checked(report: Report, most: int | None = MOST_FINDINGS) -> dict[str, Any]:
    if report.grid.kind is None and not any(each.question for each in report.findings):
        raise Refused("unknown_columns", "columns", not_understood(report.grid).message)
    # What only an import must know changes no total, so a check goes on with an assumption.
    report.assumed += [each._replace(blocks=False) for each in report.obstacles if each.question]
    return report_json(report, report.findings, most)
