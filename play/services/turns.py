"""People's moves, and the bots' turns."""

import logging
from contextlib import suppress

from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from core.errors import Refused
from engine.bots.levels import choose
from engine.reasons import RuleError
from engine.skat.notation import RESIGN
from play import dealing, experts
from play.games.base import Log
from play.match import BACK, BOCK, NEXT, STAND_IN, START, TABLE_MOVES, WAIT, Match
from play.models import Level, OnlineTable
from play.services import hints, own_games, presence, updates
from scoring.state import translating_rule_errors

logger = logging.getLogger(__name__)


def make_move(match: Match, seat: int, *, version: int, move: str, exact: bool = False) -> Match:
    """Unless `exact`, an earlier version is good for as long as the move means the same."""
    presence.mark_seen(match, seat)
    if match.chairs[seat - 1].removed:
        own_games.bring_back(match, seat)

    def edit(match: Match) -> None:
        updates.enforce_clock(match)
        oldest = match.table.version if exact else _oldest_version(match.table, move)
        if not oldest <= version <= match.table.version:
            raise updates.stale()
        try:
            _move(match, seat, move)
        except Refused:
            if version != match.table.version:
                raise updates.stale() from None
            raise

    return updates.apply(match, edit)


def take_turn(pk: str, version: int) -> None:
    """Takes the step that was due in this version. Run twice or late, it does nothing."""

    def edit(match: Match) -> None:
        if match.table.version != version or not match.table.heartbeat_at:
            return
        if (log := match.log) and log.to_move is not None:
            if level := _available_level(match):
                updates.save_deal(match, _bots_move(match.table, level, log, log.to_move))
        else:
            updates.deal(match)

    with suppress(Http404):  # the table has been cleared away
        updates.apply(Match.load(pk), edit)


def resume_all() -> None:
    """Sends every waiting turn again, because a restart may have lost the tasks.

    The time since the last move may have passed without a server, so it goes on nobody's clock.
    """
    OnlineTable.objects.exclude(on_clock=None).update(changed=timezone.now())
    for table in OnlineTable.objects.exclude(heartbeat_at=None).only("version"):
        updates.send_turn(table)


def late_tables() -> QuerySet[OnlineTable]:
    return OnlineTable.objects.filter(heartbeat_at__lt=timezone.now() - updates.LATE)


def resume_late() -> None:
    for table in late_tables():
        updates.requeue_if_stalled(table)


def _oldest_version(table: OnlineTable, move: str) -> int:
    """Two may tap "next" at once. And others play on while somebody resigns, or takes over from a bot."""
    return {RESIGN: table.deal_version, BACK: 1}.get(move, table.cards_version)


def _move(match: Match, seat: int, move: str) -> None:
    table, log, position = match.table, match.log, match.position(seat)
    if table.finished:
        raise Refused("finished", "move", _("This match is over."))
    if seat in table.out_of_time and match.mover and move != BACK:
        raise Refused("out_of_time", "move", _("Your time is up. A bot finishes this deal for you."))
    if move in TABLE_MOVES and move not in (*match.offers(seat), *match.legal(seat)):
        with translating_rule_errors():
            raise RuleError("not_now")
    if move == BACK:
        presence.come_back(match, seat)
    elif move == STAND_IN:
        presence.warn(match, match.awaited)
    elif move == WAIT:
        presence.wait_longer(match)
    elif move == START:
        table.away = [chair.seat for chair in match.chairs if chair.vacant]
        updates.deal(match)
    elif move in (NEXT, BOCK):
        if move == BOCK:
            table.bock_from = table.number + 1
        _take_over(match, seat)
        table.ready = [*table.ready, seat]
        updates.deal_or_save(match)
    else:
        with translating_rule_errors():
            if log is None or position is None:
                raise RuleError("not_now")
            log = log.after(position, move)
        _take_over(match, seat)
        if hints.was_asked(match, seat):
            table.aided = [*table.aided, [position, len(log.moves)]]
        bots = [at for at, each in enumerate(match.order) if each not in match.present]
        updates.save_deal(match, match.game.after_persons_move(log, bots))


def _take_over(match: Match, seat: int) -> None:
    presence.cancel_stand_in(match, seat)
    match.table.stand_in_moves = [each for each in match.table.stand_in_moves if each[0] != seat]


def _available_level(match: Match) -> str | None:
    """While the experts are first compiled, the club bot stands in. Set deals must be fair, and wait."""
    table = match.table
    if table.level == Level.EXPERT and experts.are_compiling():
        return None if match.has_set_deals else Level.CLUB.value
    if table.level == Level.EXPERT:
        experts.load()
    return table.level


def _bots_move(table: OnlineTable, level: str, log: Log, position: int) -> Log:
    view = log.bots_view(position)
    try:
        return log.after(position, choose(view, level, dealing.bot_seed(table.seed, table.shuffles)))
    except Exception:
        # It would fail again on every try, and in a Daily at everyone's table.
        logger.exception("The %s bot failed on %s", level, view)
        return log.after(position, log.legal[-1])
