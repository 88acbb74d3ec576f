"""The statistics in words."""

from django.utils.formats import date_format, number_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from stats.calculations.figures import Share
from stats.calculations.records import Kind, Mark

RECORDS = {
    "best_series": _("Best series"),
    "most_won": _("Most games won in a series"),
    "highest_game": _("Highest game"),
    "dearest_loss": _("Dearest lost game"),
    "games_in_a_row": _("Games won in a row"),
    "best_year": _("Best average in a year"),
    "most_wins": _("Most first places"),
    "wins_in_a_row": _("First places in a row"),
    "knocks_in_a_row": _("Knocks held in a row"),
    "most_thirty_ones": _("Most hands of 31"),
    "most_series": _("Most series played"),
}


def record_name(kind: Kind) -> str:
    values = {"record": RECORDS[kind.name], "deals": kind.deals}
    return gettext("%(record)s (up to %(deals)s deals)") % values if kind.deals else str(values["record"])


def record_value(mark: Mark, kind: Kind) -> str:
    return f"−{mark.value}" if kind.name == "dearest_loss" else str(mark.value)


def record_day(mark: Mark, kind: Kind) -> str:
    if kind.name == "best_year":
        return str(mark.day.year)
    return date_format(mark.day, "DATE_FORMAT") if mark.sheet else ""


def percent(value: float | None) -> str:
    """Only all is 100, and only none is 0."""
    if value is None:
        return "–"
    if 0 < value < 0.1:
        return _with_sign("<" + number_format(0.1))
    if 99.5 <= value < 100:
        return _with_sign(">99")
    return _with_sign(number_format(round(value, 1), 1) if 0 < value < 9.95 else str(round(value)))


def chance(value: float, runs: int) -> str:
    """A simulation proves nothing impossible, and nothing certain."""
    if runs and not 0.01 <= value <= 0.99:
        return _with_sign("<1" if value < 0.01 else ">99")
    return _with_sign(str(round(100 * value)))


def out_of(share: Share) -> str:
    return gettext("%(part)s of %(whole)s") % share._asdict()


def _with_sign(figure: str) -> str:
    return gettext("%(figure)s%%") % {"figure": figure}
