"""Audits a score list in a spreadsheet or on a photo, and stores nothing."""

import json as json_format
import sys
from contextlib import suppress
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
from photos import limits, process
from photos.games import GAME, PRINTED_RULES
from photos.review import Review
from photos.wording import why_unreadable
from scoring.games import CARD_GAMES, describe_rules
from stammtisch.commands.console import gettext as _
from stammtisch.commands.files import cannot_read, json_object

_PICTURES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".pdf", ".gif", ".bmp", ".tif", ".tiff", ".webp")
_SHOWN = ("totals", "findings", "kind", "rules", "notes", "assumed", "columns")


def check(file: Path, json: bool, rules: str | None, page: int = 1, **for_a_table: Any) -> None:
    if _is_a_picture(file):
        _check_photo(file, json, rules, page)
    else:
        _check_table(file, json, rules, **for_a_table)


def _is_a_picture(file: Path) -> bool:
    """A pipe can be read only once, so it goes by its name alone."""
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as opened:
                if process.format_of(opened.read(12)):
                    return True
    return file.suffix.lower() in _PICTURES


def _check_table(
    file: Path, json: bool, rules: str | None, columns: str | None, worksheet: str, answers: str | None = None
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
        _print_report(report)


def _print_report(report: Report) -> None:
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


def _check_photo(file: Path, json: bool, rules: str | None, page: int) -> None:
    try:
        counted_by = _photo_rules(rules)
        with file.open("rb") as opened:
            read = process.read(opened.read(limits.MOST_MEGABYTES * limits.MEGABYTE + 1), page=page)
    except OSError as error:
        cannot_read(file, error.strerror)
    except Refused as error:
        cannot_read(file, error.message)
    except process.Unreadable as error:
        cannot_read(file, why_unreadable(error.code))
    review = Review(read.reading, rules=counted_by)
    if read.pages > 1:
        message = _("This is page %(page)s of %(pages)s. Choose another with --page.")
        print(message % {"page": page, "pages": read.pages}, file=sys.stderr)
    if json:
        print(json_format.dumps(_review_as_json(review) | {"pages": read.pages}))
    else:
        _print_review(review)


def _photo_rules(text: str | None) -> Any:
    try:
        return CARD_GAMES[GAME].read_rules(json_format.loads(text or "{}"), vars(PRINTED_RULES[GAME]))
    except (ValueError, RecursionError, ValidationError):
        raise Refused("invalid", "rules", _("--rules takes the rules of Skat as one JSON object.")) from None


def _review_as_json(review: Review) -> dict[str, Any]:
    deals = [
        {
            "number": line.number,
            "declarer": line.declarer,
            "score": line.score,
            "doubtful": line.needs_a_look,
            "facts": line.facts,
        }
        for line in review.lines
    ]
    return {"totals": review.totals, "deals": deals, "findings": [each._asdict() for each in review.findings]}


def _print_review(review: Review) -> None:
    for line in review.lines:
        print(f"{line.number:>3}{' ?' if line.needs_a_look else '  '} {line.text} {line.problem}".rstrip())
    print()
    for name, total in zip(review.state.names, review.totals.values(), strict=True):
        print(f"{name} {total:>7}")
    print()
    for finding in review.findings:
        where = _("Deal %(number)s") % {"number": finding.deal} if finding.deal else _("Foot of the list")
        print(f"{where}: {finding.message}")
    if review.to_look_at:
        print(_("Compare the deals that are marked ? with the paper."))
    elif not review.findings:
        print(_("No mistakes found."))
