"""The running totals of a Skat sheet, laid out for an SVG."""

from typing import Any

from engine.skat.tally import Tally
from scoring.axis import axis

_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 350, 10, 176


def chart(tallies: list[Tally], names: list[str]) -> dict[str, Any] | None:
    if len(tallies) < 3:
        return None
    totals = [[row.total for row in tally.standings] for tally in tallies]
    scale = axis([total for row in totals for total in row])

    def x(deal: int) -> int:
        return _LEFT + (_RIGHT - _LEFT) * deal // (len(totals) - 1)

    def y(total: int) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * scale.share(total))

    every = len(names) * -(-(len(totals) - 1) // (6 * len(names)))  # whole rounds
    return {
        "lines": [
            (name, " ".join(f"{x(deal)},{y(row[at])}" for deal, row in enumerate(totals)))
            for at, name in enumerate(names)
        ],
        "levels": [(total, y(total)) for total in scale.levels],
        "deals": [(deal, x(deal)) for deal in range(every, len(totals), every)],
    }
