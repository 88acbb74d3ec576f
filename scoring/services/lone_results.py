"""A player's result that has no table in the club. It stands on a sheet with one seat, as totals."""

from datetime import date

from django.db import transaction
from django.db.models import QuerySet

from clubs.models import Player
from scoring.games import Rules
from scoring.models import Seat, Sheet
from scoring.services.journal import Author, check_unsigned, locked
from scoring.services.sheets import blank_sheet, seats_for
from scoring.services.totals import enter_totals


@transaction.atomic
def enter_lone_result(
    player: Player, *, author: Author, rules: Rules, length: int, played_on: date, result: dict[str, int]
) -> Sheet:
    sheet = blank_sheet(player.owning_club, rules, 1, length=length, played_on=played_on)
    sheet.save()
    Seat.objects.bulk_create(seats_for(sheet, [player.pk]))
    return enter_totals(sheet, author=author, key="lone result", seats=[result]).state.sheet


@transaction.atomic
def delete_lone_results(sheets: QuerySet[Sheet]) -> None:
    for sheet in list(sheets.order_by("pk")):
        check_unsigned(locked(sheet))
        sheet.delete()
