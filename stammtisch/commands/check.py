import json as json_format
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any, get_args

import django
from django.conf import settings

from clubs.errors import Refused
from engine.skat import rules as skat
from engine.thirty_one import rules as thirty_one
from imports.answers import checked, left_out
from imports.reading.audit import audit
from imports.reading.files import open_file
from imports.reading.limits import MOST_BYTES
from imports.reading.meanings import MEANINGS
from imports.reading.report import Choices, Report, are_of_31, spelt_out
from scoring.wording.rules import describe
from stammtisch.commands.console import LANGUAGE, LOCALES
from stammtisch.commands.console import gettext as _

_WORDS = {
    "scoring": get_args(skat.Scoring),
    "ramsch": get_args(skat.RamschRule),
    "preset": tuple(skat.PRESETS),
}
_OF_31: dict[str, Any] = {
    "preset": tuple(thirty_one.PRESETS),
    "variant": get_args(thirty_one.Variant),
    "counters": get_args(thirty_one.Counters),
    "three_of_a_kind": (None, *thirty_one.THREE_OF_A_KIND_VALUES),
    "knock_minimum": (None, *range(31)),
    "lives": range(1, 10),
}


def run(file: Path, json: bool, rules: str | None, columns: str | None = None, worksheet: str = "") -> None:
    # Only the translations: a check touches neither the data folder nor the database.
    settings.configure(LOCALE_PATHS=[LOCALES], LANGUAGE_CODE=LANGUAGE)
    django.setup()
    try:
        choices = Choices(_rules(rules), _columns(columns), worksheet)
        with file.open("rb") as opened:
            report = audit(open_file(opened.read(MOST_BYTES + 1)), choices)
        answer = checked(report, most=None)
    except (OSError, Refused) as error:
        cause = error.message if isinstance(error, Refused) else error.strerror
        print(_("%(file)s cannot be read: %(cause)s") % {"file": file, "cause": cause}, file=sys.stderr)
        sys.exit(2)
    if json:
        print(
            json_format.dumps(
                {name: answer[name] for name in ("totals", "findings", "kind", "rules", "notes")}
            )
        )
    else:
        _print(report, left_out(answer["columns"]))


def _print(report: Report, unread: str) -> None:
    members = _("A member list. Names: %(count)s.") % {"count": len(report.members)}
    about = (members if report.members else describe(report.rules), *report.notes, unread)
    print(*filter(None, about), "", sep="\n")
    totals = report.totals
    width = max(map(len, totals), default=0)
    for name, total in totals.items():
        print(f"{name:<{width}} {total:>7}")
    if totals:
        print()
    for finding in report.findings:
        print(_("Row %(row)s") % {"row": finding.row} + f": {finding.message}")
    if not report.findings:
        print(_("No mistakes found."))


def _object(option: str, text: str | None) -> dict[str, Any]:
    try:
        found = json_format.loads(text or "{}")
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise Refused("invalid", option, _("--%(option)s takes one JSON object.") % {"option": option})
    return found


def _unknown(option: str, name: str, value: object) -> Refused:
    values = {"option": option, "part": json_format.dumps({name: value}, ensure_ascii=False)}
    return Refused("invalid", option, _("--%(option)s does not know %(part)s.") % values)


def _rules(text: str | None) -> dict[str, Any]:
    said = _object("rules", text)
    for name, value in said.items():
        if not (value in _OF_31.get(name, ()) if are_of_31(said) else _is_rule(name, value)):
            raise _unknown("rules", name, value)
    return spelt_out(said)


def _is_rule(name: str, value: object) -> bool:
    if name in _WORDS:
        return value in _WORDS[name]
    if name == "bock_triggers":
        return isinstance(value, list) and all(each in get_args(skat.BockTrigger) for each in value)
    kinds = (int, float) if name == "stake" else (type(asdict(skat.Rules()).get(name, ...)),)
    return type(value) in kinds


def _columns(text: str | None) -> dict[str, str]:
    said = _object("columns", text)
    for label, meaning in said.items():
        if meaning not in tuple(MEANINGS):
            raise _unknown("columns", label, meaning)
    return said
