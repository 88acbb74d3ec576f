"""What a file says twice. A line of figures that follows from others is no result, and checks them."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import accumulate, islice, pairwise
from math import log2
from statistics import median
from typing import NamedTuple

from imports.reading.grid import Line

PROVED = 10  # bits, which no single figure that agrees can give
USUAL_SERIES = (300, 1700)  # points, as an average over several
LONGEST_SERIES = 2600  # a table's middle result is never above this
LEAST_SERIES = 34  # and in Skat it is hardly ever below this

_PROBED = 60  # places along a line
_SLIP = 6  # bits against a formula for each place where it fails
_SUMS = ("sum", "kept", "best", "all but")
_MEANS = ("average", "spread", "average of best")
_MOST_DROPPED_FROM = 120


class Dropped(float):
    """A result in brackets."""


class Formula(NamedTuple):
    name: str
    some: int = 0  # such as 8, for the sum of the best eight

    @property
    def adds_up(self) -> bool:
        """Such a formula shows that its parts belong together."""
        return self.name in (*_SUMS, *_MEANS) and self.some != 1

    def agrees(self, written: float, right: float) -> bool:
        """A mean may be cut off, but one that shows decimals is right to the first of them."""
        slack = 0.1 if written % 1 else 1
        return abs(written - right) < (slack if self.name in (*_MEANS, "median") else 0.01)


SUM = Formula("sum")
_USUAL = ("sum", "count", "entries", "kept", "average", "spread")
_PLAIN = list(map(Formula, (*_USUAL, "highest", "lowest", "median")))


class Proof(NamedTuple):
    formula: Formula
    bits: float
    is_copy: bool  # no two figures ever went into it


def _worked_out(line: Line, *, with_best: bool) -> Iterator[tuple[Formula, float]]:
    """Yields all that a scorekeeper may work out from some figures, the plainest first."""
    played = sorted(filter(None, line), reverse=True)
    total, count, sums = sum(played), len(played), [0, *accumulate(played)]
    kept = sum(each for each in played if type(each) is not Dropped)
    means = (total / count, total / len(line), played[0], played[-1], median(played)) if played else ()
    yield from zip(_PLAIN, (total, count, len(line) - line.count(None), kept, *means), strict=False)
    for some in range(1, len(line)) if played and with_best and len(line) <= _MOST_DROPPED_FROM else ():
        best = sums[min(some, count)]
        yield Formula("best", some), best
        yield Formula("average of best", some), best / min(some, count)
        yield Formula("all but", some), sums[max(count - some, 0)]
        yield Formula("rest", some), total - best


def bits_of(figure: float) -> float:
    """Weighs one figure that agrees. Small ones often do so by chance."""
    return min(log2(max(abs(figure) / 5, 1)), 8.5)


def prove(line: Line, parts: Sequence[Line], *, with_best: bool = False) -> Proof | None:
    """Finds the formula by which `line` follows best from the `parts`, place by place."""
    held, several, alone, tried = Counter[Formula](), dict[Formula, float](), dict[Formula, float](), 0
    for at, written in islice(((at, each) for at, each in enumerate(line) if each), _PROBED):
        figures, tried = [each[at] for each in parts], tried + 1
        played = list(filter(None, figures))
        for formula, right in _worked_out(figures, with_best=with_best):
            if -1 < written - right < 1 and formula.agrees(written, right):
                is_count = formula.name in ("count", "entries")
                bits = min(bits_of(middle(figures)), 3) if is_count else bits_of(written)
                # Among equal figures, every mean and every extreme is the same.
                into = several if len(played if is_count or formula == SUM else set(played)) > 1 else alone
                into[formula], held[formula] = into.get(formula, 0) + bits, held[formula] + 1
        if tried == 3 and not held:
            return None
    proofs = []
    for formula, count in held.items():
        misses, is_copy = tried - count, formula not in several
        mostly_holds = count > misses * (3 if formula.some else 1)
        may_slip = mostly_holds and (formula.adds_up or formula.name == "count")
        if (may_slip or not misses) and (count > 1 or not is_copy):
            # Ties are common, and among so many rarer formulas one may fit by chance.
            rarity = 0 if formula.name in _USUAL else 4 + bool(formula.some)
            bits = several.get(formula, 0) + (0 if misses else alone.get(formula, 0)) - _SLIP * misses
            proofs.append(Proof(formula, bits - rarity, is_copy))
    return max(proofs, key=lambda proof: proof.bits, default=None)


def slips(line: Line, parts: Sequence[Line], formula: Formula) -> Iterator[tuple[int, float]]:
    """Yields each place where the line is wrong, with the right figure."""
    for at, written in enumerate(line):
        if written is not None:
            worked_out = dict(_worked_out([each[at] for each in parts], with_best=formula.some > 0))
            if not formula.agrees(written, right := worked_out.get(formula, 0)):
                yield at, right


def sum_so_far(line: Line, scores: Line, players: Iterable[Hashable]) -> tuple[int, list[tuple[int, float]]]:
    """Says how often `line` has a player's sum of several `scores`, and where it is wrong."""
    so_far, hits, wrong = dict[Hashable, float](), 0, list[tuple[int, float]]()
    for at, (written, score, player) in enumerate(zip(line, scores, players, strict=False)):
        right = so_far[player] = so_far.get(player, 0) + (score or 0)
        if written and written != right:
            wrong.append((at, right))
        hits += bool(written) and written == right != score
        if len(wrong) > hits + 2:
            break
    return hits, wrong


def is_gap(line: Line, totals: Line) -> bool:
    """Says whether the line has each player's gap to the leader, or to the player above."""
    points = [each or 0 for each in totals]
    gaps, best = [(at, abs(gap)) for at, gap in enumerate(line) if gap], max(points, default=0)
    return len(gaps) > 1 and (
        all(gap == best - points[at] for at, gap in gaps)
        or all(gap == points[at - 1] - points[at] for at, gap in gaps)
    )


def is_quotient(line: Line, points: Line, counts: Line) -> bool:
    rows = islice(zip(line, points, counts, strict=True), _PROBED)
    pairs = [(own, total / count) for own, total, count in rows if own and total and count and count > 1]
    hits = [max(bits_of(own), 2) for own, right in pairs if abs(own - right) < min(1, abs(right) / 20)]
    return len(hits) > 0.7 * len(pairs) and sum(hits) >= PROVED


def is_ranking(line: Iterable[float | None]) -> bool:
    """Says whether the figures are places such as 1, 2, 2, 4, in any order."""
    places = sorted(filter(None, line))
    fits = [place in (at, before, before + 1) for at, (before, place) in enumerate(pairwise([0, *places]), 1)]
    return len(places) > 1 and places[0] == 1 and all(fits) and 2 * len(set(places)) > len(places)


def middle(*lines: Iterable[float | None]) -> float:
    return median([abs(each) for line in lines for each in line if each] or [0])


def are_scores(*lines: Line) -> bool:
    """Tells results of Skat from counts, fees, years and members' numbers."""
    figures = [each for line in lines for each in line if each]
    if 2 * sum(each % 1 != 0 for each in figures) >= len(figures):
        return False
    low, high, count, distinct = min(figures), max(figures), len(figures), len(set(figures))
    is_narrow = (distinct > 2 or count > 5) and high - low <= max(high / 15 * (count > 4), 2 * distinct)
    are_years = count > 1 and low > 1900 and high < 2050
    are_numbers = count > 3 and low > 10_000 and high < 1.05 * low
    return not (is_narrow or are_years or are_numbers) and (high > 110 or low < -17)


def are_series(points: Line, counts: Line) -> bool:
    """Says whether these are the points of so many series, and too many for one."""
    averages = [each / count if count else 0 for each, count in zip(points, counts, strict=True) if each]
    most = max(filter(None, points), default=0)
    fits = sum(USUAL_SERIES[0] < each < USUAL_SERIES[1] for each in averages) >= 0.85 * len(averages)
    return most > LONGEST_SERIES and fits and not (is_ranking(counts) and counts[points.index(most)] == 1)


def oddness(line: Line, others: Sequence[Line]) -> float:
    """Weighs what sets a line apart from results, as it would counts and money."""
    count, scale = len(own := list(filter(None, line))), middle(*others)
    is_tiny = scale > LEAST_SERIES and all(8 * abs(each) < min(scale, 1000) for each in own)
    if is_tiny or 2 * sum(each % 1 != 0 for each in own) > count > 1:
        return 4 * min(count, len(set(own)) + 1)  # a lone result may stand again as sum and average
    is_flat = count > 2 and len(set(own)) == 1
    is_huge = count > 1 and min(own) > max(4 * scale, LONGEST_SERIES)
    return 6 * ((is_flat or is_huge) and scale > USUAL_SERIES[0])


def roundness(line: Line, others: Sequence[Line]) -> float:
    """Weighs a line whose figures all end in 0, as money does, where those of the `others` do not."""
    own, rest = list(filter(None, line)), [each % 10 != 0 for other in others for each in other if each]
    is_round = len(own) > 2 and not any(each % (10 if len(own) > 3 else 50) for each in own)
    return 2.3 * len(own) * (is_round and 4 * sum(rest) >= len(rest) > 0)


def disproportion(line: Line, others: Sequence[Line]) -> float:
    """Weighs a line whose figures are of another size than those of any of the `others`."""
    size, count = middle(line), sum(map(bool, line))
    sizes = [middle(each) for each in others if any(each)]
    nearest = min(sizes, key=lambda each: max(each / size, size / each), default=0)
    if nearest < USUAL_SERIES[0] or 1 / 3 < size / nearest < 2.2:
        return 0
    return 4 * count if size > 8 * nearest else min(2 * count, 7) * (count > 2)
