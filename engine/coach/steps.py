"""A deal at each of its steps, and the entry point for a review of either game."""

from collections.abc import Callable
from importlib import import_module
from itertools import accumulate
from operator import methodcaller
from typing import Any, TypeVar

from engine.coach import games
from engine.coach.findings import Analysis, Progress
from engine.coach.games import BY_LOG

Log = TypeVar("Log", bound=games.Log)


def steps(log: Log) -> list[Log]:
    """Returns the deal as dealt, and then after each move."""
    start: Any = log.as_dealt
    return list(accumulate(log.moves, lambda before, each: before.after(each.seat, each.move), initial=start))


def can_review(log: object) -> bool:
    """The expert cannot rate the moves of a Ramsch or of Schwimmen."""
    return type(log) in BY_LOG and BY_LOG[type(log)].can_review(log)


def analyse(
    log: games.Log, seat: int, progress: Progress = lambda _done: None, *, at_a_table: bool = False
) -> Analysis:
    """Counts limit the work, never the clock, so the same deal and seat give the same analysis.

    A deal that was played `at_a_table` is judged by its own scoring. A record names none, and a judge
    that is told none counts tournament points.
    """
    view = methodcaller("bots_view" if at_a_table else "view", seat)
    review: Callable[..., Analysis] = import_module(BY_LOG[type(log)].review_module).review
    return review(steps(log), seat, view, progress)
