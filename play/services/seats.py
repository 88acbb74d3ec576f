"""Taking a seat by its link, and giving it up."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.errors import Conflict
from clubs.keys import new_secret
from clubs.models import Player
from clubs.services import change_player
from play.match import Match
from play.models import Chair, Profile, Table
from play.services import steps
from play.services.tables import name_of
from scoring.models import Sheet
from scoring.services.journal import locked


def keep_seats(sheet: Sheet, **_details: Any) -> None:
    """A link is for a seat, and would otherwise give one player another's cards and score."""
    if Table.objects.filter(sheet=sheet).exists():
        raise Conflict("online", "sheet", _("This table plays online. Take its sheet offline first."))


def free_seat(sheet: Sheet, seat: int) -> None:
    """For a lost phone, or a link in the wrong hands. The old link and the old phone no longer work."""
    chair = get_object_or_404(Chair, table__sheet=sheet, table__for_club=True, seat=seat)

    @transaction.atomic
    def edit(match: Match) -> None:
        Chair.objects.filter(pk=chair.pk).update(profile=None, code=new_secret(), token=new_secret())
        match.chairs[seat - 1].profile = None
        steps.save(match)

    steps.change(Match.load(chair.table_id), edit)


def invited_to(code: str) -> Match:
    tables = Chair.objects.filter(code=code).values("table")
    return Match.load(get_object_or_404(Table, Q(code=code, for_club=False) | Q(pk__in=tables)).pk)


def chair_for(match: Match, code: str, profile: Profile | None) -> Chair:
    """The seat that this link gives: the one that the profile has already, or else a free one."""
    offered = [chair for chair in match.chairs if chair.code in (None, code)]
    own = next((chair for chair in match.chairs if profile and chair.profile_id == profile.pk), None)
    if own and own not in offered:
        raise Conflict("seated_twice", "code", _("You already have another seat at this table."))
    if match.table.finished and not (own or match.table.for_club):
        raise Conflict("finished", "code", _("This match is over."))
    if chair := own or next((chair for chair in offered if chair.vacant), None):
        return chair
    if match.table.for_club:
        raise Conflict(
            "seat_taken", "code", _("This seat is taken. The organiser can make a new link for it.")
        )
    raise Conflict("seat_taken", "code", _("All the seats at this table are taken."))


def join(match: Match, profile: Profile, *, code: str, name: str = "") -> tuple[Match, int]:
    """The table and the seat."""

    @transaction.atomic
    def edit(match: Match) -> None:
        locked(match.table.sheet)  # before the table's row, as when a deal is scored
        chair, table = chair_for(match, code, profile), match.table
        if not chair.vacant:
            return
        if not table.for_club:
            player = Player.objects.get(seats__sheet=table.sheet, seats__number=chair.seat)
            change_player(player, name=name or name_of(profile), guest=False, active=True)
        # Whoever sat here before may still have the old token, which would show these cards.
        chair.profile, chair.seen, chair.token = profile, timezone.now(), new_secret()
        chair.save(update_fields=["profile", "seen", "token"])
        table.away = [seat for seat in table.away if seat != chair.seat]
        match.reload_sheet()
        steps.deal_or_save(match)

    match = steps.change(match, edit)
    return match, chair_for(match, code, profile).seat
