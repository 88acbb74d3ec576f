"""A player's grades, added up over time and by kind of mistake. Pages and API both use it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple
from uuid import UUID

from coach import selectors
from coach.models import Grade
from coach.wording import THEMES
from engine.coach.themes import CARD_PLAY, Part, Theme
from play.models import Profile

PERIODS = 12  # at most
RECENT = 100  # deals, which give today's accuracy and the commonest mistakes
EXAMPLES = 3
_MOST_DEALS = 5000

# From a day to the first day of its period, the finest first.
_SPANS: dict[str, Callable[[date], date]] = {
    "day": lambda day: day,
    "week": lambda day: day - timedelta(days=day.weekday()),
    "month": lambda day: day.replace(day=1),
}


class Accuracy(NamedTuple):
    part: Part
    percent: int
    choices: int


@dataclass(frozen=True)
class Period:
    start: date
    deals: int
    parts: list[Accuracy]  # those in which there was a choice


class Example(NamedTuple):
    review: UUID
    step: int
    day: date


@dataclass(frozen=True)
class Mistake:
    theme: Theme
    name: object
    advice: object
    count: int
    examples: list[Example]  # the latest whose reviews are still there


@dataclass(frozen=True)
class Progress:
    waiting: int  # deals that are still to be reviewed
    deals: int  # behind `parts` and `mistakes`
    parts: list[Accuracy]
    span: str
    periods: list[Period]  # the oldest first
    mistakes: list[Mistake]  # the commonest first
    puzzle_rating: int

    @property
    def practice(self) -> Theme | None:
        """The commonest mistake that there are puzzles for."""
        return next((each.theme for each in self.mistakes if each.theme in CARD_PLAY), None)


def progress_of(profile: Profile | None, *, waiting: int) -> Progress:
    rows = profile.grades.order_by("-day", "-pk")[:_MOST_DEALS] if profile else []
    grades = [each for each in rows if each.parts]
    span = next(
        (name for name, start in _SPANS.items() if len({start(each.day) for each in grades}) <= PERIODS),
        "month",
    )
    by_period = defaultdict(list)
    for each in grades:
        by_period[_SPANS[span](each.day)].append(each)
    periods = [Period(start, len(some), _parts(some)) for start, some in sorted(by_period.items())[-PERIODS:]]
    recent, rating = grades[:RECENT], selectors.puzzle_rating(profile)
    return Progress(waiting, len(recent), _parts(recent), span, periods, _mistakes(recent), rating)


def _parts(grades: Sequence[Grade]) -> list[Accuracy]:
    found = []
    for part in Part:
        if counted := [each.parts[part] for each in grades if each.parts and part in each.parts]:
            choices, marks = map(sum, zip(*counted, strict=True))
            found.append(Accuracy(part, marks // choices, choices))
    return found


def _mistakes(grades: Sequence[Grade]) -> list[Mistake]:
    """Of two that are as common, the one that was made last comes first."""
    faults = defaultdict(list)
    for grade in grades:
        for step, theme in grade.faults:
            faults[Theme(theme)].append(
                Example(grade.review_id, step, grade.day) if grade.review_id else None
            )
    found = [
        Mistake(theme, *THEMES[theme], len(made), list(filter(None, made))[:EXAMPLES])
        for theme, made in faults.items()
    ]
    return sorted(found, key=lambda each: -each.count)
