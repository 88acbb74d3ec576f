"""Setting the days on which a season plays regularly."""

from collections.abc import Collection
from datetime import date
from typing import Any

from django.db import transaction
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from core.errors import Refused
from tournaments.common.locks import lock_unfinished
from tournaments.models import Season
from tournaments.seasons.recurrence import recurring
from tournaments.seasons.selectors.dates import last_day_of
from tournaments.seasons.services.seasons import check_no_side_table


@transaction.atomic
def set_dates(season: Season, *, days_off: Collection[date] | None = None, **details: Any) -> None:
    """`details` are `rhythm`, `first_date`, `starts_at` and `venue`. What is left out stays as it is."""
    lock_unfinished(season)
    check_no_side_table(season)
    for name, value in details.items():
        setattr(season, name, value)
    if days_off is not None:
        season.days_off = sorted({day.isoformat() for day in days_off})
    if season.rhythm and details.keys() & {"rhythm", "first_date"}:
        _check_first_date(season)
    season.save()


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
