"""Computes a season table from each player's series."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Generic, Literal, NamedTuple, TypeVar

from engine.ranking import ranks
from tournaments.calculations.expression import Expression
from tournaments.calculations.standings import add

Who = TypeVar("Who")
Method = Literal["sum", "average"]
Unit = Literal["series", "evening", "month", "place"]
Merit = tuple[Fraction | int, ...]


class Series(NamedTuple):
    """One series of a player. If the unit is `place`, it is an event and `total` its ranking points."""

    total: int
    won: int
    lost: int
    day: str = ""  # as YYYY-MM-DD
    number: int = 1  # within its event
    nominated: bool = False


class Carried(NamedTuple):
    """A carry-over: a number of series of which only the sum is known. They are never dropped."""

    series: int = 0
    total: int = 0
    won: int = 0
    lost: int = 0


NOTHING = Carried()


@dataclass(frozen=True)
class Formula:
    """`best`, `minimum`, `divisor` and `drops` count results, and `unit` says what one result is."""

    method: Method = "sum"
    best: int | None = None
    minimum: int | None = None
    unit: Unit = "series"  # an evening is the sum of its series, and a month their average
    divisor: int | None = None  # an average is over at least this many
    drops: Sequence[int] = ()  # on reaching each of these, the worst result is dropped
    month_minimum: int | None = None  # series needed for a month to count
    place_points: Sequence[int] = ()
    only_series: Sequence[int] = ()  # of each event
    nominations: int | None = None  # only series named beforehand count, and this many may be named
    first_day: str | None = None
    last_day: str | None = None
    expression: str = ""  # replaces the sum or average as the score
    guests_ranked: bool = False

    def takes_day(self, day: str) -> bool:
        return (self.first_day or "") <= day <= (self.last_day or day)

    def takes(self, series: Series) -> bool:
        if not self.takes_day(series.day):
            return False
        if self.unit == "place":
            return True
        is_named = series.nominated or not self.nominations
        return is_named and (not self.only_series or series.number in self.only_series)

    def can_carry(self, series: int) -> bool:
        """A sum of series does not tell their evenings or months, nor which of them are the best."""
        return self.unit in ("series", "place") and series < (self.best or series + 1)

    @property
    def decimals(self) -> int:
        """The number of decimals to show. A sum of whole numbers needs none."""
        return 0 if self.method == "sum" and self.unit != "month" and not self.expression else 2

    def points_for(self, place: int, weight: int) -> int:
        return self.place_points[place - 1] * weight if place <= len(self.place_points) else 0


PRESETS = {
    "sum": Formula("sum"),
    "average": Formula("average", minimum=20),
    "best_7": Formula("sum", best=7, unit="evening"),
    "attendance_bonus": Formula("average", minimum=40, expression="average + (series - 50) / 2"),
    "divisor": Formula("average", divisor=24),
    "drops": Formula("average", minimum=25, drops=(30, 35, 40, 45, 50)),
    "absence": Formula("average", minimum=25, expression="average - max(missed - 16, 0) ^ 2"),
    "first_series": Formula("average", minimum=20, only_series=(1,)),
    "second_series": Formula("average", minimum=20, only_series=(2,)),
    "evenings": Formula("average", minimum=20, unit="evening"),
    "months": Formula("average", minimum=9, unit="month", month_minimum=6),
    "cup_round": Formula("sum", nominations=4),
    "ranking_points": Formula(
        "sum", unit="place", place_points=(25, 18, 15, 12, 10, 8, 6, 4, 2, 1), guests_ranked=True
    ),
}


class Result(NamedTuple):
    label: str  # the day, or the month
    value: Fraction | int
    won: int
    lost: int
    valid: bool = True  # a month may have too few series


class Count(NamedTuple):
    """A player's score, and which of the results went into it."""

    score: Fraction | None
    counted: set[int]
    missing: int
    won: int
    lost: int

    @property
    def ranked(self) -> bool:
        return not self.missing and self.score is not None

    @property
    def merit(self) -> Merit:
        return self.score or 0, self.won, -self.lost


class Shown(NamedTuple):
    label: str
    value: Decimal
    dropped: bool


@dataclass(frozen=True)
class Row(Generic[Who]):
    player: Who
    rank: int | None  # None below the minimum, for a guest who is listed apart, and without a score
    score: Decimal
    series: int
    counted: int
    missing: int  # results still needed for a rank
    won: int
    lost: int
    results: Sequence[Shown] = ()
    apart: bool = False
    undefined: bool = False  # the club's own formula has no value for this player
    moved: int | None = None  # places gained on the latest day of play; None if there was no rank before
    carried_series: int = 0  # they are part of `series` and `counted`
    carried_total: int = 0


def season_table(
    played: Mapping[Who, Sequence[Series]],
    formula: Formula,
    guests: Collection[Who] = (),
    carried: Mapping[Who, Carried] | None = None,
) -> list[Row[Who]]:
    """Lists the best first, then the unranked, then guests. Ties go to more won, then fewer lost."""
    carried = carried or {}
    taken = {who: list(filter(formula.takes, played.get(who, ()))) for who in (*played, *carried)}
    latest = max((each.day for series in taken.values() for each in series), default="")
    earlier = {who: [each for each in series if each.day < latest] for who, series in taken.items()}
    apart = () if formula.guests_ranked else guests
    before = {row.player: row.rank for row in _table(earlier, formula, apart, carried) if row.rank}
    return [
        replace(row, moved=before[row.player] - row.rank) if row.rank and row.player in before else row
        for row in _table(taken, formula, apart, carried)
    ]


def table_among(rows: Sequence[Row[Who]], players: Collection[Who]) -> list[Row[Who]]:
    """Ranks some of a table's players among themselves. Their scores and their order stay."""
    own = [row for row in rows if row.player in players]
    now = _ranked_anew({row.player: row.rank for row in own if row.rank})
    earlier = {row.player: row.rank + row.moved for row in own if row.rank and row.moved is not None}
    before = _ranked_anew(earlier)
    moved = {who: rank - now[who] for who, rank in before.items()}
    return [replace(row, rank=now.get(row.player), moved=moved.get(row.player)) for row in own]


def _ranked_anew(places: Mapping[Who, int]) -> dict[Who, int]:
    return dict(zip(places, ranks([(-place,) for place in places.values()]), strict=True))


def _table(
    played: Mapping[Who, Sequence[Series]],
    formula: Formula,
    apart: Collection[Who],
    carried: Mapping[Who, Carried],
) -> list[Row[Who]]:
    results = {who: results_of(series, formula) for who, series in played.items() if series or who in carried}
    expression = Expression(formula.expression) if formula.expression else None
    rows, merits, offered = [], {}, offered_to(results.values(), carried.values())
    for who, own in results.items():
        carry = carried.get(who, NOTHING)
        tally = count(own, len(played[who]), offered, formula, expression, carry)
        score, counted, missing, won, lost = tally
        shown = [
            Shown(each.label, _two_decimals(each.value), at not in counted) for at, each in enumerate(own)
        ]
        counts = (len(played[who]) + carry.series, len(counted) + carry.series, missing, won, lost)
        row = Row(who, None, _two_decimals(score or 0), *counts, shown, who in apart, undefined=score is None)
        rows.append(replace(row, carried_series=carry.series, carried_total=carry.total))
        merits[who] = (who not in apart, tally.ranked, *tally.merit)
    rows.sort(key=lambda row: merits[row.player], reverse=True)
    places = ranks([merits[row.player] for row in rows])
    return [
        replace(row, rank=at) if all(merits[row.player][:2]) else row
        for row, at in zip(rows, places, strict=True)
    ]


def offered_to(everyone: Iterable[Sequence[Result]], carried: Iterable[Carried]) -> int:
    held: Counter[str] = Counter()
    for own in everyone:
        held |= Counter(result.label for result in own)
    return held.total() + max((each.series for each in carried), default=0)


def count(
    own: Sequence[Result],
    series: int,
    offered: int,
    formula: Formula,
    expression: Expression | None,
    carry: Carried,
) -> Count:
    """Scores one player. `own` and `series` do not include the carry-over."""
    counted = _counted(own, formula, carry.series)
    kept = [own[at] for at in counted]
    total = Fraction(sum(result.value for result in kept) + carry.total)
    average = total / max(len(kept) + carry.series, formula.divisor or 1)
    won, lost = sum(each.won for each in kept) + carry.won, sum(each.lost for each in kept) + carry.lost
    score: Fraction | None = average if formula.method == "average" else total
    if expression:
        figures: dict[str, Fraction | int] = {
            "total": total,
            "average": average,
            "best": max((result.value for result in kept), default=Fraction(carry.total, carry.series or 1)),
            "series": series + carry.series,
            "counted": len(kept) + carry.series,
            "offered": offered,
            "missed": offered - len(own) - carry.series,
            "won": won,
            "lost": lost,
        }
        score = _value_of(expression, figures)
    missing = max((formula.minimum or 1) - sum(result.valid for result in own) - carry.series, 0)
    return Count(score, counted, missing, won, lost)


def results_of(played: Sequence[Series], formula: Formula) -> list[Result]:
    """Groups the series into the formula's unit, in the order of play."""
    in_order = sorted(played, key=lambda series: (series.day, series.number))
    if formula.unit in ("series", "place"):
        return [Result(each.day, each.total, each.won, each.lost) for each in in_order]
    by_month = formula.unit == "month"
    groups: dict[str, list[Series]] = defaultdict(list)
    for series in in_order:
        groups[series.day[:7] if by_month else series.day].append(series)
    results = []
    for label, group in groups.items():
        total, won, lost = add(series[:3] for series in group)
        valid = not by_month or len(group) >= (formula.month_minimum or 0)
        results.append(Result(label, Fraction(total, len(group)) if by_month else total, won, lost, valid))
    return results


def _counted(results: Sequence[Result], formula: Formula, carried: int) -> set[int]:
    """Picks the results that count. Carried series use up places among the best, and early drops."""
    valid = [at for at, result in enumerate(results) if result.valid]
    if formula.best or formula.drops:
        valid.sort(key=lambda at: (results[at].value, results[at].won, -results[at].lost), reverse=True)
    dropped = sum(carried < reached <= carried + len(valid) for reached in formula.drops)
    places = max(formula.best - carried, 0) if formula.best else None
    return set(valid[: max(len(valid) - dropped, 0 if carried else 1)][:places])


def _value_of(expression: Expression, figures: Mapping[str, Fraction | int]) -> Fraction | None:
    decimals = {name: Decimal(each.numerator) / each.denominator for name, each in figures.items()}
    value = expression.value(decimals)
    return None if value is None else Fraction(value)


def _two_decimals(score: Fraction | int) -> Decimal:
    return (Decimal(score.numerator) / score.denominator).quantize(Decimal("0.01"), ROUND_HALF_UP)
