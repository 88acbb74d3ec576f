"""What players bring into a season from before the club kept its lists here."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _

from clubs.models import record_change
from core.errors import Conflict
from tournaments.calculations.formula import Formula
from tournaments.common.locks import lock_unfinished
from tournaments.models import CarryOver, Season
from tournaments.seasons.services.seasons import check_can_carry, check_no_category


def check_carry_over(season: Season, series: int) -> None:
    check_can_carry(Formula(**season.formula), series, "series")


@transaction.atomic
def add_carry_overs(season: Season, rows: Sequence[CarryOver]) -> list[CarryOver]:
    """A player gets one. Only merging two players leaves somebody with two, which add up."""
    lock_unfinished(season)
    check_no_category(season, "season")
    taken = set(season.carry_overs.values_list("player", flat=True))
    for row in rows:
        check_carry_over(season, row.series)
        if row.player_id in taken:
            message = _("%(name)s already has a carry-over in this season. Correct that one.")
            raise Conflict("has_carry_over", "player", message % {"name": row.player})
        taken.add(row.player_id)
        row.season = season
    record_change([season])
    return CarryOver.objects.bulk_create(rows)


@transaction.atomic
def change_carry_over(row: CarryOver, **figures: int) -> None:
    lock_unfinished(season := row.season)
    if "series" in figures:
        check_carry_over(season, figures["series"])
    stored = CarryOver.objects.filter(pk=row.pk)
    if not stored.exists():
        raise Http404
    stored.update(**figures)
    row.refresh_from_db()
    record_change([season])


@transaction.atomic
def remove_carry_overs(season: Season, ids: Iterable[UUID | str]) -> None:
    lock_unfinished(season)
    season.carry_overs.filter(pk__in=list(ids)).delete()
    record_change([season])
