"""Bounds that the forms and the API share, far above what a table brings."""

from typing import Any

from scoring.models import MOST_DEALS


def _between(least: int, most: int) -> dict[str, Any]:
    return {"min_value": least, "max_value": most}


FIGURE = _between(-1_000_000, 1_000_000)
DEALS = _between(1, MOST_DEALS)
BIERLACHS_LIMIT = _between(100, 10_000)
BONUS_AT_FIVE = _between(0, 100)
STAKE = _between(0, 100)
KNOCK_MINIMUM = _between(0, 30)
LIVES = _between(1, 9)
