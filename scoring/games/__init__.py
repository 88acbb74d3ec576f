"""The registry of games. Other code looks a game up here, and never asks which one it is."""

from typing import Any, Protocol

from engine.skat.rules import Rules as SkatRules
from engine.thirty_one.rules import Rules as ThirtyOneRules
from scoring.games.base import GameDefinition as GameDefinition
from scoring.games.base import GameTable as GameTable
from scoring.games.skat import SKAT
from scoring.games.thirty_one import THIRTY_ONE

Rules = SkatRules | ThirtyOneRules

CARD_GAMES = GameTable({game.key: game for game in (SKAT, THIRTY_ONE)})
DEFAULT_GAME = SKAT.key.value

_BY_RULES = {game.rules: game for game in CARD_GAMES.values()}


class HasRules(Protocol):
    """A sheet or an event, which stores its game and that game's rules."""

    game: Any
    rules: Any


def game_of(rules: Rules) -> GameDefinition:
    return _BY_RULES[type(rules)]


def rules_of(stored: HasRules) -> Any:
    return CARD_GAMES[stored.game].rules(**stored.rules)


def describe_rules(rules: Rules) -> str:
    return " · ".join(str(phrase) for phrase in game_of(rules).rule_phrases(rules) if phrase)
