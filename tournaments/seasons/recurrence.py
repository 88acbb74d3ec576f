"""Dates that recur, such as every other Friday or the second Friday of each month."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date

_LAST = -1
_EVERY = {"weekly": 1, "two_weeks": 2, "three_weeks": 3, "four_weeks": 4}  # weeks
_IN_THE_MONTH = {
    "first": {1},
    "second": {2},
    "third": {3},
    "fourth": {4},
    "last": {_LAST},
    "first_third": {1, 3},
    "second_fourth": {2, 4},
}


def recurring(rhythm: str, first: date, since: date, until: date) -> Iterator[date]:
    """Yields the dates from `since` to `until`. They begin with `first`, and fall on its day of the week."""
    step = 7 * _EVERY.get(rhythm, 1)
    start = max(first, since).toordinal()
    start += (first.toordinal() - start) % step
    days = map(date.fromordinal, range(start, until.toordinal() + 1, step))
    return (day for day in days if rhythm in _EVERY or _IN_THE_MONTH[rhythm] & _weeks_of(day))


def months_later(day: date, months: int) -> date:
    """The last day of a month stays the last."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    year = min(max(year, date.min.year), date.max.year)
    last = monthrange(year, month + 1)[1]
    is_last = day.day == monthrange(day.year, day.month)[1]
    return date(year, month + 1, last if is_last else min(day.day, last))


def _weeks_of(day: date) -> set[int]:
    is_last = day.day + 7 > monthrange(day.year, day.month)[1]
    return {(day.day + 6) // 7, *[_LAST] * is_last}
