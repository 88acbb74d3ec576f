"""What counts toward a season, and why, in words."""

from copy import copy
from datetime import date
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.models import Club
from scoring.games import CARD_GAMES, describe_rules
from scoring.models import Sheet
from tournaments.calculations.formula import Formula
from tournaments.common.wording import joined, points, short_date
from tournaments.games import GAMES
from tournaments.models import Event, Season
from tournaments.seasons.formula_wording import describe_formula
from tournaments.seasons.selectors.attendance import Attendance
from tournaments.seasons.selectors.categories import age_limit
from tournaments.seasons.selectors.dates import year_of
from tournaments.seasons.selectors.seasons import number_of, season_of
from tournaments.seasons.selectors.terms import Fit, best_fit, fit_in, play_of_event, play_of_sheet
from tournaments.seasons.terms import Play, Terms


def describe_terms(terms: Terms, game: str) -> str:
    length = GAMES[game].describe_length(terms.length) if terms.length else ""
    return joined(_dates(terms), length, terms.rules and describe_rules(terms.rules))


def describe_table(season: Season) -> str:
    """Says who is in the table, and by which formula."""
    limits: dict[str, str] = {
        Season.Category.JUNIORS: _("younger than %(age)s on 1 January %(year)s"),
        Season.Category.SENIORS: _("at least %(age)s on 1 January %(year)s"),
    }
    parts = [describe_formula(Formula(**season.formula))]
    if years := (season.source or season).ranked_years:
        text = ngettext("the championships of %(count)s year", "the championships of %(count)s years", years)
        parts.insert(0, text % {"count": years})
    if limit := limits.get(season.category):
        parts.insert(0, limit % {"age": age_limit(season, season.category), "year": year_of(season)})
    return " · ".join(parts)


def describe_attendance(attendance: Attendance) -> str:
    text = ngettext(
        "%(count)s day of play, with %(average)s players",
        "%(count)s days of play, with %(average)s players on average",
        len(attendance.days),
    )
    return text % {"count": len(attendance.days), "average": points(round(attendance.average, 1))}


def carried_over(series: int, total: int) -> str:
    text = ngettext(
        "carried over: %(count)s series, %(total)s points",
        "carried over: %(count)s series, %(total)s points",
        series,
    )
    return text % {"count": series, "total": total}


def what_counts(
    season: Season | None, club: Club, game: str, play: Play, *, sheet: Sheet | None = None
) -> str:
    """Says how a sheet or an event counts toward this season. It is empty if the club has none."""
    if season is None:
        return _in_no_season(best_fit(club, game, play))
    if why_not := _left_out(season, play.day):
        return why_not
    if (fit := fit_in(season, play, without=sheet)).differences:
        text = _("Counts toward “%(name)s” as a full series, although it does not fit.")
        return f"{text % {'name': season}} {_differences(fit)}"
    return _("Counts toward “%(name)s”.") % {"name": season}


def sheet_counts(sheet: Sheet, *, with_reasons: bool = True) -> str:
    """Without reasons this takes few queries, as the sheet's page needs after every deal."""
    if (season := season_of(sheet)) is None:
        if with_reasons:
            return what_counts(None, sheet.owning_club, sheet.game, play_of_sheet(sheet))
        has_seasons = Season.objects.filter(club=sheet.club_id, game=sheet.game, finished=False).exists()
        return _("Counts toward no season.") if has_seasons else ""
    if why_not := _left_out(season, sheet.played_on):
        return why_not
    formula, number = Formula(**season.formula), number_of(sheet, season)
    which = _("It is series %(number)s of its day.") % {"number": number}
    if formula.unit == "place" and not hasattr(sheet, "table"):
        return _("“%(name)s” counts places in events, and no single sheets.") % {"name": season}
    if formula.unit != "place" and formula.only_series and number not in formula.only_series:
        text = _("“%(name)s” counts only series %(numbers)s.")
        return f"{which} {text % {'name': season, 'numbers': ', '.join(map(str, formula.only_series))}}"
    counts = _("Counts toward “%(name)s”.") % {"name": season}
    if with_reasons:
        counts = what_counts(season, sheet.owning_club, sheet.game, play_of_sheet(sheet), sheet=sheet)
    return f"{counts} {which}"


def event_counts(event: Event) -> str:
    if event.division_id:
        return ""
    return what_counts(event.season, event.club, event.game, play_of_event(event))


def stops_fitting(event: Event, changes: dict[str, Any]) -> str:
    """Says how the changes would make the event differ from its running season, if at all."""
    changed = copy(event)
    changed.set_fields(**changes)
    if not event.season or event.season.finished or changed.season != event.season:
        return ""
    now = fit_in(event.season, play_of_event(event))
    then = now._replace(play=play_of_event(changed))
    return _differences(then) if set(then.differences) - set(now.differences) else ""


def announce_amendment(sheet: Sheet, changes: dict[str, Any], **_details: Any) -> str:
    """A corrected date or length never moves a sheet, so this says how it counts now."""
    return sheet_counts(sheet) if sheet.club_id and changes.keys() & {"played_on", "length", "order"} else ""


def _in_no_season(closest: Fit | None) -> str:
    if closest is None:
        return ""
    fits = _("It would fit “%(name)s”.") % {"name": closest.season}
    return f"{_('Counts toward no season.')} {_differences(closest) or fits}"


def _left_out(season: Season, day: date) -> str:
    formula = Formula(**season.formula)
    if season.finished:
        text = _("“%(name)s” is finished: what is played or corrected now does not change its table.")
        return text % {"name": season}
    if not formula.takes_day(day.isoformat()):
        text = _("Does not count: the formula of “%(name)s” leaves out %(day)s.")
        return text % {"name": season, "day": short_date(day)}
    return ""


def _differences(fit: Fit) -> str:
    season, terms, play = fit
    per_round = CARD_GAMES[season.game].deals_per_round(play.seats)
    values = {
        "name": season,
        "dates": _dates(terms),
        "day": short_date(play.day),
        "usual": round((terms.length or 0) * per_round),
        "deals": play.deals or _("an open end"),
        "usual_rules": terms.rules and describe_rules(terms.rules),
        "rules": describe_rules(play.rules),
    }
    texts = {
        "day": _("“%(name)s” runs %(dates)s, and this is on %(day)s."),
        "length": _("A series of “%(name)s” has %(usual)s deals at this table, and this has %(deals)s."),
        "rules": _("“%(name)s” is played by “%(usual_rules)s”, and this by “%(rules)s”."),
    }
    return " ".join(texts[each] % values for each in fit.differences)


def _dates(terms: Terms) -> str:
    first, last = terms.starts_on, terms.ends_on
    if first and last:
        return _("from %(first)s until %(last)s") % {"first": short_date(first), "last": short_date(last)}
    if first:
        return _("from %(first)s") % {"first": short_date(first)}
    return _("until %(last)s") % {"last": short_date(last)} if last else ""
