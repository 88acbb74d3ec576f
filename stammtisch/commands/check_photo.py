import json as json_format
import sys
from pathlib import Path
from typing import Any

from rest_framework.exceptions import ValidationError

from core.errors import Refused
from photos import limits, process
from photos.games import GAME, PRINTED_RULES
from photos.review import Review
from photos.wording import why_unreadable
from scoring.games import CARD_GAMES
from stammtisch.commands.console import gettext as _
from stammtisch.commands.files import cannot_read


def check_photo(file: Path, *, json: bool, rules: str | None, page: int) -> None:
    try:
        counted_by = _rules(rules)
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
        print(json_format.dumps(_answer(review) | {"pages": read.pages}))
    else:
        _print(review)


def _rules(text: str | None) -> Any:
    try:
        return CARD_GAMES[GAME].read_rules(json_format.loads(text or "{}"), vars(PRINTED_RULES[GAME]))
    except (ValueError, RecursionError, ValidationError):
        raise Refused("invalid", "rules", _("--rules takes the rules of Skat as one JSON object.")) from None


def _answer(review: Review) -> dict[str, Any]:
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


def _print(review: Review) -> None:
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
