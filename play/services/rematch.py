"""Another game for the same seats and rules. The others are asked, and the new table waits for them."""

from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _

from core.errors import Conflict, Refused
from core.live import notify
from core.models import raise_version
from play.match import Match
from play.models import Chair, OnlineTable, Profile
from play.services import seats, tables, updates
from scoring.services.journal import locked
from scoring.services.sheets import open_clubless_sheet


@transaction.atomic
def play_again(match: Match, seat: int) -> tuple[Match, int]:
    """The new table, and the seat at it. Whoever asks second sits down at the one that the first opened."""
    match, profile = _read_again(match, seat)
    old = match.table
    if new := match.rematch:
        return seats.join(new, profile, code=new.table.code, seat=seat)
    away = [chair.seat for chair in match.chairs if chair.vacant]
    chairs = [
        Chair(seat=seat, profile=profile)
        if chair.seat == seat
        else Chair(seat=chair.seat, bot=chair.bot, kept_for_id=chair.profile_id or chair.kept_for_id)
        for chair in match.chairs
    ]
    names = [each.player.name for each in match.state.seats]
    sheet = open_clubless_sheet(names=names, rules=match.state.tally.rules, length=old.sheet.length)
    new = tables.set_up(sheet, chairs, level=old.level, pace=old.pace, clock=old.clock, away=away)
    # The new version brings the question to the others' pages.
    raise_version(OnlineTable.objects.filter(pk=old.pk), rematch=new.table)
    notify(old.pk)
    return new, seat


@transaction.atomic
def decline(match: Match, seat: int) -> None:
    """Tells those who wait. The seat can still be taken, for as long as it is free."""

    def edit(new: Match) -> None:
        if not new.chairs[seat - 1].vacant:
            raise Conflict("seat_taken", "table", _("Your seat in the new game is already taken."))
        if seat not in new.table.declined:
            new.table.declined = [*new.table.declined, seat]
            updates.save(new)

    if not (new := _read_again(match, seat)[0].rematch):
        raise Refused("not_now", "table", _("Nobody has asked for another game."))
    updates.apply(new, edit)


def _read_again(match: Match, seat: int) -> tuple[Match, Profile]:
    locked(match.table.sheet)
    profile, match = match.chairs[seat - 1].profile, Match.load(match.table.pk)
    if profile is None or profile != match.chairs[seat - 1].profile:
        raise Http404
    if not (match.table.finished and match.is_private):
        raise Refused("not_now", "table", _("Only a finished practice game can be played again."))
    return match, profile
