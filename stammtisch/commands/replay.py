import json as json_format
import sys
from pathlib import Path
from typing import Any

import django
from django.conf import settings

from engine.reasons import RuleError
from engine.skat.line import Line
from engine.skat.record import replay, tag
from scoring.wording.deals import explain_line
from scoring.wording.reasons import word
from stammtisch.commands.console import LANGUAGE, LOCALES
from stammtisch.commands.console import gettext as _
from stammtisch.commands.files import numbered_lines


def run(file: Path, json: bool) -> None:
    # Only the translations: a replay touches neither the data folder nor the database.
    settings.configure(LOCALE_PATHS=[LOCALES], LANGUAGE_CODE=LANGUAGE)
    django.setup()
    broken = False
    for number, record in numbered_lines(file):
        answer, text = _score(record)
        label = answer["id"] or _("line %(number)s") % {"number": number}
        print(json_format.dumps(answer) if json else f"{label}: {text}")
        broken |= "error" in answer
    sys.exit(int(broken))


def _score(record: str) -> tuple[dict[str, Any], str]:
    """For programs, and for people."""
    answer: dict[str, Any] = {"id": tag(record, "ID")}
    try:
        game = replay(record)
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
