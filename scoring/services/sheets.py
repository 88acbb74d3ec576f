"""A sheet's life: opened, perhaps finished by paper totals or closed early, signed, reopened."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import require
from clubs.errors import Conflict, Refused
from clubs.keys import new_secret
from clubs.models import Club, Player, Role, User
from engine.skat import rules as skat
from engine.skat.standings import Column
from engine.skat.totals import check_totals
from engine.thirty_one import rules as thirty_one
from scoring.models import Action, CardGame, Change, Seat, Sheet
from scoring.services.journal import Written, check_unsigned, check_version, locked, write
from scoring.state import SheetState, SkatState, worded

Rules = skat.Rules | thirty_one.Rules


@transaction.atomic
def open_sheet(
    club: Club,
    *,
    players: Sequence[Player],
    rules: Rules,
    length: int | None = None,
    played_on: date | None = None,
) -> Sheet:
    """The rules say which game it is. Players sit clockwise from seat 1."""
    game, seats = CardGame.THIRTY_ONE, thirty_one.SEATS
    if isinstance(rules, skat.Rules):
        game, seats = CardGame.SKAT, skat.SEATS
        length = length or skat.usual_deals(rules, len(players))
    if len(players) not in seats:
        message = _("%(game)s needs %(least)s to %(most)s players, not %(count)s.")
        values = {"game": game.label, "least": seats[0], "most": seats[-1], "count": len(players)}
        raise Refused("table_size", "players", message % values)
    if len(set(players)) < len(players):
        raise Refused("seated_twice", "players", _("A player can take only one seat."))
    sheet = Sheet.objects.create(
        club=club, game=game, rules=asdict(rules), length=length, played_on=played_on or timezone.localdate()
    )
    Seat.objects.bulk_create(Seat(sheet=sheet, number=at, player=who) for at, who in enumerate(players, 1))
    return sheet


def enter_totals(
    sheet: Sheet, *, author: User | None, key: str, seats: list[dict[str, int]], version: int | None = None
) -> Written:
    def edit(state: SheetState) -> tuple[SheetState, Change]:
        if not isinstance(state, SkatState):
            raise Refused("not_skat", "seats", _("Only a Skat sheet can be entered as totals."))
        check_unsigned(state.sheet)
        check_version(state.sheet, version)
        if version is None and (state.deals or state.sheet.totals is not None):
            message = _("The sheet already has results. To replace them, send its version.")
            raise Conflict("stale_version", "version", message)
        with worded(state.names):
            check_totals(
                [Column(**seat) for seat in seats], state.tally.rules, state.tally.seats, state.length
            )
        state.sheet.totals = seats
        return state, Change(action=Action.TOTALS, facts={"seats": seats})

    return write(sheet, edit, author=author, key=key, body=[Action.TOTALS, seats, version])


def remove_totals(
    sheet: Sheet, *, author: User | None, version: int | None = None, key: str | None = None
) -> Written:
    def edit(state: SheetState) -> tuple[SheetState, Change] | None:
        if state.sheet.totals is None:
            return None
        check_unsigned(state.sheet)
        check_version(state.sheet, version)
        state.sheet.totals = None
        return state, Change(action=Action.TOTALS_REMOVED)

    return write(sheet, edit, author=author, key=key, body=[Action.TOTALS_REMOVED, version])


def close_sheet(
    sheet: Sheet, *, author: User | None, version: int | None = None, key: str | None = None
) -> Written:
    """The sheet counts as it stands."""

    def edit(state: SheetState) -> tuple[SheetState, Change] | None:
        if state.finished:
            return None
        check_version(state.sheet, version)
        if state.conflict or not state.deals:
            message = _("A sheet can be closed once it has a deal and all its deals count.")
            raise Conflict("cannot_close", "sheet", message)
        state.sheet.closed = True
        return state, Change(action=Action.CLOSED)

    return write(sheet, edit, author=author, key=key, body=[Action.CLOSED, version])


def sign_sheet(
    sheet: Sheet, *, author: User, signed_by: str = "", version: int | None = None, key: str | None = None
) -> Written:
    def edit(state: SheetState) -> tuple[SheetState, Change] | None:
        if state.sheet.signed:
            return None
        check_version(state.sheet, version)
        if not state.finished:
            raise Conflict("not_finished", "sheet", _("Finish the sheet, or close it early, before signing."))
        state.sheet.signed_by = signed_by or author.username
        return state, Change(action=Action.SIGNED, note=state.sheet.signed_by)

    return write(sheet, edit, author=author, key=key, body=[Action.SIGNED, version, signed_by])


def reopen_sheet(
    sheet: Sheet, *, author: User, reason: str = "", version: int | None = None, key: str | None = None
) -> Written:
    """Lifts the signature or, if there is none, the early close. A corrected list should keep counting."""

    def edit(state: SheetState) -> tuple[SheetState, Change] | None:
        if not (state.sheet.signed or state.sheet.closed):
            return None
        check_version(state.sheet, version)
        if state.sheet.signed:
            state.sheet.signed_by = ""
        else:
            state.sheet.closed = False
        return state, Change(action=Action.REOPENED, note=reason)

    return write(sheet, edit, author=author, key=key, body=[Action.REOPENED, version, reason])


@transaction.atomic
def discard_sheet(sheet: Sheet, *, author: User) -> None:
    sheet = locked(sheet)
    if sheet.totals is not None or sheet.deals.exists():
        raise Conflict("not_empty", "sheet", _("Only a sheet without results can be thrown away."))
    if sheet.changes.exists():  # its history goes with it
        require(sheet.club_id, author, Role.OWNER)
    sheet.delete()


def share_sheet(sheet: Sheet, *, shared: bool) -> None:
    """Turns the link for onlookers on or off. Turned on again, it is a new link."""
    stored = Sheet.objects.filter(pk=sheet.pk, watch_code__isnull=shared)
    stored.update(watch_code=new_secret() if shared else None)
    sheet.refresh_from_db()
