"""The commands with which anybody checks a record: of games of Skat, or of a draw."""

import json as json_format
import sys
from pathlib import Path
from typing import Any

import django
from django.conf import settings

from engine.reasons import RuleError
from engine.skat import record
from engine.skat.line import Line
from scoring.wording.deals import explain_line
from scoring.wording.reasons import word
from stammtisch.commands.console import LANGUAGE, LOCALES
from stammtisch.commands.console import gettext as _
from stammtisch.commands.files import give_up, numbered_lines
from tournaments.calculations.draw import Draw
from tournaments.calculations.seating import FORMATS, seat

_UNREADABLE = (OSError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError)


def replay(file: Path, json: bool) -> None:
    # Only the translations: a replay touches neither the data folder nor the database.
    settings.configure(LOCALE_PATHS=[LOCALES], LANGUAGE_CODE=LANGUAGE)
    django.setup()
    broken = False
    for number, line in numbered_lines(file):
        answer, text = _score(line)
        label = answer["id"] or _("line %(number)s") % {"number": number}
        print(json_format.dumps(answer) if json else f"{label}: {text}")
        broken |= "error" in answer
    sys.exit(int(broken))


def _score(text: str) -> tuple[dict[str, Any], str]:
    """For programs, and for people."""
    answer: dict[str, Any] = {"id": record.tag(text, "ID")}
    try:
        game = record.replay(text)
    except RuleError as error:
        return answer | {"error": word(error.reason)}, word(error.reason)
    answer["result"] = game.result
    if game.result == "passed":
        return answer, _("Passed in")
    if not (game.facts and game.valuation):
        return answer, _("A player left before a game was declared")
    counts = {"points": game.facts.points, "tricks": game.facts.tricks}
    answer |= {"score": game.valuation.score, "matadors": game.valuation.matadors, **counts}
    explanation = explain_line(Line(facts=game.facts, valuation=game.valuation))
    counted = _("card points: %(points)s, tricks: %(tricks)s") % counts
    return answer, f"{explanation} ({counted})"


def draw(file: Path, json: bool) -> None:
    """Exit status 1 if the tables differ from those in the file, and 2 if it is no draw."""
    try:
        said = json_format.loads(file.read_bytes())
        if said["format"] not in FORMATS:
            raise ValueError(said["format"])
        draw, recorded = Draw(**said["draw"]), said["tables"]
        tables = seat(draw)
    except _UNREADABLE as error:
        give_up(_("%(file)s is not the file of a draw: %(cause)s") % {"file": file, "cause": error})
    if json:
        print(json_format.dumps({"seed": draw.seed, "tables": tables, "matches": tables == recorded}))
    else:
        for number, players in enumerate(tables, 1):
            print(_("Table %(table)s") % {"table": number} + ":", *players)
        verdict = (
            _("Seed %(seed)s gives the recorded tables.")
            if tables == recorded
            else _("Seed %(seed)s does not give the recorded tables.")
        )
        print(verdict % {"seed": draw.seed})
    sys.exit(int(tables != recorded))
