"""A report as the command, the API and the pages show it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from clubs.errors import Refused
from imports.reading.audit import not_understood
from imports.reading.report import Finding, Report

MOST_FINDINGS = 1000


def as_read(report: Report, findings: Sequence[Finding], most: int | None = MOST_FINDINGS) -> dict[str, Any]:
    """Of too many `findings`, those that block an import are kept."""
    shown = sorted(sorted(findings, key=lambda each: not each.blocks)[:most], key=lambda each: each.row)
    return {
        "kind": report.grid.kind,
        "totals": report.totals,
        "findings": [each._asdict() for each in shown],
        "finding_count": len(findings),
        "notes": report.notes,
        "rules": asdict(report.rules),
        "columns": [each._asdict() for each in report.grid.headings],
        "worksheet": report.worksheet,
        "worksheets": report.worksheets,
    }


def left_out(columns: Sequence[dict[str, str]]) -> str:
    """So that nobody takes a column for checked that was not understood."""
    labels = [each["label"] for each in columns if each["meaning"] == "ignore" and each["example"]]
    return _("Columns that are not read: %(columns)s.") % {"columns": ", ".join(labels)} if labels else ""


def checked(report: Report, most: int | None = MOST_FINDINGS) -> dict[str, Any]:
    if report.grid.kind is None:
        raise Refused("unknown_columns", "columns", not_understood(report.grid))
    return as_read(report, report.findings, most)
