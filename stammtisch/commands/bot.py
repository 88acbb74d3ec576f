import json
import sys
from typing import NoReturn

from engine.bots.levels import choose, warm_up
from engine.bots.views import NotToMoveError, ViewError
from play.experts import compile_once
from stammtisch.commands.compiled import keep_compiled_code
from stammtisch.commands.console import gettext as _
from stammtisch.commands.files import give_up, json_object

LONGEST_LINE = 100_000  # bytes; a long deal makes about 1,000


def run(level: str, seed: int) -> None:
    if level == "expert":
        keep_compiled_code()
        compile_once(processes=2)  # a referee waits only so long for the first move
        warm_up()
    lines = iter(lambda: sys.stdin.buffer.readline(LONGEST_LINE + 1), b"")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            _refuse(number, _("It is longer than %(limit)s bytes.") % {"limit": LONGEST_LINE})
        if line.strip():
            print(_answer(number, line, level, seed), flush=True)


def _answer(number: int, line: bytes, level: str, seed: int) -> str:
    if (view := json_object(line)) is None:
        _refuse(number, _("It is not a JSON object."))
    try:
        return choose(view, level, seed)
    except NotToMoveError:
        _refuse(number, _("This seat is not to move."))
    except ViewError as error:
        if error.move:
            _refuse(number, _("The move %(move)s is not possible there.") % {"move": json.dumps(error.move)})
        _refuse(number, _('"%(field)s" is missing or not possible.') % {"field": error.field})


def _refuse(number: int, cause: str) -> NoReturn:
    """Going on would leave the other side waiting for an answer, or reading the wrong one."""
    give_up(_("Line %(number)s: %(cause)s") % {"number": number, "cause": cause})
