import json
import sys
from pathlib import Path
from typing import Any

from engine.skat.cards import DECK, card_points
from engine.skat.games import Game
from stammtisch.commands.compiled import keep_compiled_code
from stammtisch.commands.console import gettext as _
from stammtisch.commands.files import json_object, numbered_lines


class _BadLineError(Exception):
    pass


def run(file: Path, win: bool) -> None:
    keep_compiled_code()
    from engine.bots.skat.solver.solve import Position, Solver

    solver, broken = Solver(), False
    for number, line in numbered_lines(file):
        try:
            position = Position(**_read(line))
        except _BadLineError as error:
            broken = True
            print(json.dumps({"error": _("Line %(number)s: %(cause)s") % {"number": number, "cause": error}}))
            continue
        if win or position.game is Game.NULL:
            print(json.dumps({"won" if win else "null_won": solver.wins(position)}))
        else:
            print(json.dumps({"declarer_points": solver.declarer_points(position)}))
    sys.exit(int(broken))


def _read(line: str) -> dict[str, Any]:
    if (said := json_object(line)) is None:
        raise _BadLineError(_("It is not a JSON object."))
    seats = {name: said.get(name) for name in ("declarer", "leader")}
    sound = {name: type(seat) is int and seat in range(3) for name, seat in seats.items()}
    for field, is_sound in {"game": said.get("game") in list(Game), **sound}.items():
        if not is_sound:
            raise _BadLineError(_('"%(field)s" is missing or not possible.') % {"field": field})
    if not _is_a_deal(said.get("hands"), said.get("skat")):
        raise _BadLineError(_('"hands" and "skat" must be the 32 cards: ten for each seat, and two.'))
    return {"game": Game(said["game"]), "hands": said["hands"], "banked": card_points(said["skat"]), **seats}


def _is_a_deal(hands: Any, skat: Any) -> bool:
    places = [*hands, skat] if isinstance(hands, list) else []
    if [len(cards) if isinstance(cards, list) else 0 for cards in places] != [10, 10, 10, 2]:
        return False
    return all(any(card in cards for cards in places) for card in DECK)
