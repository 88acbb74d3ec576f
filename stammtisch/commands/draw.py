import json as json_format
import sys
from pathlib import Path

from stammtisch.commands.console import gettext as _
from stammtisch.commands.files import give_up
from tournaments.calculations.draw import Draw
from tournaments.calculations.seating import FORMATS, seat

_UNREADABLE = (OSError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError)


def run(file: Path, json: bool) -> None:
    """Exit status 1 if the tables differ from those in the file, and 2 if it is no draw."""
    try:
        record = json_format.loads(file.read_bytes())
        if record["format"] not in FORMATS:
            raise ValueError(record["format"])
        draw, recorded = Draw(**record["draw"]), record["tables"]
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
