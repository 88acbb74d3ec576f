"""A player's progress."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from coach import selectors
from coach.limits import asker_of
from coach.progress import Period, Progress
from coach.services import grades
from coach.wording import PARTS, THEMES
from core.pages import open_to_anyone
from engine.coach.themes import Part
from play import visitors

WORK = "analysis"
SHOWN = 4  # kinds of mistake
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 304, 10, 66  # of a chart


@open_to_anyone
@require_GET
def progress(request: HttpRequest) -> HttpResponse:
    profile = visitors.find_profile(request)
    found = grades.poll(profile, asker_of(request))
    parts = [
        part for part in Part if any(each.part is part for period in found.periods for each in period.parts)
    ]
    context = {
        "profile": profile,
        "report": found,
        "charts": [_chart(found, part) for part in parts],
        "mistakes": [(each, each.name, each.advice) for each in found.mistakes[:SHOWN]],
        "practice": found.practice and THEMES[found.practice][0],
        "score": selectors.puzzle_score(profile),
        "rating": found.puzzle_rating,
    }
    return render(request, "coach/progress.html", context)


def _chart(found: Progress, part: Part) -> dict[str, Any]:
    """All charts have the same scales. Whole numbers, because a float would get a German comma."""
    periods = found.periods
    lowest = min(accuracy.percent for each in periods for accuracy in each.parts)
    floor = min(lowest // 10 * 10, 80)
    own = {at: each for at, period in enumerate(periods) for each in period.parts if each.part is part}
    points = [
        (
            round(_LEFT + (_RIGHT - _LEFT) * (at / (len(periods) - 1) if periods[1:] else 0.5)),
            round(_BOTTOM - (_BOTTOM - _TOP) * (each.percent - floor) / (100 - floor)),
        )
        for at, each in own.items()
    ]
    figures = [(_label(found, periods[at]), each) for at, each in own.items()]
    return {
        "name": PARTS[part],
        "now": next((each for each in found.parts if each.part is part), None),
        "points": points,
        "floor": floor,
        "figures": figures,
        "first": figures[0][1].percent,
        "last": figures[-1][1].percent,
        "since": _label(found, periods[0]),
        "until": _label(found, periods[-1]),
    }


def _label(found: Progress, period: Period) -> str:
    if found.span == "month":
        return date_format(period.start, "YEAR_MONTH_FORMAT")
    day = date_format(period.start, "SHORT_DATE_FORMAT")
    return _("Week of %(day)s") % {"day": day} if found.span == "week" else day
