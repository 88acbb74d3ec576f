"""Reading a round: when it ends, who takes part, and how it came out."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Count, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Club, Player, User
from core.errors import Conflict
from engine.ranking import ranks
from engine.skat import synchro
from engine.skat.line import Line
from engine.skat.rules import SERIES_ROUNDS, Rules
from engine.skat.tally import Tally
from play import daily
from play.models import DuplicateDeal, DuplicateEntry, DuplicateRound
from scoring.games import game_of
from tournaments.models import Season
from tournaments.seasons.selectors.seasons import open_seasons
from tournaments.seasons.selectors.terms import terms_of

RULES = Rules(scoring="seeger_fabian")
GAME = game_of(RULES).key
SEATS = 3
LENGTHS = range(SEATS, SEATS * SERIES_ROUNDS + 1, SEATS)  # so that everybody is forehand equally often
USUAL_LENGTH = 12
WEEK = timedelta(days=7)


def usual_last_day(*, together: bool) -> date:
    return timezone.localdate() + (timedelta() if together else WEEK)


def ends_at(round: DuplicateRound) -> datetime:
    """As with the Daily, the last day has an hour after midnight."""
    deadline = daily.deadline(round.last_day)
    return min(deadline, round.closes_at or deadline)


def is_over(round: DuplicateRound) -> bool:
    return round.finished or timezone.now() >= ends_at(round)


def entries_of(round: DuplicateRound) -> QuerySet[DuplicateEntry]:
    """Each has the number of deals that it has `played`."""
    entries = round.entries.select_related("player", "table")
    return entries.annotate(played=Count("table__deals")).order_by("created")


def free_players(round: DuplicateRound) -> QuerySet[Player]:
    """Those whom an account without a player of its own can say it is."""
    return round.club.players.filter(active=True, memberships=None).exclude(duplicate_entries__round=round)


def likely_player(round: DuplicateRound, user: User) -> Player | None:
    """Whom the account played as last time, or else its namesake."""
    free = free_players(round)
    last = free.filter(duplicate_entries__user=user).order_by("-duplicate_entries__created").first()
    return last or next((each for each in free if each.name.casefold() == user.username.casefold()), None)


def seasons_for(club: Club) -> list[Season]:
    """A season that gives points for places counts events alone."""
    return [each for each in open_seasons(club).filter(game=GAME) if each.formula.get("unit") != "place"]


def series_hands(season: Season) -> int:
    """The deals that a player holds cards in, in one of the season's series."""
    return round(SEATS * (terms_of(season).length or SERIES_ROUNDS)) or 1


class Played(NamedTuple):
    """A deal at one table. Its lists go by seat."""

    deal: DuplicateDeal
    line: Line
    points: list[int]  # with the bonuses, less any fine
    scores: list[Fraction]


@dataclass
class Row:
    entry: DuplicateEntry
    rank: int = 0
    score: Fraction = Fraction()
    evened: Fraction = Fraction()  # the score, on top of what its deals brought on average
    points: int = 0
    won: int = 0
    lost: int = 0
    scores: list[Fraction] = field(default_factory=list)  # of its deals


class Results(NamedTuple):
    standings: list[Row]  # of those who finished a deal, best first
    deals: dict[int, list[Played]]  # by number


def results(round: DuplicateRound) -> Results:
    """Refuses while the round is open, since even a score would tell which deals hold a game."""
    if not round.finished:
        raise Conflict("round_open", "round", _("The deals and results are shown once the round is over."))
    tallies: dict[int, Tally] = defaultdict(lambda: Tally.start(RULES, SEATS))
    deals: dict[int, dict[int, Played]] = defaultdict(dict)
    stored = DuplicateDeal.objects.filter(table__round=round).select_related("table")
    for deal in stored.order_by("number", "table__number"):
        before = tallies[deal.table.number]
        after = tallies[deal.table.number] = before.add(deal.facts)
        points = [
            now.total - then.total - synchro.FINE * (round.clock and now.seat in deal.stood_in)
            for then, now in zip(before.standings, after.standings, strict=True)
        ]
        deals[deal.number][deal.table.number] = Played(deal, after.line, points, [])
    rows = {(each.table.number, each.seat): Row(each) for each in entries_of(round) if each.table}
    for tables in deals.values():
        _score(tables, rows)
    for (table, seat), row in rows.items():
        row.won, row.lost = tallies[table].columns[seat - 1].won, tallies[table].columns[seat - 1].lost
    standings = sorted((row for row in rows.values() if row.scores), key=lambda row: -row.score)
    for row, rank in zip(standings, ranks([(row.score,) for row in standings]), strict=True):
        row.rank = rank
    return Results(standings, {number: list(tables.values()) for number, tables in deals.items()})


def _score(tables: dict[int, Played], rows: dict[tuple[int, int], Row]) -> None:
    points = {number: each.points for number, each in tables.items()}
    average = synchro.average(points)
    for number, scores in synchro.compare(points).items():
        tables[number].scores.extend(scores)
        for seat, score in enumerate(scores, 1):
            if row := rows.get((number, seat)):
                row.score, row.evened = row.score + score, row.evened + average + score
                row.points += points[number][seat - 1]
                row.scores.append(score)
