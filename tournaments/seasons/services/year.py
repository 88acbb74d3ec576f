"""A season's side tables by category, its regular dates and prizes, and the season after it."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from typing import Any

from django.db import transaction
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clubs.models import Player, User
from core.errors import Conflict, Refused
from core.models import NAME_LENGTH
from tournaments.calculations.formula import Formula
from tournaments.cash.ledger import book
from tournaments.common.locks import lock, lock_unfinished
from tournaments.models import CashEntry, Season
from tournaments.seasons.recurrence import months_later, recurring
from tournaments.seasons.selectors.categories import age_limit
from tournaments.seasons.selectors.dates import last_day_of, year_of
from tournaments.seasons.selectors.prizes import prizes_of
from tournaments.seasons.services.seasons import (
    check_no_side_table,
    check_nothing_paid,
    finish_season,
    name_of_category,
    start_season,
)
from tournaments.seasons.terms import with_later_years, years_in

_AGES: dict[str, str] = {"juniors_under": Season.Category.JUNIORS, "seniors_from": Season.Category.SENIORS}
_COPIED = (
    *("game", "category", "qualifiers", "public", "publishes_events", "length", "rules", "any_rules"),
    *("juniors_under", "seniors_from", "prizes", "starts_at", "venue", "ranked_years"),
)


@transaction.atomic
def set_categories(season: Season, categories: Collection[str] | None = None, **ages: int | None) -> None:
    """`ages` are `juniors_under` and `seniors_from`. What is left out stays as it is.

    A finished season may still get a side table, since that only regroups its final table.
    """
    lock(season)
    check_no_side_table(season)
    tables = {each.category: each for each in season.side_tables.exclude(category="")}
    wanted = tables.keys() if categories is None else categories
    for name, age in ages.items():
        before = age_limit(season, category := _AGES[name])
        setattr(season, name, age)
        is_frozen = season.finished and category in tables and category in wanted
        if is_frozen and age_limit(season, category) != before:
            raise Refused("invalid", name, _("The season is finished. Reopen it to change this age."))
    season.save()
    for category, table in tables.items():
        if category not in wanted:
            lock(table)
            check_nothing_paid(table, "categories")
            table.delete()
    for category in (each for each in Season.Category.values if each in wanted and each not in tables):
        like = {name: getattr(season, name) for name in ("club", "game", "formula")}
        table = season.side_tables.create(name=name_of_category(season, category), category=category, **like)
        if season.finished:
            finish_season(table, force=True)


@transaction.atomic
def set_dates(season: Season, *, days_off: Collection[date] | None = None, **details: Any) -> None:
    """`details` are `rhythm`, `first_date`, `starts_at` and `venue`. What is left out stays as it is."""
    lock_unfinished(season)
    check_no_side_table(season)
    season.set_fields(**details)
    if days_off is not None:
        season.days_off = sorted({day.isoformat() for day in days_off})
    if season.rhythm and details.keys() & {"rhythm", "first_date"}:
        _check_first_date(season)
    season.save()


@transaction.atomic
def pay_prizes(
    season: Season,
    player: Player | None = None,
    *,
    author: User | None,
    account: str = CashEntry.Account.CASH,
    seen: int | None = None,
) -> list[CashEntry]:
    """Books what one player, or everybody, still gets or gives back. `seen` is that sum on the screen."""
    lock(season)
    if not season.finished:
        raise Conflict("not_finished", "season", _("Finish the season first. Until then, prizes may change."))
    due = [each for each in prizes_of(season) if each.due and player in (None, each.player)]
    if due and seen not in (None, sum(each.due for each in due)):
        message = _("The amount has changed in the meantime. Please look at it again.")
        raise Conflict("stale_payment", "amount", message)
    details = {"club_id": season.club_id, "season": season, "account": account, "author": author}
    kind = CashEntry.Kind.PRIZE
    return book([CashEntry(kind=kind, player=each.player, amount=-each.due, **details) for each in due])


def proposal(season: Season) -> dict[str, Any]:
    """Returns the name and the dates of the season, a year later."""
    name = with_later_years(season.name, 1)
    if not years_in(name):
        name = f"{name[: NAME_LENGTH - 5]} {year_of(season) + 1}"
    days = {"starts_on": season.starts_on, "ends_on": season.ends_on}
    return {"name": name, **{field: day and months_later(day, 12) for field, day in days.items()}}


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


def _check_first_date(season: Season) -> None:
    if not (first := season.first_date):
        raise Refused("invalid", "first_date", _("Enter the first date."))
    if (last := last_day_of(season)) and first > last:
        message = _("The season ends on %(day)s.") % {"day": date_format(last)}
        raise Refused("invalid", "first_date", message)
    if (fitting := next(recurring(season.rhythm, first, first, date.max), first)) != first:
        message = _("That day does not fit “%(rhythm)s”. The next %(weekday)s that does is %(day)s.")
        values = {"rhythm": season.get_rhythm_display(), "weekday": date_format(first, "l")}
        raise Refused("invalid", "first_date", message % (values | {"day": date_format(fitting)}))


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
