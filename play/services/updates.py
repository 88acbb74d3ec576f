"""Saving a table. Its version decides races, a finished deal goes onto the sheet, and a task moves next."""

from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core import background
from core.errors import Conflict
from core.live import notify
from play import daily, dealing
from play.duplicate import recording
from play.games.base import Log
from play.match import CLOCK, Match
from play.models import OnlineTable
from scoring.services.deals import enter_deal
from scoring.services.journal import locked

TRIES = 5
LATE = timedelta(seconds=2)  # a task that is overdue by this much counts as lost
_DEAL = ("number", "setup", "cards", "moves", "aided")
_PLAY = (*_DEAL, "shuffles", "bock_from", "finished")
_PEOPLE = ("ready", "away", "warned", "stand_in_at", "stand_in_moves", "declined")
_CLOCK = ("stood_in", "on_clock", "time_used", "out_of_time")
_VERSIONS = ("version", "cards_version", "deal_version", "sheet_version", "heartbeat_at", "changed")


class ConcurrentUpdate(Exception):
    """Somebody else changed the table or its sheet first. Nothing was written."""


def stale() -> Conflict:
    return Conflict("stale_version", "version", _("The game has moved on. Please look at it again."))


def apply(match: Match, edit: Callable[[Match], None]) -> Match:
    """Runs `edit` on the table as it stands, and again on a fresh one after a ConcurrentUpdate."""
    for _try in range(TRIES):
        try:
            _follow_sheet(match)
            edit(match)
            return match
        except ConcurrentUpdate:
            match = Match.load(match.table.pk)
    raise stale()


def lock(match: Match) -> None:
    """Locks the sheet and checks that the table is unchanged, for a write to more than the table's row."""
    locked(match.table.sheet)  # before the table's row, as when a deal is scored
    if not OnlineTable.objects.filter(pk=match.table.pk, version=match.table.version).exists():
        raise ConcurrentUpdate


def save(match: Match, *, cards_moved: bool = False) -> None:
    """Saves in one statement, so that a hundred tables never keep a scorekeeper waiting for the database."""
    table, seen = match.table, match.table.version
    if table.clock:
        _switch_clock(match)
    table.version, table.changed = seen + 1, timezone.now()
    table.cards_version = table.version if cards_moved else table.cards_version
    table.warned = [seat for seat in table.warned if seat in match.awaited]
    delay = _delay(match)
    table.heartbeat_at = None if delay is None else table.changed + delay
    values = {name: getattr(table, name) for name in (*_PLAY, *_PEOPLE, *_CLOCK, *_VERSIONS)}
    if not OnlineTable.objects.filter(pk=table.pk, version=seen).update(**values):
        raise ConcurrentUpdate
    notify(table.pk)
    if delay is not None:
        send_turn(table, delay)


def send_turn(table: OnlineTable, delay: timedelta | None = None) -> None:
    background.send("play.take_turn", str(table.pk), table.version, delay=delay)


def requeue_if_stalled(table: OnlineTable) -> None:
    background.requeue_if_stalled(table, after=LATE, requeue=lambda: send_turn(table))


def deal(match: Match) -> None:
    table = match.table
    table.shuffles, table.deal_version = table.shuffles + 1, table.version + 1
    table.number, table.setup = match.state.counted + 1, match.game.next_setup(match.state)
    table.cards, table.ready = dealing.shuffled(table.sheet.game, table.seed, table.shuffles), []
    table.stood_in, table.on_clock, table.time_used, table.out_of_time = [], None, {}, []
    table.aided = []
    log = dealing.replay(table.sheet, table.setup, table.cards, "")
    save_deal(match, log)  # a 31 can end a deal before its first move


def save_deal(match: Match, log: Log, *, is_forfeit: bool = False) -> None:
    """Saves the deal as it now stands. A finished one goes onto the sheet."""
    table = match.table
    earlier, table.moves = len(table.moves.split()) // 2, dealing.written(log)
    for step, each in enumerate(log.moves[earlier:], earlier + 1):
        if not is_forfeit and (seat := match.order[each.seat]) in (*table.away, *table.out_of_time):
            table.aided.append([each.seat, step])
            table.stand_in_moves.append([seat, table.number, each.move])
            table.stood_in = sorted({*table.stood_in, seat})
    if log.to_move is None:
        _score(match, log)
    else:
        save(match, cards_moved=True)


def deal_or_save(match: Match) -> None:
    """Deals if the table was only waiting for the person who has just come or asked."""
    if _may_deal(match):
        deal(match)
    else:
        save(match)


@transaction.atomic
def _score(match: Match, log: Log) -> None:
    table, facts = match.table, match.game.facts(log, match.order)
    if match.is_called_bock(table.number):
        facts |= {"bock": True}
    if locked(table.sheet).version != table.sheet_version:
        raise ConcurrentUpdate
    key = f"online {table.pk} {table.shuffles}"
    match.state = enter_deal(table.sheet, author=None, number=table.number, key=key, facts=facts).state
    table.sheet = match.state.sheet
    table.sheet_version, table.finished = table.sheet.version, match.state.finished or bool(table.review_url)
    save(match, cards_moved=True)
    table.played.create(**{name: getattr(table, name) for name in _DEAL})
    if table.day:
        daily.update_attempt(table, match.state)
    if match.duplicate:
        recording.record(match.duplicate, match, log)


def _switch_clock(match: Match) -> None:
    """Books the time since the last save, and starts the clock of the person who is to move now."""
    table = match.table
    if table.on_clock:
        used = (CLOCK - match.time_left(table.on_clock)) // timedelta(milliseconds=1)
        table.time_used = table.time_used | {str(table.on_clock): used}
    table.on_clock = match.mover if match.awaited else None


def _follow_sheet(match: Match) -> None:
    """A scorekeeper may enter, undo or close meanwhile. The deal on the table stays only if it still fits."""
    table = match.table
    if table.sheet_version == table.sheet.version:
        return
    state = match.state
    fits = match.mover and state.next_number == table.number and match.game.next_setup(state) == table.setup
    if not fits:
        table.setup, table.cards, table.moves = None, "", ""
    table.sheet_version, table.finished = table.sheet.version, state.finished
    save(match, cards_moved=not fits)


def _may_deal(match: Match) -> bool:
    is_held_up = match.table.finished or match.gathering or match.mover or match.awaited
    return not is_held_up and match.state.next_number is not None


def _delay(match: Match) -> timedelta | None:
    """How long until a task takes the next step; None if that is up to a person."""
    log, pace = match.log, timedelta(milliseconds=match.table.pace)
    if not any(map(match.is_in, match.people)):
        pace = timedelta()  # only bots are left, so they hurry to the end
    if not match.mover:
        return 4 * pace if _may_deal(match) else None
    if match.awaited:
        return None
    return 2 * pace if match.game.needs_a_pause(log) or not match.table.moves else pace


def enforce_clock(match: Match) -> None:
    """Whoever is out of time gives up in ranked play, if they can. Otherwise a bot finishes the deal."""
    table, log, seat = match.table, match.log, match.table.on_clock
    if not (log and seat) or match.time_left(seat):
        return
    table.out_of_time = [*table.out_of_time, seat]
    is_ranked = table.for_club or match.duplicate
    if is_ranked and (lost := match.game.forfeit(log, match.order.index(seat))):
        save_deal(match, lost, is_forfeit=True)
    else:
        save(match)
