"""Why the engine refuses or doubts something, as data. The web layer puts it into words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Reason:
    code: str
    field: str
    values: Mapping[str, Any]


def reason(code: str, field: str = "", **values: Any) -> Reason:
    """A reason that is only a value in another one needs no field."""
    return Reason(code, field, values)


class RuleError(Exception):
    """Facts or a move that the rules do not allow."""

    def __init__(self, code: str, field: str = "move", **values: Any) -> None:
        super().__init__(code, field, values)
        self.reason = Reason(code, field, values)
