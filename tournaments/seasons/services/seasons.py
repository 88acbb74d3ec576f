from dataclasses import asdict
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import Q, Sum
from django.utils.translation import gettext as _

from clubs.models import Club, Player, User, record_change
from core.errors import Conflict, Refused
from core.models import NAME_LENGTH, raise_version
from core.secrets import digest
from scoring.models import Action, Change, Sheet
from scoring.services.journal import check_unsigned, write
from scoring.services.sheets import open_sheet
from scoring.state import SheetState
from tournaments.calculations.expression import MOST_CHARACTERS, NAMES, BadExpression, Expression
from tournaments.calculations.formula import Formula
from tournaments.common.locks import check_unfinished, lock, lock_unfinished
from tournaments.events.services.lock import lock_events
from tournaments.models import Event, FinalRow, Nomination, Season, SeasonSheet, Series, SeriesNumber, Table
from tournaments.seasons.selectors.seasons import (
    carried_in,
    season_of,
    series_numbers,
    sheets_of,
    standings,
    unsettled_sheets_of,
)
from tournaments.seasons.selectors.terms import play_of_event, plays_of, stated_terms


@transaction.atomic
def start_season(
    club: Club, *, name: str, game: str, formula: Formula, adopt: bool = False, **details: Any
) -> Season:
    """`adopt` takes in the club's sheets and events that are in no season yet, and fit what is stated."""
    check_formula(formula)
    season = Season(club=club, name=name, game=game, formula=asdict(formula), **details)
    if season.source and (season.source.source_id or season.source.game != game):
        message = _("A side table needs a season of the same game with lists of its own.")
        raise Refused("other_season", "lists_of", message)
    _check_settings(season)
    season.save()
    if adopt and not season.source:
        _adopt(season)
    if season.publishes_events:
        _publish_events(season)
    return season


@transaction.atomic
def change_season(season: Season, *, formula: Formula | None = None, **details: Any) -> None:
    """Other dates, lengths and rules hold for the sheets to come. Those in the season stay."""
    if details.keys() & {"public", "publishes_events"}:
        lock_events(season.club_id)
    lock(season)
    published_events, former_name = season.publishes_events, season.name
    if details.get("public") is False:
        details.setdefault("publishes_events", False)
    if formula and digest(asdict(formula)) != digest(asdict(Formula(**season.formula))):
        check_unfinished(season, "formula")
        check_no_category(season, "formula")
        check_formula(formula)
        if carried := carried_in(season).values():
            check_can_carry(formula, max(each.series for each in carried), "formula")
        season.formula = asdict(formula)
    season.set_fields(**details)
    _check_settings(season)
    season.save()
    _update_categories(season, is_renamed=season.name != former_name)
    if season.publishes_events != published_events:
        _publish_events(season)


@transaction.atomic
def finish_season(season: Season, *, force: bool = False) -> None:
    """Freezes the table and its side tables. Neither a formula nor a correction changes them now."""
    lock(season)
    if not season.finished:
        if season.source and not season.source.finished:
            check_no_category(season, "season")
        if not force and (count := unsettled_sheets_of(season).count()):
            message = _(
                "Sheets with results that would be left out for good "
                "(open, not confirmed, or with deals waiting): %(count)s."
            )
            raise Conflict("tables_open", "force", message % {"count": count})
        FinalRow.objects.bulk_create(
            FinalRow(season=season, player=row.player, figures=vars(row) | {"player": None})
            for row in standings(season)
        )
        season.save_fields(finished=True)
    for side_table in season.side_tables.all():
        finish_season(side_table, force=True)


@transaction.atomic
def reopen_season(season: Season) -> None:
    lock(season)
    if season.source and season.source.finished:
        check_no_category(season, "season")
    season.final_rows.all().delete()
    season.save_fields(finished=False)
    for side_table in season.side_tables.all():
        reopen_season(side_table)


@transaction.atomic
def delete_season(season: Season) -> None:
    lock_unfinished(season)
    if season.entries.exists() or season.side_tables.filter(category="").exists():
        message = _("Only a side table, or a season without sheets, can be deleted.")
        raise Conflict("not_empty", "season", message)
    if season.carry_overs.exists():
        raise Conflict("not_empty", "season", _("This season has carry-overs. Remove them first."))
    for table in (season, *season.side_tables.all()):
        check_nothing_paid(table, "season")
    record_change([*season.events.all(), *filter(None, [season.source])])
    for table in season.side_tables.all():
        table.delete()
    season.delete()


def name_of_category(season: Season, category: str) -> str:
    ending = f": {Season.Category(category).label}"
    return season.name[: NAME_LENGTH - len(ending)] + ending


def check_no_side_table(season: Season) -> None:
    if season.source_id:
        raise Refused("other_season", "season", _("This is set on the season, and not on its side table."))


def check_no_category(season: Season, field: str) -> None:
    if season.category:
        message = _("“%(name)s” follows its season. Do this there.") % {"name": season}
        raise Refused("other_season", field, message)


def check_nothing_paid(season: Season, field: str) -> None:
    standing = season.payments.filter(reverses=None, reversal=None)
    if standing.exists() or season.payments.aggregate(paid=Sum("amount"))["paid"]:
        message = _("Prizes of “%(name)s” have been paid. Reverse them in the cash book first.")
        raise Conflict("not_empty", field, message % {"name": season})


def check_formula(formula: Formula) -> None:
    if formula.unit == "place" and not formula.place_points:
        raise Refused("invalid", "place_points", _("Say how many points each place earns."))
    if formula.first_day and formula.last_day and formula.first_day > formula.last_day:
        raise Refused("invalid", "last_day", _("The last day lies before the first."))
    try:
        if formula.expression:
            Expression(formula.expression)
    except BadExpression as error:
        texts = {
            "too_long": _("A formula can be up to %(most)s characters long."),
            "unreadable": _("The formula cannot be read. Check its brackets and signs."),
            "comma": _(
                "“%(part)s” is unclear. Write a decimal with a point, "
                "and a space after a comma between two numbers."
            ),
            "unknown_name": _("The formula does not know “%(part)s”. It knows: %(names)s."),
            "arguments": _("“%(part)s” has the wrong number of figures in its brackets."),
            "not_arithmetic": _("“%(part)s” is not arithmetic."),
        }
        names = ", ".join(f"{name} ({word})" for name, word in NAMES.items())
        values = {"part": error.part, "most": MOST_CHARACTERS, "names": names}
        raise Refused(f"expression_{error.code}", "expression", texts[error.code] % values) from None


def check_can_carry(formula: Formula, series: int, field: str) -> None:
    if not formula.can_carry(series):
        message = _(
            "A carry-over of %(count)s series does not tell its evenings, months or best results, "
            "which this formula needs. Enter those results one by one, or choose another formula."
        )
        raise Refused("no_carry_over", field, message % {"count": series})


def check_takes_lists(season: Season | None, game: str) -> None:
    check_move(None, season, game)


def check_move(before: Season | None, after: Season | None, game: str) -> None:
    """Locks both seasons, for a sheet or an event that goes from the one to the other."""
    if after and (after.game != game or after.source_id):
        raise Refused("other_season", "season", _("That season is for another game, or is a side table."))
    if after and after.ranked_years:
        raise Refused("other_season", "season", _("This ranking counts all championships, and nothing else."))
    _lock_all(before, after)
    for season in filter(None, (before, after)):
        check_unfinished(season, "season")


def check_still_counts(event: Event, *, force: bool) -> None:
    """Refuses to seat a series in a finished season, unless `force` is set."""
    _lock_all(season := event.season)
    if season and season.finished and not force:
        message = _("“%(name)s” is finished, so a new series would not count toward it.")
        raise Conflict("season_finished", "force", message % {"name": season})


@transaction.atomic
def open_sheet_in(season: Season | None, club: Club, *, series: int | None = None, **details: Any) -> Sheet:
    sheet = open_sheet(club, **details)
    check_takes_lists(season, sheet.game)
    SeriesNumber.objects.create(sheet=sheet, number=series)
    if season:
        SeasonSheet.objects.create(sheet=sheet, season=season)
    return sheet


def count_toward(season: Season | None, sheet: Sheet, *, author: User | None, **numbered: int | None) -> None:
    """None takes the sheet out of its season. `series` is its number of the day, or None for the next."""

    def edit(state: SheetState) -> tuple[SheetState, Change] | None:
        before = season_of(sheet)
        was = SeriesNumber.objects.filter(sheet=sheet).values_list("number", flat=True).first()
        if (season, number := numbered.get("series", was)) == (before, was):
            return None
        if Table.objects.filter(sheet=sheet).exists():
            raise Conflict("in_use", "season", _("This sheet counts toward the season of its event."))
        check_unsigned(state.sheet)
        check_move(before, season, sheet.game)
        SeriesNumber.objects.update_or_create(sheet=sheet, defaults={"number": number})
        SeasonSheet.objects.filter(sheet=sheet).delete()
        record_change([before] if before else [])
        if season:
            SeasonSheet.objects.create(sheet=sheet, season=season)
        words = [season.name if season else "", str(Series(number=number)) if number else ""]
        return state, Change(action=Action.MOVED, note=", ".join(filter(None, words)))

    write(sheet, edit, author=author)


@transaction.atomic
def nominate(season: Season, *, player: Player, day: date, series: int) -> Nomination:
    lock(season)
    check_no_category(season, "season")
    own, most = season.nominations.filter(player=player), Formula(**season.formula).nominations or 0
    if not most:
        raise Refused("no_nominations", "season", _("In this table, series count without being named."))
    if named := own.filter(day=day, series=series).first():
        return named
    if own.count() >= most:
        message = _("%(name)s may name %(most)s series.") % {"name": player, "most": most}
        raise Conflict("too_many", "player", message)
    nomination = Nomination(season=season, player=player, day=day, series=series)
    _check_beforehand(nomination)
    nomination.save()
    record_change([season])
    return nomination


@transaction.atomic
def withdraw_nomination(nomination: Nomination) -> None:
    _check_beforehand(nomination)
    nomination.delete()
    record_change([nomination.season])


def release_sheet(sheet: Sheet, **_details: Any) -> None:
    """Answers `scoring.signals.about_to_give_back`. No season's table changes as a side effect."""
    if entry := SeasonSheet.objects.filter(sheet=sheet).first():
        message = _("This list counts toward “%(name)s”. Take it out of that season first.")
        raise Conflict("in_use", "sheet", message % {"name": entry.season})
    SeriesNumber.objects.filter(sheet=sheet).delete()


@transaction.atomic
def _lock_all(*seasons: Season | None) -> None:
    for season in sorted(filter(None, seasons), key=lambda each: each.pk):
        lock(season)


def _check_beforehand(nomination: Nomination) -> None:
    lock_unfinished(season := nomination.season)
    numbers, named = series_numbers(season, nomination.day), (nomination.player_id, nomination.series)
    that_series = [sheet for (sheet, player), number in numbers.items() if (player, number) == named]
    if Sheet.objects.filter(Q(deals__isnull=False) | Q(totals__isnull=False), pk__in=that_series).exists():
        message = _("That series has begun. A series is named before it is played.")
        raise Conflict("has_begun", "series", message)


def _update_categories(season: Season, *, is_renamed: bool) -> None:
    for table in season.side_tables.exclude(category=""):
        name = name_of_category(season, table.category) if is_renamed else table.name
        table.save_fields(name=name, formula=season.formula)


def _check_settings(season: Season) -> None:
    if season.starts_on and season.ends_on and season.starts_on > season.ends_on:
        raise Refused("invalid", "ends_on", _("The last day lies before the first."))
    if season.publishes_events and (season.source_id or not season.public):
        message = _("Only a published season with lists of its own can publish its evenings.")
        raise Refused("invalid", "publishes_events", message)


def _publish_events(season: Season) -> None:
    raise_version(season.events.all(), public=season.publishes_events)


def _adopt(season: Season) -> None:
    club, terms = season.club, stated_terms(season)
    free = club.events.filter(game=season.game, season=None, division=None)
    events = [event.pk for event in free if not terms.differences(play_of_event(event))]
    loose = club.sheets.filter(game=season.game, season_entry=None)
    sheets = [pk for pk, play in plays_of(loose.filter(table=None)).items() if not terms.differences(play)]
    sheets += loose.filter(table__series__event__in=events).values_list("pk", flat=True)
    SeasonSheet.objects.bulk_create(SeasonSheet(season=season, sheet_id=pk) for pk in sheets)
    record_change(sheets_of(season))
    free.filter(pk__in=events).update(season=season)
