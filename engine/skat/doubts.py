"""Facts that no deal played to its last trick can give. Concessions can, so these only warn."""

from engine.reasons import Reason, reason
from engine.skat.facts import Ending, Facts, readings
from engine.skat.games import Game
from engine.skat.value import POINTS, TRICKS, Result, Valuation

_TOP_TRUMP_POINTS = (0, 2, 4, 6, 8, 19, 29, 33, 36, 36, 36, 36)
_LEAST_WITH_ALL_TRUMPS = 87

# By the declarer's tricks: the least and most points in that many cards, and the gaps between.
_POINTS_IN_TRICKS = (
    (0, 22, (1, 9, 16, 17, 18, 19)),
    (0, 54, (1, 49, 50)),
    (0, 84, (1, 79, 80, 81, 82, 83)),
    (0, 96, (1,)),
    (4, 106, ()),
    (11, 114, ()),
    (20, 120, (119,)),
    (32, 120, (35, 37, 119)),
    (56, 120, (59, 60, 61, 119)),
    (87, 120, (91, 92, 93, 119)),
    (120, 120, ()),
)


def points_fit(points: int, tricks: int) -> bool:
    least, most, gaps = _POINTS_IN_TRICKS[tricks]
    return least <= points <= most and points not in gaps


def doubts(facts: Facts) -> tuple[Reason, ...]:
    possible = readings(facts)
    if facts.ending:
        is_savable = not possible[0].won and any(valuation.won for valuation in possible)
        offended = facts.ending is Ending.DEFENDERS_FAULT
        return (reason("may_be_granted", "schneider"),) if offended and is_savable else ()
    is_null = facts.game is Game.NULL
    took_none = possible[0].won if is_null else possible[0].result is Result.OWN_SCHWARZ
    tricks = 0 if took_none else facts.tricks
    found = []
    if facts.points is not None and tricks is not None and not points_fit(facts.points, tricks):
        found.append(reason("points_unlike_tricks", "points", points=facts.points, tricks=tricks))
    if not is_null and facts.points is None and tricks and not _tricks_allow(tricks, possible):
        found.append(reason("tricks_unlike_ticks", "tricks", tricks=tricks))
    if not is_null and not any(_matadors_allow(facts, valuation) for valuation in possible):
        found.append(reason("unlike_matadors", "matadors", matadors=facts.matadors))
    if facts.points in (0, 120) and len({valuation.score for valuation in possible}) > 1:
        found.append(reason("maybe_schwarz", "tricks", points=facts.points))
    return tuple(found)


def _tricks_allow(tricks: int, possible: tuple[Valuation, ...]) -> bool:
    return any(points_fit(points, tricks) for each in possible for points in POINTS[each.result])


def _matadors_allow(facts: Facts, valuation: Valuation) -> bool:
    """The top trumps always win their tricks, for whichever side holds them."""
    points = POINTS[valuation.result] if facts.points is None else [facts.points]
    tricks = TRICKS[valuation.result] if facts.tricks is None else [facts.tricks]
    run = abs(valuation.matadors)
    if valuation.matadors > 0:
        least = _LEAST_WITH_ALL_TRUMPS if run == 11 else _TOP_TRUMP_POINTS[run]
        return points[-1] >= least and tricks[-1] >= run - 2  # two can lie in the skat
    # Both defenders can play one of theirs to the same trick.
    return 120 - points[0] >= _TOP_TRUMP_POINTS[run] and 10 - tricks[0] >= (run + 1) // 2
