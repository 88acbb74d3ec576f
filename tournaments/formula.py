"""From each player's series to a season table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Generic, Literal, NamedTuple, TypeVar

from engine.ranking import ranks

Who = TypeVar("Who")
Method = Literal["sum", "average"]


class Series(NamedTuple):
    total: int
    won: int
    lost: int


@dataclass(frozen=True)
class Formula:
    method: Method = "sum"
    best: int | None = None
    minimum: int | None = None


@dataclass(frozen=True)
class Row(Generic[Who]):
    player: Who
    rank: int | None  # None below the minimum
    score: Decimal
    series: int
    counted: int
    missing: int  # series still needed for a rank
    won: int
    lost: int


def season_table(played: Mapping[Who, Sequence[Series]], formula: Formula) -> list[Row[Who]]:
    """Best first, then those below the minimum. Ties go to more games won, then to fewer lost."""
    counted = {
        who: sorted(series, key=_merit, reverse=True)[: formula.best] for who, series in played.items()
    }
    missing = {who: max((formula.minimum or 0) - len(series), 0) for who, series in played.items()}
    merits = {who: _season_merit(series, formula.method) for who, series in counted.items()}
    order = sorted(played, key=lambda who: (not missing[who], merits[who]), reverse=True)
    places = ranks([(not missing[who], merits[who]) for who in order])
    return [
        Row(
            player=who,
            rank=None if missing[who] else place,
            score=_two_decimals(merits[who][0]),
            series=len(played[who]),
            counted=len(counted[who]),
            missing=missing[who],
            won=merits[who][1],
            lost=-merits[who][2],
        )
        for who, place in zip(order, places, strict=True)
    ]


def _merit(series: Series) -> tuple[int, int, int]:
    return series.total, series.won, -series.lost


def _season_merit(counted: Sequence[Series], method: Method) -> tuple[Fraction, int, int]:
    total, won, lost = map(sum, zip(*counted, strict=True))
    return Fraction(total, len(counted) if method == "average" else 1), won, -lost


def _two_decimals(score: Fraction) -> Decimal:
    return (Decimal(score.numerator) / score.denominator).quantize(Decimal("0.01"), ROUND_HALF_UP)
