"""Opening, closing, signing, reopening and discarding a sheet, issuing its codes, and following its event."""

import secrets
from collections.abc import Sequence
from datetime import date
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import ProtectedError, Q, QuerySet
from django.db.models.signals import post_delete
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import require
from clubs.models import Club, Membership, Player, Role, User
from core.errors import Conflict
from core.models import raise_version
from core.secrets import new_secret
from scoring.games import Rules, game_of
from scoring.models import Action, Change, DiscardedSheet, Seat, Sheet
from scoring.services.discarded import discard_unplayed
from scoring.services.journal import (
    Author,
    TableCodeAuthor,
    WriteResult,
    check_nothing_waits,
    check_players,
    check_version,
    locked,
    user_of,
    write_step,
)
from scoring.state import SheetState


def open_sheet(
    club: Club | None,
    *,
    players: Sequence[Player],
    rules: Rules,
    length: int | None = None,
    played_on: date | None = None,
    **details: Any,
) -> Sheet:
    """The rules say which game it is. Players sit clockwise from seat 1."""
    details["played_on"] = played_on or timezone.localdate()
    sheet = blank_sheet(club, rules, len(players), length=length, **details)
    create_sheets([(sheet, [player.pk for player in players])])
    return sheet


@transaction.atomic
def open_clubless_sheet(*, names: Sequence[str], rules: Rules, field: str = "names", **details: Any) -> Sheet:
    """Opens a sheet that no role opens and no season counts. Its players exist for it alone."""
    players = Player.objects.bulk_create(clubless_players(names))
    check_players(game_of(rules).key, [player.pk for player in players], field)
    return open_sheet(None, players=players, rules=rules, **details)


def clubless_players(names: Sequence[str]) -> list[Player]:
    return [Player(name=name, namesake=names[:at].count(name) + 1) for at, name in enumerate(names)]


@transaction.atomic
def delete_clubless_sheets(sheets: QuerySet[Sheet]) -> None:
    """Deletes their players as well. A sheet that has a club by now is left alone."""
    ids = list(sheets.filter(club=None).select_for_update(of=["self"]).values_list("pk", flat=True))
    players = list(Player.objects.filter(club=None, seats__sheet__in=ids).values_list("pk", flat=True))
    Sheet.objects.filter(pk__in=ids).delete()
    Player.objects.filter(pk__in=players).delete()


def blank_sheet(club: Club | None, rules: Rules, seats: int, *, length: int | None, **details: Any) -> Sheet:
    """Returns an unsaved sheet, with the usual length unless one is given."""
    game = game_of(rules)
    length = game.usual_deals(rules, seats) if length is None else length or None
    return Sheet(club=club, game=game.key, rules=dict(vars(rules)), length=length, **details)


@transaction.atomic
def create_sheets(tables: Sequence[tuple[Sheet, Sequence[UUID]]]) -> None:
    """Saves blank sheets with their players, a whole hall of them at once."""
    for sheet, players in tables:
        check_players(sheet.game, players)
    Sheet.objects.bulk_create(sheet for sheet, _players in tables)
    Seat.objects.bulk_create(seat for sheet, players in tables for seat in seats_for(sheet, players))


def seats_for(sheet: Sheet, players: Sequence[UUID]) -> list[Seat]:
    return [Seat(sheet_id=sheet.pk, number=at, player_id=who) for at, who in enumerate(players, 1)]


def close_sheet(
    sheet: Sheet, *, author: Author, version: int | None = None, key: str | None = None
) -> WriteResult:
    """Ends the sheet early, so that it counts as it stands."""

    def edit(state: SheetState) -> tuple[SheetState, Change] | None:
        if state.finished:
            return None
        check_version(state.sheet, version)
        if state.conflict or not state.deals:
            message = _("A sheet can be closed once it has a deal and all its deals count.")
            raise Conflict("cannot_close", "sheet", message)
        state.sheet.closed = True
        return state, Change(action=Action.CLOSED)

    return write_step(sheet, edit, author=author, key=key, body=[Action.CLOSED, version])


def sign_sheet(
    sheet: Sheet, *, author: User, signed_by: str = "", version: int | None = None, key: str | None = None
) -> WriteResult:
    def edit(state: SheetState) -> tuple[SheetState, Change] | None:
        if state.sheet.signed:
            return None
        check_version(state.sheet, version)
        if not state.finished:
            raise Conflict("not_finished", "sheet", _("Finish the sheet, or close it early, before signing."))
        check_nothing_waits(state.sheet)
        if state.sheet.pending:
            raise Conflict("not_confirmed", "sheet", _("Confirm the list before signing it."))
        state.sheet.signed_by = signed_by or author.username
        return state, Change(action=Action.SIGNED, note=state.sheet.signed_by)

    return write_step(sheet, edit, author=author, key=key, body=[Action.SIGNED, version, signed_by])


def reopen_sheet(
    sheet: Sheet, *, author: Author, reason: str = "", version: int | None = None, key: str | None = None
) -> WriteResult:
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

    return write_step(sheet, edit, author=author, key=key, body=[Action.REOPENED, version, reason])


@transaction.atomic
def discard_sheet(sheet: Sheet, *, author: Author) -> None:
    """Deletes a club's sheet that has no results, or a guest list with all that is on it."""
    sheet = locked(sheet)
    if sheet.is_guest_list:
        delete_clubless_sheets(Sheet.objects.filter(pk=sheet.pk))
        return
    if sheet.totals is not None or sheet.deals.exists():
        raise Conflict("not_empty", "sheet", _("Only a sheet without results can be thrown away."))
    check_nothing_waits(sheet)
    if sheet.changes.exists():  # its history goes with it
        require(sheet.club_id, user_of(author), Role.OWNER)
    try:
        discard_unplayed(Sheet.objects.filter(pk=sheet.pk))
    except ProtectedError:
        message = _("This sheet belongs to an event. Change its seating instead.")
        raise Conflict("in_use", "sheet", message) from None


@transaction.atomic
def share_sheet(sheet: Sheet, *, author: Author, shared: bool) -> None:
    """Turns the link for onlookers on or off. Turned on again, it is a new link."""
    maker = _code_maker(sheet, author)
    stored = Sheet.objects.filter(pk=sheet.pk, watch_code__isnull=shared)
    stored.update(watch_code=new_secret() if shared else None, watch_code_by=maker if shared else None)
    sheet.refresh_from_db()


def new_table_code() -> str:
    """Returns a code that is short enough to scan from a crumpled list."""
    return secrets.token_hex(12)


@transaction.atomic
def set_table_code(sheet: Sheet, *, author: Author, renew: bool) -> None:
    """Revokes the code with which the table keeps its sheet, and with `renew` issues another."""
    maker = _code_maker(sheet, author)
    if sheet.is_guest_list and not renew:
        raise Conflict(
            "in_use", "sheet", _("Nothing else opens this list. Make a new code, or delete the list.")
        )
    sheet.table_code, sheet.table_code_by = (new_table_code(), maker) if renew else (None, None)
    Sheet.objects.filter(pk=sheet.pk).update(table_code=sheet.table_code, table_code_by=sheet.table_code_by)


def renew_table_codes(sheets: QuerySet[Sheet]) -> None:
    """Shuts out whoever has seen these sheets' codes. The tables scan the new ones."""
    for pk in list(sheets.exclude(table_code=None).order_by("pk").values_list("pk", flat=True)):
        Sheet.objects.filter(pk=pk).exclude(table_code=None).update(table_code=new_table_code())


def _code_maker(sheet: Sheet, author: Author) -> User | None:
    """Checks the author's access under a lock, so that a new code cannot outlive it."""
    if isinstance(author, TableCodeAuthor):
        now = locked(sheet)
        if not now.is_guest_list or now.table_code != author.code:
            raise Http404
        return None
    user = user_of(author)
    list(Membership.objects.select_for_update().filter(club=sheet.club_id, user=user))
    require(sheet.club_id, user, Role.SCOREKEEPER)
    return user


def revoke_members_codes(
    instance: Membership, signal: object, created: bool = False, **_details: Any
) -> None:
    """Ends the codes of a scorekeeper who was removed or is now a mere member, and any of unknown making."""
    is_removed = signal is post_delete and instance.role != Role.MEMBER
    is_demoted = signal is not post_delete and instance.role == Role.MEMBER and not created
    if not (is_removed or is_demoted):
        return
    for model, code in ((Sheet, "watch_code"), (Sheet, "table_code"), (DiscardedSheet, "table_code")):
        made_by = Q(**{f"{code}_by": instance.user_id}) | Q(**{f"{code}_by": None})
        in_use = model._default_manager.filter(made_by, club=instance.club_id).exclude(**{code: None})
        in_use.update(**{code: None, f"{code}_by": None})


@transaction.atomic
def follow_event(sheets: QuerySet[Sheet], *, played_on: date, twice: bool, author: User) -> None:
    """Gives thousands of sheets their event's date and way of entry. A new date is a line in each history."""
    differing = sheets.exclude(played_on=played_on, twice=twice)
    days = differing.order_by("pk").select_for_update(no_key=True, of=["self"]).values_list("pk", "played_on")
    now = played_on.isoformat()
    Change.objects.bulk_create(
        Change(sheet_id=pk, action=Action.REDATED, facts={"was": day.isoformat(), "now": now}, author=author)
        for pk, day in days
        if day != played_on
    )
    raise_version(differing, played_on=played_on, twice=twice)
