"""What differs between the games in coaching, such as which moves are equal. This loads no compiled code."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.bots.skat import seen as skat_seen
from engine.bots.thirty_one import seen as thirty_one_seen
from engine.bots.views import View
from engine.coach.skat.hints import keep_certain
from engine.coach.thirty_one.reasons import is_schwimmen
from engine.skat import view as skat
from engine.skat.deal import Phase
from engine.skat.kontra import DOUBLINGS
from engine.skat.notation import RESIGN, SHOW
from engine.thirty_one import schwimmen
from engine.thirty_one import view as thirty_one

Log = skat.Log | thirty_one.Log | schwimmen.Log


class GameCoach(NamedTuple):
    log: type
    equal_groups: Callable[[View], list[tuple[str, ...]]]  # the legal moves, in groups of equals
    # These two are imported when they are needed, because numba is large and slow to import.
    review_module: str
    hint_module: str
    improve_hint: Callable[[View, str], str] = lambda _view, move: move
    can_review: Callable[[Any], bool] = lambda _log: True


def _skat_groups(view: View) -> list[tuple[str, ...]]:
    seen = skat_seen.read_view(view)
    return seen.choices if seen.phase is Phase.PLAYING else []


def _thirty_one_groups(view: View) -> list[tuple[str, ...]]:
    return [] if is_schwimmen(view) else thirty_one_seen.read_view(view).choices


GAMES = {
    "skat": GameCoach(
        skat.Log,
        _skat_groups,
        "engine.coach.skat.review",
        "engine.coach.skat.hint_reasons",
        keep_certain,
        lambda log: not log.deal.is_ramsch,
    ),
    "thirty_one": GameCoach(
        thirty_one.Log,
        _thirty_one_groups,
        "engine.coach.thirty_one.review",
        "engine.coach.thirty_one.reasons",
    ),
}
BY_LOG = {game.log: game for game in GAMES.values()}


def equal_moves(view: View, move: str) -> tuple[str, ...]:
    """This move of the seat that is to move, and then the cards that it knows to be just as good."""
    equals = next((group for group in GAMES[view["game"]].equal_groups(view) if move in group), ())
    return move, *(each for each in equals if each != move)


def had_a_choice(before: Log, after: Log, seat: int) -> bool:
    made = after.moves[-1]
    if made.seat != seat or made.move in (RESIGN, SHOW, *DOUBLINGS):
        return False
    return len(before.legal) > len(equal_moves(before.view(seat), made.move))
