"""Every change to a sheet goes through `write`, which locks it, spots repeats and keeps its history."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import User, record_change
from core import prepared
from core.errors import Conflict, Refused
from core.idempotency import key_reused
from core.secrets import digest
from scoring.games import CARD_GAMES
from scoring.models import GUEST_LIST_LIFE, MOST_GUEST_CHANGES, Action, Change, Sheet
from scoring.selectors import change_by_key, load, sheet_by_id
from scoring.state import Result, SheetState

_EDITED = "version finished totals closed signed_by pending length played_on waiting set_aside expires_on"


class TableCodeAuthor(NamedTuple):
    """An author who is admitted by the sheet's table code, with or without an account."""

    code: str
    user: User | None = None


class ForwardedAuthor(NamedTuple):
    """The author of a deal that waited on a phone until somebody else signed in and sent it."""

    sender: User | TableCodeAuthor
    user: User | None  # who entered it, if that is known
    by_table: bool


Author = User | TableCodeAuthor | ForwardedAuthor | None


class WriteResult(NamedTuple):
    state: SheetState
    change: Change | None  # None if there was nothing to do
    is_new: bool


Edit = Callable[[SheetState], tuple[SheetState, Change | list[Change]] | None]


def locked(sheet: Sheet) -> Sheet:
    """Locks and rereads the sheet. SQLite has no row locks, but its writers run one at a time."""
    found = sheet_by_id(sheet.pk, lock=True)
    if found is None or found.club_id != sheet.club_id:
        raise Http404
    return found


@transaction.atomic
def write(
    sheet: Sheet, edit: Edit, *, author: Author, key: str | None = None, body: object = None
) -> WriteResult:
    """`edit` gets the sheet as it stands, and gives it back changed with lines for its history."""
    sheet = locked(sheet)
    untouched = sheet.version == 1  # as most are when their paper list comes in: no deals or keys to look for
    state = load(sheet, untouched=untouched)
    if key and not untouched and (earlier := change_by_key(sheet, key)):
        if earlier.digest != digest(body):
            raise key_reused()
        return WriteResult(state, earlier, is_new=False)
    sender = author.sender if isinstance(author, ForwardedAuthor) else author
    if isinstance(sender, TableCodeAuthor):
        _check_table_may_write(state.sheet, sender.code)
    edited = edit(state)
    if edited is None:
        return WriteResult(state, None, is_new=False)
    state, lines = edited
    *before, change = lines if isinstance(lines, list) else [lines]
    for line in (*before, change):
        line.sheet = state.sheet
        _set_author(line, author)
    state.sheet.pending |= change.by_table
    change.key, change.digest = key, digest(body) if key else ""
    Change.objects.bulk_create(before)
    prepared.insert(change)
    _store_results(state)
    return WriteResult(state, change, is_new=True)


@transaction.atomic
def write_step(sheet: Sheet, edit: Edit, *, author: Author, key: str | None, body: object) -> WriteResult:
    """Works like `write`, but also remembers the key if `edit` finds nothing to do."""
    sheet = locked(sheet)
    if key and (idle := sheet.idle_keys.filter(key=key).first()):
        if idle.digest != digest(body):
            raise key_reused()
        return WriteResult(load(sheet), None, is_new=False)
    written = write(sheet, edit, author=author, key=key, body=body)
    if key and written.change is None:
        sheet.idle_keys.create(key=key, digest=digest(body))
    return written


def check_unsigned(sheet: Sheet) -> None:
    if sheet.signed:
        raise Conflict("signed", "sheet", _("This sheet is signed. Only an owner of the club can reopen it."))


def check_version(sheet: Sheet, version: int | None) -> None:
    if version not in (None, sheet.version):
        message = _("The sheet has changed in the meantime. Please look at it again.")
        raise Conflict("stale_version", "version", message)


def check_nothing_waits(sheet: Sheet) -> None:
    if sheet.waiting:
        message = _("Deals from a phone differ from this list. Line them up first.")
        raise Conflict("deals_waiting", "sheet", message)


def check_players(game: str, players: Sequence[UUID], field: str = "players") -> None:
    seats, name = CARD_GAMES[game].seats, CARD_GAMES[game].key.label
    if len(players) not in seats:
        message = _("%(game)s needs %(least)s to %(most)s players, not %(count)s.")
        values = {"game": name, "least": seats[0], "most": seats[-1], "count": len(players)}
        raise Refused("table_size", field, message % values)
    if len(set(players)) < len(players):
        raise Refused("seated_twice", field, _("A player can take only one seat."))


def check_has_table(state: SheetState) -> None:
    """An imported result that came without its table has one seat, and can only ever have totals."""
    check_players(state.sheet.game, [seat.player_id for seat in state.seats])


def user_of(author: Author) -> User | None:
    return author.user if isinstance(author, TableCodeAuthor | ForwardedAuthor) else author


def _set_author(change: Change, author: Author) -> None:
    change.author, change.by_table = user_of(author), isinstance(author, TableCodeAuthor)
    if isinstance(author, ForwardedAuthor):
        change.by_table = author.by_table or isinstance(author.sender, TableCodeAuthor)
        if sender := user_of(author.sender):
            change.note = _("Sent by %(name)s") % {"name": sender}


def _check_table_may_write(sheet: Sheet, code: str) -> None:
    if code != sheet.table_code:  # revoked while the request waited for the lock
        raise Http404
    if sheet.is_guest_list:
        if sheet.version > MOST_GUEST_CHANGES:
            message = _("A list without an account takes up to %(most)s changes. Please start a new one.")
            raise Conflict("over_quota", "sheet", message % {"most": MOST_GUEST_CHANGES})
        return
    if sheet.counts:
        message = _("The desk has confirmed this list. Only the desk can change it now.")
        raise Conflict("confirmed", "sheet", message)
    if sheet.totals is not None and sheet.changes.filter(action=Action.TOTALS, by_table=False).exists():
        raise Conflict(
            "confirmed", "sheet", _("The desk has entered this list. Only the desk can change it now.")
        )


def _store_results(state: SheetState) -> None:
    moved = []
    for seat, result in zip(state.seats, state.results, strict=True):
        if (seat.rank, seat.total, seat.won, seat.lost) != result:
            seat.rank, seat.total, seat.won, seat.lost = result
            moved.append(seat)
    prepared.update(moved, Result._fields)
    sheet = state.sheet
    if sheet.is_guest_list:  # no desk has to confirm it
        sheet.pending, sheet.expires_on = False, timezone.localdate() + GUEST_LIST_LIFE
    sheet.version += 1
    sheet.finished = state.finished
    prepared.update([sheet], tuple(_EDITED.split()))
    record_change([sheet])


def copy_history(sheet: Sheet, lines: Sequence[Change]) -> None:
    """Appends lines from another sheet's history. Each keeps the author and the time that it comes with."""
    times = [line.at for line in lines]
    for line in lines:
        line.sheet = sheet
    for line, at in zip(Change.objects.bulk_create(lines), times, strict=True):
        line.at = at  # saving a new line always stamps it
    Change.objects.bulk_update(lines, ["at"], batch_size=500)
