"""A hint at the table: the expert's move and its reasons, unless the game's coach knows a safer move."""

from importlib import import_module
from typing import NamedTuple

from engine.bots.levels import choose
from engine.bots.views import View
from engine.coach.findings import Why, why
from engine.coach.games import GAMES, equal_moves


class Hint(NamedTuple):
    moves: tuple[str, ...]  # a move, and then those that are equal to it
    reasons: list[Why]
    level: str  # of the bot that gave it


def hint(view: View, seed: int) -> Hint:
    """It gets only the seat's view, and so cannot give away a card."""
    game = GAMES[view["game"]]
    moves = _moves(view, "expert", seed)
    reasons = import_module(game.hint_module).reasons(view, moves[0])
    return Hint(moves, reasons or [why("experts_choice")], "expert")


def quick_hint(view: View, seed: int) -> Hint:
    """The club player stands in while the expert is not ready. This needs no compiled code."""
    return Hint(_moves(view, "club", seed), [why("expert_not_ready")], "club")


def _moves(view: View, level: str, seed: int) -> tuple[str, ...]:
    game = GAMES[view["game"]]
    return equal_moves(view, game.improve_hint(view, choose(view, level, seed)))
