"""A season's formula in words."""

import re
from collections.abc import Sequence
from datetime import date

from django.utils.translation import get_language, gettext, ngettext
from django.utils.translation import gettext_lazy as _

from tournaments.calculations.expression import NAMES
from tournaments.calculations.formula import Formula, Row
from tournaments.common.wording import joined, short_date

FORMULA_PRESETS = {
    "sum": _("Sum of all series"),
    "average": _("Average, from 20 series"),
    "best_7": _("The best 7 evenings"),
    "attendance_bonus": _("Average, with a bonus for attendance"),
    "divisor": _("Average over at least 24 series"),
    "drops": _("Average, the worst results dropped"),
    "absence": _("Average, with a penalty for absence"),
    "first_series": _("Series 1 of each evening"),
    "second_series": _("Series 2 of each evening"),
    "evenings": _("Average, from 20 evenings"),
    "months": _("Monthly averages"),
    "cup_round": _("Cup round: 4 series named beforehand"),
    "ranking_points": _("Ranking points by place"),
}


def localized_expression(expression: str) -> str:
    """Returns the expression with its names in the reader's language."""
    words = NAMES if get_language() == "de" else {word: name for name, word in NAMES.items()}
    return re.sub(r"[a-zA-Z]+", lambda found: words.get(found[0].lower(), found[0]), expression)


def describe_formula(formula: Formula) -> str:
    units = {
        "series": "",
        "evening": gettext("by evening"),
        "month": gettext("by month"),
        "place": gettext("ranking points: %(points)s") % {"points": _listed(formula.place_points)},
    }
    return joined(
        localized_expression(formula.expression)
        or (gettext("sum") if formula.method == "sum" else gettext("average")),
        units[formula.unit],
        formula.unit == "month"
        and formula.month_minimum
        and gettext("%(count)s series a month") % {"count": formula.month_minimum},
        formula.best and gettext("best %(count)s") % {"count": formula.best},
        formula.minimum and gettext("ranked from %(count)s results") % {"count": formula.minimum},
        formula.divisor and gettext("divided by at least %(count)s") % {"count": formula.divisor},
        formula.drops and gettext("the worst dropped at %(counts)s") % {"counts": _listed(formula.drops)},
        formula.only_series
        and gettext("only series %(numbers)s") % {"numbers": _listed(formula.only_series)},
        formula.nominations and gettext("%(count)s series named beforehand") % {"count": formula.nominations},
        (formula.first_day or formula.last_day) and f"{_day(formula.first_day)} – {_day(formula.last_day)}",
    )


def shortfall(row: Row, unit: str) -> str:
    """Says why a player has no rank yet."""
    if row.apart:
        return ""
    if row.undefined:
        return gettext("the formula gives no value")
    count = row.missing
    texts = {
        "series": ngettext("needs %(count)s more series", "needs %(count)s more series", count),
        "evening": ngettext("needs %(count)s more evening", "needs %(count)s more evenings", count),
        "month": ngettext("needs %(count)s more month", "needs %(count)s more months", count),
        "place": ngettext("needs %(count)s more event", "needs %(count)s more events", count),
    }
    return texts[unit] % {"count": count} if count else ""


def _listed(figures: Sequence[int]) -> str:
    return ", ".join(map(str, figures[:12])) + ("…" if len(figures) > 12 else "")


def _day(day: str | None) -> str:
    return short_date(date.fromisoformat(day)) if day else ""
