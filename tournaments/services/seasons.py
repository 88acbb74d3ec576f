from dataclasses import asdict
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from clubs.errors import Conflict, Refused
from clubs.keys import digest
from clubs.models import Club, Player, User, note
from scoring.models import Action, Change, Seat, Sheet
from scoring.services.journal import check_unsigned, write
from scoring.services.sheets import open_sheet
from scoring.state import SheetState
from tournaments.models import Event, FinalRow, Nomination, Season, SeasonSheet, Table
from tournaments.reckoning.expression import MOST_CHARACTERS, NAMES, BadExpression, Expression
from tournaments.reckoning.formula import Formula
from tournaments.selectors.seasons import open_sheets_of, standings


@transaction.atomic
def start_season(
    club: Club, *, name: str, game: str, formula: Formula, adopt: bool = False, **details: Any
) -> Season:
    """`adopt` takes in the club's sheets and events of this game that are in no season yet."""
    check_formula(formula)
    season = Season(club=club, name=name, game=game, formula=asdict(formula), **details)
    if season.source and (season.source.source_id or season.source.game != game):
        raise Refused(
            "other_season",
            "lists_of",
            _("A side table needs a season of the same game with lists of its own."),
        )
    season.save()
    if adopt and not season.source:
        loose = club.sheets.filter(game=game, season_entry=None, table__series__event__division=None)
        SeasonSheet.objects.bulk_create(SeasonSheet(season=season, sheet=sheet) for sheet in loose)
        note(loose)
        Event.objects.filter(club=club, game=game, season=None, division=None).update(season=season)
    return season


@transaction.atomic
def change_season(season: Season, *, formula: Formula | None = None, **details: Any) -> None:
    _lock(season)
    if formula and _as_stored(formula) != _as_stored(Formula(**season.formula)):
        _check_unfinished(season, "formula")
        check_formula(formula)
        season.formula = asdict(formula)
    for name, value in details.items():
        setattr(season, name, value)
    season.save()


@transaction.atomic
def finish_season(season: Season, *, force: bool = False) -> None:
    """Freezes the table and its side tables. Neither a formula nor a correction changes them now."""
    _lock(season)
    if not season.finished:
        if not force and (count := open_sheets_of(season).count()):
            message = _("Sheets that are open or not confirmed would be left out for good: %(count)s.")
            raise Conflict("tables_open", "force", message % {"count": count})
        FinalRow.objects.bulk_create(
            FinalRow(season=season, player=row.player, figures=vars(row) | {"player": None})
            for row in standings(season)
        )
        season.finished = True
        season.save(update_fields=["finished"])
    for side_table in season.side_tables.all():
        finish_season(side_table, force=True)


@transaction.atomic
def reopen_season(season: Season) -> None:
    _lock(season)
    season.final_rows.all().delete()
    season.finished = False
    season.save(update_fields=["finished"])
    for side_table in season.side_tables.all():
        reopen_season(side_table)


@transaction.atomic
def delete_season(season: Season) -> None:
    _lock(season)
    _check_unfinished(season, "season")
    if season.entries.exists() or season.side_tables.exists():
        raise Conflict(
            "not_empty", "season", _("Only a side table, or a season without sheets, can be deleted.")
        )
    note(season.events.all())
    season.delete()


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


def check_takes_lists(season: Season | None, game: str) -> None:
    if season is None:
        return
    if season.game != game or season.source_id:
        raise Refused("other_season", "season", _("That season is for another game, or is a side table."))
    _check_unfinished(season, "season")


@transaction.atomic
def open_sheet_in(season: Season | None, club: Club, **details: Any) -> Sheet:
    sheet = open_sheet(club, **details)
    _place(sheet, season)
    return sheet


def count_toward(season: Season | None, sheet: Sheet, *, author: User) -> None:
    """None takes the sheet out of its season."""

    def edit(state: SheetState) -> tuple[SheetState, Change] | None:
        before = Season.objects.filter(entries__sheet=sheet).first()
        if season == before:
            return None
        if Table.objects.filter(sheet=sheet).exists():
            raise Conflict("in_use", "season", _("This sheet counts toward the season of its event."))
        check_unsigned(state.sheet)
        check_takes_lists(before, sheet.game)
        SeasonSheet.objects.filter(sheet=sheet).delete()
        note([before] if before else [])
        _place(sheet, season)
        return state, Change(action=Action.MOVED, note=season.name if season else "")

    write(sheet, edit, author=author)


@transaction.atomic
def nominate(season: Season, *, player: Player, day: date, series: int) -> Nomination:
    _lock(season)
    own, most = season.nominations.filter(player=player), Formula(**season.formula).nominations or 0
    if not most:
        raise Refused("no_nominations", "season", _("In this table, series count without being named."))
    if named := own.filter(day=day, series=series).first():
        return named
    if own.count() >= most:
        raise Conflict(
            "too_many", "player", _("%(name)s may name %(most)s series.") % {"name": player, "most": most}
        )
    nomination = Nomination(season=season, player=player, day=day, series=series)
    _check_beforehand(nomination)
    nomination.save()
    note([season])
    return nomination


@transaction.atomic
def withdraw_nomination(nomination: Nomination) -> None:
    _check_beforehand(nomination)
    nomination.delete()
    note([nomination.season])


def _check_beforehand(nomination: Nomination) -> None:
    _check_unfinished(nomination.season, "season")
    that_day = Seat.objects.filter(
        Q(sheet__deals__isnull=False) | Q(sheet__totals__isnull=False),
        player=nomination.player,
        sheet__played_on=nomination.day,
        sheet__season_entry__season=nomination.season.lists_of,
    ).distinct()
    in_an_event = that_day.filter(sheet__table__series__number=nomination.series).exists()
    if in_an_event or that_day.filter(sheet__table=None).count() >= nomination.series:
        raise Conflict(
            "has_begun", "series", _("That series has begun. A series is named before it is played.")
        )


def _place(sheet: Sheet, season: Season | None) -> None:
    check_takes_lists(season, sheet.game)
    if season:
        SeasonSheet.objects.create(sheet=sheet, season=season)


def _check_unfinished(season: Season, field: str) -> None:
    if season.finished:
        raise Conflict(
            "season_finished", field, _("“%(name)s” is finished, and its table is frozen.") % {"name": season}
        )


def _as_stored(formula: Formula) -> str:
    return digest(asdict(formula))


def _lock(season: Season) -> None:
    season.refresh_from_db(from_queryset=Season.objects.select_for_update(no_key=True))
