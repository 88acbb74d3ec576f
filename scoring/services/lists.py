"""Starting, renaming, adopting, giving back and deleting guest lists."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.http import Http404
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from clubs.access import require
from clubs.models import Club, Player, Role, User, record_change
from clubs.services import add_player, lock_club
from core.background import send_at_most
from core.errors import Refused
from core.idempotency import key_reused
from core.names import tidy
from core.rates import Rate
from core.secrets import digest, new_secret
from scoring.games import Rules
from scoring.models import GUEST_LIST_LIFE, OPEN_END, Action, Change, Seat, Sheet
from scoring.selectors import load
from scoring.services.journal import Author, WriteResult, check_players, check_unsigned, write, write_step
from scoring.services.sheets import (
    clubless_players,
    delete_clubless_sheets,
    new_table_code,
    open_clubless_sheet,
)
from scoring.signals import about_to_give_back, about_to_reseat
from scoring.state import SheetState

NEW_LISTS = Rate("new_lists", most=1000, minutes=60)  # for each address
_DELETED_AT_ONCE = 50


def start_list(
    *, names: Sequence[str], rules: Rules, deals: int | None = None, key: object = None, **money: Any
) -> tuple[Sheet, bool]:
    """Returns the list, and whether it is new. The same `key` with the same details gives the same list.

    There is no account under which to store the key, so the list's id is derived from it.
    """
    names = [tidy(name) for name in names]
    same = digest([key or uuid4(), names, vars(rules), deals, money])
    pk = UUID(bytes=salted_hmac("scoring.lists", same, algorithm="sha256").digest()[:16], version=4)
    details: dict[str, Any] = {"id": pk, "table_code": new_table_code(), "watch_code": new_secret()}
    details |= {"length": deals or OPEN_END, "expires_on": timezone.localdate() + GUEST_LIST_LIFE}
    send_at_most(timedelta(hours=1), "scoring.tidy")
    try:
        return open_clubless_sheet(names=names, rules=rules, **details, **money), True
    except IntegrityError:
        sheet = Sheet.objects.get(pk=pk)
    if not sheet.is_guest_list or sheet.has_expired:
        raise key_reused()
    return sheet, False


def rename_players(
    sheet: Sheet, *, author: Author, names: Sequence[str], key: str | None = None
) -> WriteResult:
    def edit(state: SheetState) -> tuple[SheetState, Change] | None:
        if not state.sheet.is_guest_list:
            raise Refused("invalid", "names", _("This list belongs to a club. Rename its players there."))
        _check_one_per_seat(state, names, "names")
        players = clubless_players([tidy(name) for name in names])
        if list(map(str, players)) == state.names:
            return None
        for seat, player in zip(state.seats, players, strict=True):
            seat.player.name, seat.player.namesake = player.name, player.namesake
            seat.player.save()
        return load(state.sheet), Change(action=Action.RENAMED)

    return write_step(sheet, edit, author=author, key=key, body=[Action.RENAMED, names])


def was_adopted(sheet: Sheet) -> bool:
    return sheet.changes.filter(action=Action.ADOPTED).exists()


def adopter_of(sheet: Sheet) -> User | None:
    """Returns who gave the list to its club. Giving it back takes the authors out of its history."""
    adoption = sheet.changes.filter(action=Action.ADOPTED).exclude(author=None).first()
    return adoption.author if adoption else None


@transaction.atomic
def adopt_list(
    sheet: Sheet, *, club: Club, author: User, players: Sequence[Player | None], key: str | None = None
) -> WriteResult:
    """Makes a guest list the club's, with these players by seat. None adds a guest under the seat's name.

    Called again for a list that the club has adopted, it corrects who is who. The list's links go on working.
    """
    require(club.pk, author, Role.SCOREKEEPER)

    def edit(state: SheetState) -> tuple[SheetState, Change] | None:
        sheet = state.sheet
        if not sheet.is_guest_list and not (sheet.club == club and was_adopted(sheet)):
            raise Http404
        _check_one_per_seat(state, players, "players")
        lock_club(club)
        before = [seat.player for seat in state.seats]
        matched = [
            chosen or (old if old.club_id else add_player(club, name=old.name, guest=True))
            for old, chosen in zip(before, players, strict=True)
        ]
        if matched == before:
            return None
        check_unsigned(sheet)
        check_players(sheet.game, [player.pk for player in matched])
        about_to_reseat.send(Sheet, sheet=sheet)
        # An update could not swap two players. The seats keep their ids, which a phone's deals name.
        sheet.seats.all().delete()
        for seat, player in zip(state.seats, matched, strict=True):
            seat.player = player
        Seat.objects.bulk_create(state.seats)
        if sheet.is_guest_list:
            Player.objects.filter(pk__in=[player.pk for player in before]).delete()
            sheet.club, sheet.expires_on = club, None
            sheet.table_code_by, sheet.watch_code_by = author, author if sheet.watch_code else None
            sheet.save()
        return load(sheet), Change(action=Action.ADOPTED)

    body = [Action.ADOPTED, club.pk, [each and each.pk for each in players]]
    return write(sheet, edit, author=author, key=key, body=body)


def give_back(sheet: Sheet, *, author: User) -> SheetState:
    """Makes an adopted list a guest list again, under the names that it shows now.

    Whoever has its link can then delete it, so only the adopter or an owner may do this.
    """

    def edit(state: SheetState) -> tuple[SheetState, Change]:
        sheet = state.sheet
        if (adopter := adopter_of(sheet)) is None:
            raise Refused("invalid", "sheet", _("Only a list that was given to the club can be given back."))
        require(sheet.club_id, author, Role.SCOREKEEPER if adopter == author else Role.OWNER)
        check_unsigned(sheet)
        about_to_reseat.send(Sheet, sheet=sheet)
        about_to_give_back.send(Sheet, sheet=sheet)
        record_change([sheet])  # the club's feed lists it as gone
        players = Player.objects.bulk_create(clubless_players([seat.player.name for seat in state.seats]))
        for seat, player in zip(state.seats, players, strict=True):
            seat.player = player
        Seat.objects.bulk_update(state.seats, ["player"])
        sheet.changes.update(author=None, note="")  # the club's accounts and seasons stay with the club
        sheet.club, sheet.expires_on = None, timezone.localdate() + GUEST_LIST_LIFE
        sheet.table_code = sheet.table_code or new_table_code()
        sheet.table_code_by = sheet.watch_code_by = None
        sheet.save()
        return load(sheet), Change(action=Action.GIVEN_BACK)

    return write(sheet, edit, author=None).state


def _check_one_per_seat(state: SheetState, entries: Sequence[object], field: str) -> None:
    if len(entries) != len(state.seats):
        message = _("Give one entry for each of the %(seats)s seats.")
        raise Refused("one_per_seat", field, message % {"seats": len(state.seats)})


def delete_expired() -> bool:
    """Deletes some of the lists whose time is up, and says whether there may be more."""
    expired = Sheet.objects.filter(expires_on__lte=timezone.localdate())
    some = list(expired.values_list("pk", flat=True)[:_DELETED_AT_ONCE])
    delete_clubless_sheets(expired.filter(pk__in=some))
    return len(some) == _DELETED_AT_ONCE
