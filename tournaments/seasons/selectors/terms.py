"""Which season a sheet or an event belongs in."""

from datetime import date
from fractions import Fraction
from typing import Any, NamedTuple

from django.db.models import Count, Max, Min, QuerySet

from clubs.models import Club
from scoring.games import CARD_GAMES, rules_of
from scoring.models import Sheet
from tournaments.games import GAMES, series_length
from tournaments.models import Event, Season
from tournaments.seasons.selectors.seasons import open_seasons, sheets_of
from tournaments.seasons.terms import (
    Difference,
    Play,
    Terms,
    usual_dates,
    usual_length,
    usual_rules,
    years_in,
)

_SHEETS_COMPARED = 500  # the latest ones tell what is usual in a season


class Fit(NamedTuple):
    season: Season
    terms: Terms
    play: Play

    @property
    def differences(self) -> list[Difference]:
        return self.terms.differences(self.play)


def play_of_sheet(sheet: Sheet) -> Play:
    return Play(sheet.played_on, rules_of(sheet), sheet.length, sheet.seats.count())


def play_of_event(event: Event) -> Play:
    return Play(event.played_on, rules_of(event), series_length(event, event.table_size), event.table_size)


def plays_of(sheets: QuerySet[Sheet], most: int | None = None) -> dict[Any, Play]:
    """Describes the sheets by their ids, the latest first."""
    rows = sheets.annotate(size=Count("seats")).order_by("-played_on", "-created")
    found = rows.values_list("pk", "played_on", "game", "rules", "length", "size")[:most]
    return {
        pk: Play(day, CARD_GAMES[game].rules(**rules), length, size)
        for pk, day, game, rules, length, size in found
    }


def stated_terms(season: Season) -> Terms:
    """Returns only the terms that an owner has set."""
    rules = rules_of(season) if season.rules and not season.any_rules else None
    return Terms(season.starts_on, season.ends_on, Fraction(season.length) if season.length else None, rules)


def terms_of(season: Season, *, without: Sheet | None = None) -> Terms:
    """Fills in the terms that are not set from the season's name and its sheets, `without` one."""
    terms, sheets = stated_terms(season), sheets_of(season).exclude(pk__in=[without.pk] if without else [])
    if not (season.starts_on or season.ends_on):
        first, last = sheets.aggregate(Min("played_on"), Max("played_on")).values()
        usual = usual_dates(season.name, (first, last) if first else None)
        terms = terms._replace(starts_on=usual.starts_on, ends_on=usual.ends_on)
    plays = list(plays_of(sheets, _SHEETS_COMPARED).values())[::-1]
    if season.length is None:
        is_carried = not plays and season.carry_overs.exists()
        terms = terms._replace(length=GAMES[season.game].full_series if is_carried else usual_length(plays))
    if season.rules is None and not season.any_rules:
        terms = terms._replace(rules=usual_rules(plays))
    return terms


def fit_in(season: Season, play: Play, *, without: Sheet | None = None) -> Fit:
    """A formula that takes only part of the year narrows the season's dates."""
    terms, (first, last) = terms_of(season, without=without), _formula_days(season)
    if first or last:
        own = stated_terms(season)
        terms = terms._replace(
            starts_on=max(filter(None, [first, own.starts_on]), default=None),
            ends_on=min(filter(None, [last, own.ends_on]), default=None),
        )
    return Fit(season, terms, play)


def best_fit(club: Club, game: str, play: Play, *, prefer: Season | None = None) -> Fit | None:
    """Returns the open season that comes closest, which may still differ.

    Among several that fit, the preferred one wins, then one whose dates or name match, then the one last
    played in.
    """

    def closeness(fit: Fit) -> tuple[object, ...]:
        season, differences, named = fit.season, fit.differences, years_in(fit.season.name)
        is_dated = any([season.starts_on, season.ends_on, *_formula_days(season)])
        says_so = is_dated or bool(named and named.runs_on(play.day))
        last_played = latest[season.pk] or date.min
        return "day" not in differences, not differences, season == prefer, says_so, last_played

    seasons = open_seasons(club).filter(game=game)
    latest = dict(seasons.annotate(day=Max("entries__sheet__played_on")).values_list("pk", "day"))
    fits = (fit_in(season, play) for season in seasons if season.pk in latest)
    return max(fits, key=closeness, default=None)


def fitting_season(club: Club, game: str, play: Play, *, prefer: Season | None = None) -> Season | None:
    """Returns the season in which a sheet or an event counts by default."""
    fit = best_fit(club, game, play, prefer=prefer)
    return fit.season if fit and not fit.differences else None


def usual_season(event: Event, like: Event | None) -> Season | None:
    """Picks a new event's season. A copy of an event outside all seasons stays outside them."""
    if like and not like.season:
        return None
    return fitting_season(event.club, event.game, play_of_event(event), prefer=like.season if like else None)


def _formula_days(season: Season) -> list[date | None]:
    days = (season.formula.get(name) for name in ("first_day", "last_day"))
    return [date.fromisoformat(day) if day else None for day in days]
