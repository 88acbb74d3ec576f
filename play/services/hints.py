"""Hints. A task asks the expert, so that no request thinks and web processes never load numba.

A hint is worth nothing after the next move. So it is kept in the cache, and not in the database.
"""

import logging
import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.core.cache import cache
from django.http import Http404
from django.utils.translation import gettext as _

from core.background import send_at_most
from core.errors import Refused
from core.live import notify
from core.secrets import digest
from engine.coach import hints
from engine.coach.hints import Hint
from play import dealing, experts
from play.match import Match

KEPT = timedelta(minutes=30)
LATE = timedelta(seconds=4)  # after which a task counts as lost, and is sent again
PATIENCE = timedelta(seconds=5)  # of a caller who cannot be told to ask again
_LOOK_EVERY = 0.02  # seconds

logger = logging.getLogger(__name__)


def ask(match: Match, seat: int) -> Hint | None:
    """The hint, or None while the expert thinks. The table is notified when it has."""
    if not match.gives_hints:
        message = _("There are no hints in the Daily, a duplicate round or a game for a club.")
        raise Refused("no_hints", "hint", message)
    if match.mover != seat:
        raise Refused("out_of_turn", "hint", _("There is a hint only when it is your turn."))
    cache.set(_turn_key(match, seat), True, KEPT.total_seconds())
    if experts.are_compiling():
        return hints.quick_hint(*_question(match, seat))
    if not _stored(match, seat):
        send_at_most(LATE, "play.hint", str(match.table.pk), seat, match.table.cards_version)
    return _stored(match, seat)


def wait_for(match: Match, seat: int) -> Hint:
    """The expert's hint if it comes in time, and otherwise the club player's."""
    found, until = ask(match, seat), time.monotonic() + PATIENCE.total_seconds()
    while not found and time.monotonic() < until:
        time.sleep(_LOOK_EVERY)
        found = _stored(match, seat)
    return found or hints.quick_hint(*_question(match, seat))


def was_asked(match: Match, seat: int) -> bool:
    """Whether the seat has asked for a hint on this turn."""
    return match.gives_hints and bool(cache.get(_turn_key(match, seat)))


def think(pk: str, seat: int, cards_version: int) -> None:
    """Run twice or after the next move, it does nothing."""
    with suppress(Http404):  # the table has been cleared away
        match = Match.load(pk)
        if match.table.cards_version == cards_version and not _stored(match, seat):
            view, seed = _question(match, seat)
            cache.set(f"hint:{digest((view, seed))}", _ask_expert(view, seed), KEPT.total_seconds())
            notify(pk)


def _question(match: Match, seat: int) -> tuple[dict[str, Any], int]:
    """The view and the seed as a bot gets them, so that the hint goes by the table's own scoring."""
    assert match.log
    seed = dealing.bot_seed(match.table.seed, match.table.shuffles)
    return match.log.bots_view(match.order.index(seat)), seed


def _ask_expert(view: dict[str, Any], seed: int) -> Hint:
    experts.load()
    try:
        return hints.hint(view, seed)
    except Exception:
        # It would fail again, and the page would wait for ever.
        logger.exception("The expert failed on a hint for %s", view)
        return hints.quick_hint(view, seed)


def _stored(match: Match, seat: int) -> Hint | None:
    found: Hint | None = cache.get(f"hint:{digest(_question(match, seat))}")
    return found


def _turn_key(match: Match, seat: int) -> str:
    return f"hinted:{match.table.pk}:{seat}:{match.table.cards_version}"
