from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.errors import Refused
from clubs.models import Club, User
from scoring.models import Action, Change, Sheet
from scoring.services.journal import check_unsigned, write
from scoring.services.sheets import open_sheet
from scoring.state import SheetState
from tournaments.formula import Formula
from tournaments.models import Season, SeasonSheet


@transaction.atomic
def start_season(club: Club, *, name: str, game: str, formula: Formula, adopt: bool = False) -> Season:
    """`adopt` takes in the club's sheets of this game that are in no season yet."""
    season = Season.objects.create(club=club, name=name, game=game, formula=asdict(formula))
    if adopt:
        loose = club.sheets.filter(game=game, season_entry=None)
        SeasonSheet.objects.bulk_create(SeasonSheet(season=season, sheet=sheet) for sheet in loose)
    return season


def change_season(season: Season, *, name: str, formula: Formula) -> None:
    season.name, season.formula = name, asdict(formula)
    season.save(update_fields=["name", "formula"])


@transaction.atomic
def open_sheet_in(season: Season | None, club: Club, **details: Any) -> Sheet:
    sheet = open_sheet(club, **details)
    _place(sheet, season)
    return sheet


def count_toward(season: Season | None, sheet: Sheet, *, author: User) -> None:
    """None takes the sheet out of its season."""

    def edit(state: SheetState) -> tuple[SheetState, Change] | None:
        if season == Season.objects.filter(entries__sheet=sheet).first():
            return None
        check_unsigned(state.sheet)
        SeasonSheet.objects.filter(sheet=sheet).delete()
        _place(sheet, season)
        return state, Change(action=Action.MOVED, note=season.name if season else "")

    write(sheet, edit, author=author)


def _place(sheet: Sheet, season: Season | None) -> None:
    if season is None:
        return
    if (season.club_id, season.game) != (sheet.club_id, sheet.game):
        raise Refused("other_season", "season", _("That season belongs to another game or another club."))
    SeasonSheet.objects.create(sheet=sheet, season=season)
