"""Who is at a table, and when a bot stands in: only for somebody who is waited for, and after a warning."""

from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from core.errors import Conflict
from play.match import GONE, Match
from play.models import Chair
from play.services import updates

SEEN_EVERY = timedelta(seconds=10)
WARNING = timedelta(seconds=90)
EXTRA_TIME = timedelta(minutes=5)


def record_visit(match: Match, seat: int, otherwise: Callable[[Match], None] | None = None) -> Match:
    """Notes that the person is on one of our pages. Somebody who had gone silent gets the seat back."""
    returning = len(match.people) > 1 and match.is_silent(seat) and not match.chairs[seat - 1].removed
    mark_seen(match, seat)

    def edit(match: Match) -> None:
        if match.table.finished:
            return
        if returning:
            come_back(match, seat)
        elif otherwise:
            otherwise(match)

    return _look(match, edit)


def poll(match: Match, seat: int, *, arriving: bool = False) -> Match:
    """Records a visit to the table itself, and deals with lost tasks and with people who have left."""

    def keep_going(match: Match) -> None:
        table = match.table
        updates.enforce_clock(match)
        if arriving and seat in (*table.away, *table.warned) and not match.chairs[seat - 1].removed:
            come_back(match, seat)
        # Any change starts the clock anew, so that all phones can come back after the Wi-Fi was down.
        elif match.is_waiting(seat) and match.waited > GONE:
            _warn_or_stand_in(match)
        updates.requeue_if_stalled(table)

    return record_visit(match, seat, keep_going)


def look_on(match: Match) -> Match:
    """An onlooker keeps the clock and the bots going, but is nobody for whom a bot would stand in."""

    def keep_going(match: Match) -> None:
        updates.enforce_clock(match)
        updates.requeue_if_stalled(match.table)

    return _look(match, keep_going)


def topics(match: Match) -> tuple[object, ...]:
    """What a request that waits for this table is woken by."""
    return match.table.pk, match.table.sheet_id


def poll_again_in(match: Match) -> float | None:
    """The seconds until `poll` has work although nothing was saved, or None if only a move can matter."""
    times = (look_again_in(match), sign_of_life_in(match))
    return min((each for each in times if each is not None), default=None)


def look_again_in(match: Match) -> float | None:
    """The seconds until `look_on` has work although nothing was saved, or None."""
    table, times = match.table, [1.0] * bool(match.table.warned)
    if table.heartbeat_at:  # its task may be lost
        times.append(max((table.heartbeat_at + updates.LATE - timezone.now()).total_seconds(), 0) + 0.1)
    if table.on_clock:
        times.append(match.time_left(table.on_clock).total_seconds() + 0.1)
    return min(times, default=None)


def sign_of_life_in(match: Match) -> float | None:
    """The seconds until a seat has to be marked as seen again, or a warning's countdown moves on."""
    if len(match.people) == 1 or match.table.finished:
        return None
    return 1 if match.table.warned else SEEN_EVERY.total_seconds() / 2


def mark_seen(match: Match, seat: int) -> None:
    chair, now = match.chairs[seat - 1], timezone.now()
    if len(match.people) > 1 and now - chair.seen > SEEN_EVERY:
        Chair.objects.filter(pk=chair.pk).update(seen=now)


def cancel_stand_in(match: Match, seat: int) -> None:
    """The caller has to save the table."""
    table = match.table
    table.away = [each for each in table.away if each != seat]
    table.warned = [each for each in table.warned if each != seat]


def come_back(match: Match, seat: int) -> None:
    cancel_stand_in(match, seat)
    updates.save(match)


def warn(match: Match, seats: list[int]) -> None:
    match.table.warned, match.table.stand_in_at = seats, timezone.now() + WARNING
    updates.save(match)


def wait_longer(match: Match) -> None:
    """Gives those who are silent more time, and takes back the warning of those who are there."""
    table = match.table
    table.warned = [each for each in table.warned if match.is_silent(each)]
    table.stand_in_at = timezone.now() + EXTRA_TIME
    updates.save(match)


def _look(match: Match, edit: Callable[[Match], None]) -> Match:
    try:
        return updates.apply(match, edit)
    except Conflict:  # after an outage all phones report back at once, and a mere look must not fail
        return Match.load(match.table.pk)


def _warn_or_stand_in(match: Match) -> None:
    table = match.table
    if not table.warned and (silent := list(filter(match.is_silent, match.awaited))):
        warn(match, silent)
    elif table.warned and not match.seconds_left:
        table.away = [*table.away, *table.warned]
        updates.save(match)
