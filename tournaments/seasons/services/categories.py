"""A season's side tables for women, juniors and seniors."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from core.errors import Refused
from tournaments.common.locks import lock
from tournaments.models import Season
from tournaments.seasons.selectors.categories import age_limit
from tournaments.seasons.services.seasons import (
    check_no_side_table,
    check_nothing_paid,
    finish_season,
    name_of_category,
)

_AGES: dict[str, str] = {"juniors_under": Season.Category.JUNIORS, "seniors_from": Season.Category.SENIORS}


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
