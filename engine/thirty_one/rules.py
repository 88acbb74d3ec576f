"""The rules that a table agrees on before the first deal."""

from dataclasses import dataclass
from typing import Literal

from engine.reasons import RuleError

SEATS = range(2, 10)

Counters = Literal["pennies", "bus"]
THREE_OF_A_KIND_VALUES = (30, 30.5)


@dataclass(frozen=True)
class Rules:
    three_of_a_kind: float | None = None
    knock_minimum: int | None = None
    lives: int = 4  # three pennies and the county, or the four places on the bus
    counters: Counters = "pennies"

    def __post_init__(self) -> None:
        if self.three_of_a_kind not in (None, *THREE_OF_A_KIND_VALUES):
            raise RuleError("no_such_three_of_a_kind", "three_of_a_kind")

    def allows_knock(self, value: float) -> bool:
        return value >= (self.knock_minimum or 0)


PRESETS = {"pennies": Rules(), "bus": Rules(counters="bus")}
