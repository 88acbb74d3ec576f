import json as json_format
from pathlib import Path
from typing import Any

from rest_framework.exceptions import ValidationError

from core.errors import Refused
from imports.games import without_preset
from imports.reading.audit import audit
from imports.reading.limits import MOST_BYTES
from imports.reading.meanings import MEANINGS
from imports.reading.report import Choices, Report
from imports.reading.rules import validated
from imports.report_json import checked
from scoring.games import describe_rules
from stammtisch.commands.console import gettext as _
from stammtisch.commands.files import cannot_read, json_object

_SHOWN = ("totals", "findings", "kind", "rules", "notes", "assumed", "columns")


def check_list(
    file: Path,
    json: bool,
    rules: str | None,
    columns: str | None = None,
    worksheet: str = "",
    answers: str | None = None,
) -> None:
    try:
        choices = Choices(_rules(rules), _columns(columns), worksheet, answers=_answers(answers))
        with file.open("rb") as opened:
            report = audit(opened.read(MOST_BYTES + 1), choices)
        answer = checked(report, most=None)
    except (OSError, Refused) as error:
        cannot_read(file, error.message if isinstance(error, Refused) else error.strerror)
    if json:
        print(json_format.dumps({name: answer[name] for name in _SHOWN}))
    else:
        _print(report)


def _print(report: Report) -> None:
    unread = [each.label for grid in report.grids for each in grid.all_of("ignore") if each.cells]
    left_out = _("Columns that are not read: %(columns)s.") % {"columns": ", ".join(unread)} if unread else ""
    members = _("A member list. Names: %(count)s.") % {"count": len(report.members)}
    about = (
        members if report.members else "",
        describe_rules(report.rules) if report.totals else "",
        *report.notes,
        left_out,
    )
    print(*filter(None, about), "", sep="\n")
    totals = report.totals
    width = max(map(len, totals), default=0)
    for name, total in totals.items():
        print(f"{name:<{width}} {total:>7}")
    if totals:
        print()
    for finding in (*report.findings, *report.assumed):
        where = _("Row %(row)s") % {"row": finding.row} if finding in report.findings else _("Assumed")
        print(f"{finding.worksheet}, " * (len(report.grids) > 1) + f"{where}: {finding.message}")
        for choice in finding.choices if finding.blocks else finding.choices[:1]:
            answer = json_format.dumps({finding.question: choice["value"]}, ensure_ascii=False)
            sums = ", ".join(f"{name} {total}" for name, total in list(choice.get("totals", {}).items())[:5])
            print(
                f"  {choice['label']}  --answers '{answer}'" + f"\n    {sums}" * bool(sums and finding.blocks)
            )
    if not (report.findings or report.assumed):
        print(_("No mistakes found."))


def _object(option: str, text: str | None) -> dict[str, Any]:
    if (found := json_object(text or "{}")) is None:
        raise Refused("invalid", option, _("--%(option)s takes one JSON object.") % {"option": option})
    return found


def _unknown(option: str, name: str, value: object) -> Refused:
    values = {"option": option, "part": json_format.dumps({name: value}, ensure_ascii=False)}
    return Refused("invalid", option, _("--%(option)s does not know %(part)s.") % values)


def _rules(text: str | None) -> dict[str, Any]:
    said = _object("rules", text)
    try:
        return without_preset(validated(said))
    except ValidationError as error:
        name = str(next(iter(error.detail)))
        raise _unknown("rules", name, said.get(name)) from None


def _answers(text: str | None) -> dict[str, str]:
    return {question: str(value) for question, value in _object("answers", text).items()}


def _columns(text: str | None) -> dict[str, str]:
    said = _object("columns", text)
    for label, meaning in said.items():
        if meaning not in tuple(MEANINGS):
            raise _unknown("columns", label, meaning)
    return said
