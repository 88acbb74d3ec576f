"""The running totals of a Skat sheet, laid out for an SVG."""

from typing import Any

from engine.skat.tally import Tally

_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 350, 10, 176


def chart(tallies: list[Tally], names: list[str]) -> dict[str, Any] | None:
    if len(tallies) < 3:
        return None
    totals = [[row.total for row in tally.standings] for tally in tallies]
    low, high = min(map(min, totals)), max(map(max, totals))
    steps = (factor * 10**power for power in range(1, 9) for factor in (1, 2, 5))
    step: int = next(step for step in steps if high - low <= 5 * step)
    low, high = low // step * step, max(-(-high // step) * step, step if low == high else 0)

    def x(deal: int) -> int:
        return _LEFT + (_RIGHT - _LEFT) * deal // (len(totals) - 1)

    def y(total: int) -> int:
        return _BOTTOM - (_BOTTOM - _TOP) * (total - low) // (high - low)

    every = len(names) * -(-(len(totals) - 1) // (6 * len(names)))  # whole rounds
    return {
        "lines": [
            (name, " ".join(f"{x(deal)},{y(row[at])}" for deal, row in enumerate(totals)))
            for at, name in enumerate(names)
        ],
        "levels": [(total, y(total)) for total in range(low, high + 1, step)],
        "deals": [(deal, x(deal)) for deal in range(every, len(totals), every)],
    }
