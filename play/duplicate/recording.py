"""Copies a table's finished deals to its round."""

from core.live import notify
from play import dealing
from play.duplicate.selectors import is_over
from play.games.base import Log
from play.match import Match
from play.models import HOST, DuplicateDeal, DuplicateRound, DuplicateTable
from tournaments.common.locks import lock


def record(place: DuplicateTable, match: Match, log: Log) -> None:
    """Stores a finished deal, unless the round is over and its cards are known."""
    lock(place.round)
    if not is_over(place.round):
        _store(place, match, log)
        notify(place.round_id)


def concede_running_deals(round: DuplicateRound) -> None:
    """Counts running deals as given up, or whoever plays alone could leave a lost game unfinished."""
    for place in () if round.together else round.tables.exclude(online=None):
        match = Match.load(str(place.online_id))
        log, position = match.log, match.position(HOST)
        lost = log and position is not None and match.game.forfeit(log, position)
        # A table that was played on after the end is at a deal that no longer counts.
        if lost and match.table.number == place.deals.count() + 1:
            _store(place, match, lost)


def _store(place: DuplicateTable, match: Match, log: Log) -> None:
    deal = {name: getattr(match.table, name) for name in ("number", "setup", "cards", "stood_in")}
    facts = match.game.facts(log, match.order)
    DuplicateDeal.objects.create(table=place, moves=dealing.written(log), facts=facts, **deal)
