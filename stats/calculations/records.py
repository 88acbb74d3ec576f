"""Each player's bests, and the club's records among them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from engine.ranking import ranks
from stats.calculations.figures import Appearance, average
from stats.calculations.lists import LOST, SERIES_DEALS, WON

HOLDERS = 3  # where more are level, those who got there first
YEAR_SERIES = 10  # needed for a year's average
GATHERED = ("most_wins", "most_thirty_ones", "most_series")  # sums, which only others can beat
KINDS = (
    *("best_series", "most_won", "highest_game", "dearest_loss", "games_in_a_row", "best_year"),
    *("most_wins", "wins_in_a_row", "knocks_in_a_row", "most_thirty_ones", "most_series"),
)


class Kind(NamedTuple):
    name: str
    deals: int | None = None  # only series of up to this length compete


class Mark(NamedTuple):
    value: int
    day: date
    sheet: str | None = None  # None for what was gathered over time


Bests = dict[Kind, Mark]


def series_lengths(appearances: Iterable[Appearance]) -> list[int]:
    """A long list would beat every short one. So there are records for the usual length, and for 36."""
    played = Counter(appearance.deals for appearance in appearances if appearance.weight and appearance.deals)
    usual = {length for length, _count in played.most_common(1)}
    return sorted(usual | ({SERIES_DEALS} & played.keys()), reverse=True)


def skat_bests(appearances: Sequence[Appearance], lengths: Sequence[int]) -> Bests:
    marks: dict[Kind, Iterable[Mark]] = {}
    for length in lengths:
        fitting = [each for each in appearances if each.weight and 0 < each.deals <= length]
        marks[Kind("best_series", length)] = [_mark(round(each.points), each) for each in fitting]
        marks[Kind("most_won", length)] = [_mark(_count(each, "won"), each) for each in fitting]
    for name in ("highest_game", "dearest_loss"):
        marks[Kind(name)] = [
            Mark(stint.highs.get(name, 0), each.day, sheet)
            for each in appearances
            for sheet, stint in zip(each.sheets, each.stints, strict=True)
        ]
    marks[Kind("games_in_a_row")] = _runs((_run(each), each) for each in appearances)
    marks[Kind("best_year")] = _years(appearances)
    marks[Kind("most_series")] = _gathered((1, each) for each in appearances)
    return _best(marks)


def thirty_one_bests(appearances: Sequence[Appearance]) -> Bests:
    placed = [each for each in appearances if each.weight]
    marks = {
        "most_wins": _gathered((each.first, each) for each in placed),
        "wins_in_a_row": _runs((WON if each.first else LOST, each) for each in placed),
        "knocks_in_a_row": _runs((_run(each), each) for each in appearances),
        "most_thirty_ones": _gathered((_count(each, "thirty_ones"), each) for each in appearances),
        "most_series": _gathered((1, each) for each in appearances),
    }
    return _best({Kind(name): own for name, own in marks.items()})


def records(bests: Mapping[str, Bests], among: Collection[str]) -> dict[Kind, list[tuple[int, str, Mark]]]:
    """The best three of each kind as rank, player and mark, with each player once."""
    marks = defaultdict(list)
    for player, own in bests.items():
        for kind, mark in own.items() if player in among else ():
            marks[kind].append((player, mark))
    found = {}
    for kind in sorted(marks, key=order):
        best = sorted(marks[kind], key=lambda each: (-each[1].value, each[1].day))[:HOLDERS]
        places = ranks([(mark.value,) for _player, mark in best])
        found[kind] = [(rank, *each) for rank, each in zip(places, best, strict=True)]
    return found


def order(kind: Kind) -> tuple[int, int]:
    return KINDS.index(kind.name), -(kind.deals or 0)


def _best(marks: Mapping[Kind, Iterable[Mark]]) -> Bests:
    """Of equal marks, the earliest."""
    best = {kind: max(marks[kind], key=lambda mark: mark.value, default=None) for kind in marks}
    return {kind: mark for kind in sorted(best, key=order) if (mark := best[kind]) and mark.value > 0}


def _mark(value: int, appearance: Appearance) -> Mark:
    return Mark(value, appearance.day, appearance.sheets[0])


def _count(appearance: Appearance, name: str) -> int:
    return sum(stint.counts.get(name, 0) for stint in appearance.stints)


def _run(appearance: Appearance) -> str:
    return "".join(stint.run for stint in appearance.stints)


def _runs(outcomes: Iterable[tuple[str, Appearance]]) -> Iterator[Mark]:
    """A run goes on from one series to the next."""
    going = 0
    for run, appearance in outcomes:
        lengths = [len(wins) for wins in run.split(LOST)]
        lengths[0] += going
        going = lengths[-1]
        if max(lengths) > 1:
            yield _mark(max(lengths), appearance)


def _gathered(counts: Iterable[tuple[int, Appearance]]) -> Iterator[Mark]:
    total = 0
    for count, appearance in counts:
        total += count
        yield Mark(total, appearance.day)


def _years(appearances: Sequence[Appearance]) -> Iterator[Mark]:
    for _year, group in groupby(appearances, key=lambda appearance: appearance.day.year):
        year = list(group)
        if round(sum(appearance.weight for appearance in year), 6) >= YEAR_SERIES:
            yield Mark(round(average(year) or 0), year[-1].day)
