"""People's moves, bots' turns, and noticing who has gone."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.errors import Conflict, Refused
from engine.bots.levels import choose
from engine.reasons import RuleError
from engine.skat import view as skat
from engine.skat.notation import RESIGN, SHOW
from play import dealing, experts
from play.match import BACK, NEXT, START, Match
from play.models import Chair, Level, Table
from play.services import steps
from scoring.state import worded

LATE = timedelta(seconds=2)  # a task that is overdue by this much counts as lost
HEARTBEAT = timedelta(seconds=10)
GONE = timedelta(seconds=30)  # without a sign from the phone
GRACE = timedelta(seconds=10)  # for all phones to come back after the Wi-Fi or the server was down
IDLE = timedelta(minutes=3)  # without a move from a phone that is still there

logger = logging.getLogger(__name__)


def make_move(match: Match, seat: int, *, version: int, move: str, exact: bool = False) -> Match:
    """Unless `exact`, a version is good as long as the cards are the same: two may tap "next" at once."""
    _sign_of_life(match, seat)

    def edit(match: Match) -> None:
        oldest = match.table.version if exact else match.table.since
        if not oldest <= version <= match.table.version:
            raise steps.stale()
        try:
            _move(match, seat, move)
        except Refused:
            if version != match.table.version:
                raise steps.stale() from None
            raise

    return steps.change(match, edit)


def take_turn(pk: str, version: int) -> None:
    """The step that was due in this version. Run twice or late, it finds another version and does nothing."""

    def edit(match: Match) -> None:
        if match.table.version != version or not match.table.due:
            return
        if (log := match.log) and log.to_move is not None:
            if level := _level_at_hand(match.table):
                steps.put_down(match, _bots_move(match.table, level, log, log.to_move))
        else:
            steps.deal(match)

    with suppress(Http404):  # the table has been cleared away
        steps.change(Match.load(pk), edit)


def hint(match: Match, seat: int) -> str:
    if not match.gives_hints:
        raise Refused("no_hints", "hint", _("There are no hints in the Daily or in a game for a club."))
    view = match.view(seat)
    if view is None or match.mover != seat:
        raise Refused("out_of_turn", "hint", _("There is a hint only when it is your turn."))
    return choose(view, Level.CLUB.value, dealing.bot_seed(match.table.seed, match.table.dealt))


def attend(match: Match, seat: int, *, arriving: bool = False) -> Match:
    """Each look at a table keeps it going: it finds lost tasks, and people who have gone or come back."""
    chair, now = match.chairs[seat - 1], timezone.now()
    returning = len(match.people) > 1 and now - chair.seen > GONE
    _sign_of_life(match, seat)

    def edit(match: Match) -> None:
        table = match.table
        if table.finished:
            return
        if returning or (arriving and seat in table.away):
            _come_back(match, seat)
        elif gone := _gone(match, seat):
            table.away = [*table.away, *gone]
            steps.save(match)
        elif table.due and now - table.due > LATE:
            _send_again(table)

    try:
        return steps.change(match, edit)
    except Conflict:  # after an outage all phones report back at once, and a mere look must not fail
        return Match.load(match.table.pk)


def resume_all() -> None:
    """After a start: the tasks that were waiting may be gone."""
    for pk, version in Table.objects.exclude(due=None).values_list("pk", "version"):
        steps.send_turn(pk, version)


def late_tables() -> QuerySet[Table]:
    return Table.objects.filter(due__lt=timezone.now() - LATE)


def resume_late() -> None:
    for table in late_tables():
        _send_again(table)


def _sign_of_life(match: Match, seat: int) -> None:
    chair, now = match.chairs[seat - 1], timezone.now()
    if len(match.people) > 1 and now - chair.seen > HEARTBEAT:
        Chair.objects.filter(pk=chair.pk).update(seen=now)


def _move(match: Match, seat: int, move: str) -> None:
    table, log, position = match.table, match.log, match.position(seat)
    if table.finished:
        raise Refused("finished", "move", _("This match is over."))
    if move == BACK and BACK in match.offers(seat):
        _come_back(match, seat)
    elif move == START and START in match.offers(seat):
        table.away = [chair.seat for chair in match.chairs if chair.vacant]
        steps.deal(match)
    elif move == NEXT and NEXT in match.legal(seat):
        table.ready = [*table.ready, seat]
        steps.deal_or_save(match)
    else:
        with worded():
            if log is None or position is None or move in (BACK, START, NEXT):
                raise RuleError("not_now")
            log = log.after(position, move)
        table.away = [each for each in table.away if each != seat]
        if isinstance(log, skat.Log) and move in (RESIGN, SHOW):
            # A person decides whether to resign too; a bot goes along.
            log = log.settled([at for at, each in enumerate(match.order) if each not in match.present])
        steps.put_down(match, log)


def _level_at_hand(table: Table) -> str | None:
    """While the experts are first compiled, the club bot stands in. A Daily must be fair, and waits."""
    if table.level == Level.EXPERT and experts.are_compiling():
        return None if table.day else Level.CLUB.value
    if table.level == Level.EXPERT:
        experts.load()
    return table.level


def _bots_move(table: Table, level: str, log: dealing.Log, position: int) -> dealing.Log:
    view = log.view(position)
    try:
        return log.after(position, choose(view, level, dealing.bot_seed(table.seed, table.dealt)))
    except Exception:
        # It would fail again on every try, and in a Daily at everyone's table.
        logger.exception("The %s bot failed on %s", level, view)
        return log.after(position, log.legal[-1])


def _send_again(table: Table) -> None:
    """Moving `due` on makes one poll send it, and not every poll until it has run."""
    if Table.objects.filter(pk=table.pk, version=table.version, due=table.due).update(due=timezone.now()):
        steps.send_turn(table.pk, table.version)


def _come_back(match: Match, seat: int) -> None:
    match.table.away = [each for each in match.table.away if each != seat]
    steps.save(match)


def _gone(match: Match, seat: int) -> list[int]:
    """Those who keep this seat waiting for too long. Where nobody waits, no bot steps in."""
    now = timezone.now()
    waited = now - match.table.changed
    if waited < GRACE or seat in match.awaited or seat in match.table.away:
        return []
    return [each for each in match.awaited if waited > IDLE or now - match.chairs[each - 1].seen > GONE]
