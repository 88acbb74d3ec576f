"""Tells a worse move from the luck of a sample."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from engine.bots.keyed_random import KeyedRandom
from engine.bots.rating import Rating
from engine.coach.findings import Judgement, Verdict

# Takes a seed and the moves to rate; with none named, all of them.
Rate = Callable[[int, Sequence[str]], Mapping[str, Rating]]

_SAMPLES, _STUDENTS_T = 6, 2.571  # two-sided at 95%, with five degrees of freedom
_WORTH_A_LOOK = 0.7  # of a slip


class Scale(NamedTuple):
    """The least cost of each fault."""

    slip: float
    mistake: float


def first_look(rate: Rate, played: str) -> tuple[str, float]:
    """The move that looks best in one sample, and its lead over the one that was made."""
    ratings = rate(KeyedRandom("first look").number(), ())
    best = max(ratings, key=lambda move: ratings[move].points)
    return best, ratings[best].points - ratings[played].points


def weigh(step: int, rate: Rate, played: str, scale: Scale) -> Judgement:
    """The best of many moves is flattered by the sample that picked it, so fresh samples decide."""
    better, lead = first_look(rate, played)
    if lead < _WORTH_A_LOOK * scale.slip:
        return Judgement(step)
    samples = [rate(KeyedRandom(number).number(), (played, better)) for number in range(_SAMPLES)]
    leads = [each[better].points - each[played].points for each in samples]
    cost = fmean(leads)
    at_least = cost - _STUDENTS_T * stdev(leads) / _SAMPLES**0.5
    if cost < scale.slip or at_least <= 0:
        return Judgement(step)
    verdict = Verdict.MISTAKE if cost >= scale.mistake and at_least >= scale.slip else Verdict.SLIP
    return Judgement(
        step, verdict, better, round(cost, 2), _chance(samples, played), _chance(samples, better)
    )


def weigh_choices(
    step: int, rate: Rate, choices: Sequence[Sequence[str]], played: str, scale: Scale
) -> Judgement:
    """Each group of equal moves is rated by its first alone, so that nothing can tell its moves apart."""
    firsts = {move: group[0] for group in choices for move in group}
    everything = [group[0] for group in choices]
    return weigh(step, lambda seed, among: rate(seed, among or everything), firsts[played], scale)


def _chance(samples: Sequence[Mapping[str, Rating]], move: str) -> float | None:
    return round(fmean(each[move].chance for each in samples), 2) or None
