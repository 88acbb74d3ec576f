"""A deal at each of its steps, and the way in for a review of either game."""

from itertools import accumulate
from typing import TypeVar

from engine.coach.findings import Analysis, Progress
from engine.skat import view as skat
from engine.skat.deal import Deal
from engine.thirty_one import view as thirty_one

Log = TypeVar("Log", skat.Log, thirty_one.Log)


def steps(log: Log) -> list[Log]:
    """As dealt, and then after each move."""
    if isinstance(log, skat.Log):
        start = skat.Log(Deal.start(log.deal.dealt))
    else:
        start = thirty_one.Log(log.dealer, log.dealt, log.dealt)
    return list(accumulate(log.moves, lambda before, each: before.after(each.seat, each.move), initial=start))


def analyse(log: skat.Log | thirty_one.Log, seat: int, progress: Progress = lambda _done: None) -> Analysis:
    """Counts limit the work, never the clock, so the same deal and seat give the same analysis."""
    if isinstance(log, skat.Log):
        from engine.coach.skat import review  # numba is large, and slow to import

        return review.review(steps(log), seat, progress)
    from engine.coach import thirty_one as review_of_31

    return review_of_31.review(steps(log), seat, progress)
