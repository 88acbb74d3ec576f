"""A game that was kept on paper, and comes in as one number a player: the place, or the points."""

from collections.abc import Sequence

from engine.reasons import Reason, RuleError, reason
from engine.thirty_one.rules import Rules
from engine.thirty_one.tally import Standing, ranked

# For one deal: the most that is possible, and the range of a usual average.
_SCALES = {"points": (6, 1, 4), "values": (31, 12, 30)}


def check_totals(figures: Sequence[int], rules: Rules, seats: int, deals: int) -> list[Reason]:
    """Refuses the impossible and returns what is merely implausible."""
    if len(figures) != seats:
        raise RuleError("one_per_seat", "seats", seats=seats)
    if not rules.for_points:
        if min(figures) != 1 or max(figures) > seats:
            raise RuleError("impossible_places", "seats", seats=seats)
        return [reason("several_winners", "seats")] if figures.count(1) > 1 else []
    most, low, high = (deals * each for each in _SCALES[rules.variant])
    found = []
    for seat, points in enumerate(figures, 1):
        if not 0 <= points <= most:
            raise RuleError("impossible_hand_points", "seats", seat=seat, points=points, deals=deals)
        if not low <= points <= high:
            found.append(reason("implausible_hand_points", "seats", seat=seat, points=points, deals=deals))
    return found


def standings(figures: Sequence[int], rules: Rules) -> list[Standing]:
    """A list does not say how many lives the winner had left, so one stands for them."""
    if rules.for_points:
        places = ranked([(points,) for points in figures])
        return [Standing(at + 1, *places[at], rules.lives, points) for at, points in enumerate(figures)]
    places = ranked([(-place,) for place in figures])
    return [
        Standing(seat, rank, outlasted, int(rank == 1)) for seat, (rank, outlasted) in enumerate(places, 1)
    ]
