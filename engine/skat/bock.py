"""What starts a Bock round, in which every deal counts double."""

from collections.abc import Iterable

from engine.skat.games import Game
from engine.skat.line import Line
from engine.skat.rules import BockTrigger


def triggers(line: Line, new_totals: Iterable[int]) -> set[BockTrigger]:
    """`new_totals` are the running totals that this line changed."""
    totals = [abs(total) for total in new_totals if abs(total) >= 100]
    fired: dict[BockTrigger, bool] = {
        "equal_digits": any(len(set(str(total)[-3:])) == 1 for total in totals),
        "hundreds": any(total % 100 == 0 for total in totals),
    }
    if line.facts and line.valuation:
        said, value = line.valuation.declaration, line.valuation.value
        fired |= {
            "lost_with_60": not line.won and line.facts.points == 60 and said.game is not Game.NULL,
            "grand_hand_won": line.won and said.game is Game.GRAND and said.hand,
            "kontra_won": "kontra" in line.doublings and not line.won,
            "re": "re" in line.doublings,
            "value_72": value >= 72,
            "value_96": value >= 96,
        }
    return {trigger for trigger, fires in fired.items() if fires}
