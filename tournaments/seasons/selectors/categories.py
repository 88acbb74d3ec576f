"""Who is a woman, a junior or a senior in a season."""

from clubs.models import Player
from tournaments.calculations.ages import is_in_age_class, usual_age
from tournaments.models import Season
from tournaments.seasons.selectors.dates import year_of


def age_limit(season: Season, category: str) -> int | None:
    """Juniors are younger than this as the season's year begins, and seniors at least as old."""
    season = season.source or season
    own = {"juniors": season.juniors_under, "seniors": season.seniors_from}
    return own.get(category) or usual_age(category, year_of(season))


def players_in(season: Season, category: str) -> set[Player]:
    players = season.club.players
    if (limit := age_limit(season, category)) is None:
        return set(players.filter(woman=True))
    year = year_of(season)
    return {each for each in players.all() if is_in_age_class(category, limit, year, each.birth_year)}


def tables_of(season: Season) -> list[Season]:
    """Returns the season's own table, those of its categories, and then its cups."""
    main, order = season.source or season, [*Season.Category.values, ""]
    side_tables = main.side_tables.order_by("created")
    return [main, *sorted(side_tables, key=lambda each: order.index(each.category))]
