"""The bots and the solver, for other programs. They need no Django."""

import json
import sys
from pathlib import Path
from typing import Any

from core.data_folder import keep_compiled_code
from engine.bots.levels import choose, warm_up
from engine.bots.views import NotToMoveError, ViewError
from engine.skat.cards import DECK, card_points
from engine.skat.games import Game
from play.experts import compile_once
from stammtisch.commands.console import gettext as _
from stammtisch.commands.files import give_up, json_object, numbered_lines

LONGEST_LINE = 100_000  # bytes; a long deal makes about 1,000


class _BadLineError(Exception):
    def at(self, number: int) -> str:
        return _("Line %(number)s: %(cause)s") % {"number": number, "cause": self}


def bot(level: str, seed: int) -> None:
    if level == "expert":
        keep_compiled_code()
        compile_once(processes=2)  # a referee waits only so long for the first move
        warm_up()
    lines = iter(lambda: sys.stdin.buffer.readline(LONGEST_LINE + 1), b"")
    for number, line in enumerate(lines, 1):
        try:
            if len(line) > LONGEST_LINE:
                raise _BadLineError(_("It is longer than %(limit)s bytes.") % {"limit": LONGEST_LINE})
            if line.strip():
                print(_move(_object(line), level, seed), flush=True)
        except _BadLineError as error:
            # Going on would leave the other side waiting for an answer, or reading the wrong one.
            give_up(error.at(number))


def _move(view: dict[str, Any], level: str, seed: int) -> str:
    try:
        return choose(view, level, seed)
    except NotToMoveError:
        raise _BadLineError(_("This seat is not to move.")) from None
    except ViewError as error:
        if error.move:
            message = _("The move %(move)s is not possible there.")
            raise _BadLineError(message % {"move": json.dumps(error.move)}) from None
        raise _impossible(error.field) from None


def _object(line: str | bytes) -> dict[str, Any]:
    if (said := json_object(line)) is None:
        raise _BadLineError(_("It is not a JSON object."))
    return said


def _impossible(field: str) -> _BadLineError:
    return _BadLineError(_('"%(field)s" is missing or not possible.') % {"field": field})


def solve(file: Path, win: bool) -> None:
    keep_compiled_code()
    from engine.bots.skat.solver.solve import Position, Solver

    solver, broken = Solver(), False
    for number, line in numbered_lines(file):
        try:
            position = Position(**_position(_object(line)))
        except _BadLineError as error:
            broken = True
            print(json.dumps({"error": error.at(number)}))
            continue
        if win or position.game is Game.NULL:
            print(json.dumps({"won" if win else "null_won": solver.wins(position)}))
        else:
            print(json.dumps({"declarer_points": solver.declarer_points(position)}))
    sys.exit(int(broken))


def _position(said: dict[str, Any]) -> dict[str, Any]:
    seats = {name: said.get(name) for name in ("declarer", "leader")}
    sound = {name: type(seat) is int and seat in range(3) for name, seat in seats.items()}
    for field, is_sound in {"game": said.get("game") in list(Game), **sound}.items():
        if not is_sound:
            raise _impossible(field)
    if not _is_a_deal(said.get("hands"), said.get("skat")):
        raise _BadLineError(_('"hands" and "skat" must be the 32 cards: ten for each seat, and two.'))
    return {"game": Game(said["game"]), "hands": said["hands"], "banked": card_points(said["skat"]), **seats}


def _is_a_deal(hands: Any, skat: Any) -> bool:
    places = [*hands, skat] if isinstance(hands, list) else []
    if [len(cards) if isinstance(cards, list) else 0 for cards in places] != [10, 10, 10, 2]:
        return False
    return all(any(card in cards for cards in places) for card in DECK)
