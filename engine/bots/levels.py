"""The bots' entry point. The same view, level and seed always give the same move."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from engine.bots.keyed_random import KeyedRandom
from engine.bots.schwimmen import amateur as schwimmen_amateur
from engine.bots.schwimmen import expert as schwimmen_expert
from engine.bots.schwimmen import seen as schwimmen_seen
from engine.bots.skat import amateur as skat_amateur
from engine.bots.skat import kontra, ramsch
from engine.bots.skat import seen as skat_seen
from engine.bots.thirty_one import amateur as thirty_one_amateur
from engine.bots.thirty_one import seen as thirty_one_seen
from engine.bots.views import View, ViewError

LEVELS = ("beginner", "club", "expert")

# The warm-ups play these views, which between them reach all of the compiled code.
_SKAT = {"game": "skat", "seat": 0, "dealt": ["CJ", "SJ", "HJ", "CA", "CT", "CK", "C9", "HA", "H7", "D7"]}
_THIRTY_ONE = {"game": "thirty_one", "seat": 0, "dealer": 0, "lives": [4, 4], "dealt": ["SA", "H5", "D9"]}


def choose(view: View, level: str, seed: int) -> str:
    """Raises ViewError for a view that no deal can give, and NotToMoveError if its seat has no move."""
    if level not in LEVELS:
        raise ValueError(f"no such level: {level}")
    if (play := _GAMES.get(str(view.get("game")))) is None:
        raise ViewError("game")
    return play(view, level, seed)


def warm_up() -> None:
    """Loads the experts and the solver, and compiles what numba's cache lacks. Any thread may call it."""
    for step in WARM_UPS:
        step()


def _warm_up_declarer() -> None:
    for moves in ("0 s w S7.S8", "0 CH"):
        choose(_SKAT | {"moves": f"1 p 2 p 0 18 {moves}"}, "expert", 0)


def _warm_up_solver() -> None:
    import_module("engine.bots.skat.solver.solve")  # with explicit signatures, importing is compiling
    import_module("engine.bots.skat.expert.open_cards")


# The compiler gives no memory back, so the peak is lower if each has a process of its own.
WARM_UPS: tuple[Callable[[], object], ...] = (
    _warm_up_solver,
    partial(choose, _SKAT | {"moves": "1 18"}, "expert", 0),
    _warm_up_declarer,
    partial(choose, _THIRTY_ONE | {"upcard": "C7", "moves": "1 stock w ?? 1 C2"}, "expert", 0),
)


def _skat(view: View, level: str, seed: int) -> str:
    seen = skat_seen.read_view(view)
    random = KeyedRandom(seed, sorted(seen.hand), seen.plays)
    if seen.is_ramsch:
        return ramsch.choose(seen, level, random)
    if seen.open_doubling and kontra.says(seen, level, random.number()):
        return seen.open_doubling
    if level == "expert":
        from engine.bots.skat.expert import player  # numba is large, and slow to import

        return player.choose(seen, random.number())
    return skat_amateur.beginner(seen, random) if level == "beginner" else skat_amateur.club(seen)


def _thirty_one(view: View, level: str, seed: int) -> str:
    if thirty_one_seen.read_rules(view).variant == "schwimmen":
        return _schwimmen(view, level, seed)
    seen = thirty_one_seen.read_view(view)
    random = KeyedRandom(seed, sorted(seen.hand), seen.pile)
    if level == "expert":
        from engine.bots.thirty_one import expert

        return expert.choose(seen, random.number())
    return thirty_one_amateur.beginner(seen, random) if level == "beginner" else thirty_one_amateur.club(seen)


def _schwimmen(view: View, level: str, seed: int) -> str:
    seen = schwimmen_seen.read_view(view)
    if not seen.middle:
        return schwimmen_amateur.as_dealer(seen)
    random = KeyedRandom(seed, sorted(seen.hand), sorted(seen.middle))
    if level == "expert":
        return schwimmen_expert.choose(seen, random.number())
    return schwimmen_amateur.beginner(seen, random) if level == "beginner" else schwimmen_amateur.club(seen)


_GAMES = {"skat": _skat, "thirty_one": _thirty_one}
