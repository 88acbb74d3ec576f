"""The next season: the same settings, side tables and dates, and no results."""

from dataclasses import replace
from datetime import date
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from core.errors import Refused
from core.models import NAME_LENGTH
from tournaments.calculations.formula import Formula
from tournaments.common.locks import lock
from tournaments.models import Season
from tournaments.seasons.recurrence import months_later, recurring
from tournaments.seasons.selectors.dates import year_of
from tournaments.seasons.services.seasons import check_no_side_table, name_of_category, start_season
from tournaments.seasons.terms import with_later_years, years_in

_COPIED = (
    *("game", "category", "qualifiers", "public", "publishes_events", "length", "rules", "any_rules"),
    *("juniors_under", "seniors_from", "prizes", "starts_at", "venue", "ranked_years"),
)


def proposal(season: Season) -> dict[str, Any]:
    """Returns the name and the dates of the season, a year later."""
    name = with_later_years(season.name, 1)
    if not years_in(name):
        name = f"{name[: NAME_LENGTH - 5]} {year_of(season) + 1}"
    return {"name": name, **{each: _later(getattr(season, each), 12) for each in ("starts_on", "ends_on")}}


@transaction.atomic
def start_next_season(season: Season, **typed: Any) -> Season:
    """`typed` may replace the proposed name and dates. Days in formulas move as far as the season does."""
    lock(season)
    check_no_side_table(season)
    details = proposal(season) | typed
    if season.club.seasons.filter(name=details["name"], game=season.game, source=None).exists():
        message = _("There already is a season called “%(name)s”.") % details
        raise Refused("name_taken", "name", message)
    planned = Season(club=season.club, **details)
    years = year_of(planned) - year_of(season)
    months = 12 * years
    if season.starts_on and planned.starts_on:
        months += planned.starts_on.month - season.starts_on.month
    following = _copy(season, months, **details, **_rhythm(season, planned))
    for table in season.side_tables.order_by("created"):
        name = with_later_years(table.name, years)
        name = name_of_category(following, table.category) if table.category else name
        _copy(table, months, name=name, source=following)
    return following


def _copy(table: Season, months: int, **details: Any) -> Season:
    formula, days = Formula(**table.formula), {}
    for name in ("first_day", "last_day"):
        if day := getattr(formula, name):
            days[name] = months_later(date.fromisoformat(day), months).isoformat()
    settings = {name: getattr(table, name) for name in _COPIED}
    return start_season(table.club, formula=replace(formula, **days), **settings, **details)  # type: ignore[arg-type]


def _rhythm(season: Season, planned: Season) -> dict[str, Any]:
    """The dates go on in step, so that every other Friday stays every other Friday."""
    if not (season.rhythm and season.first_date):
        return {}
    since = planned.starts_on or date(year_of(planned), 1, 1)
    first = next(recurring(season.rhythm, season.first_date, since, date.max), season.first_date)
    return {"rhythm": season.rhythm, "first_date": first}


def _later(day: date | None, months: int) -> date | None:
    return day and months_later(day, months)
