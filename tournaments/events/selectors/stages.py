"""The best of one stage, who qualify for the next."""

from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from clubs.models import Player
from core.errors import Conflict
from tournaments.events.selectors.series import check_all_count
from tournaments.events.selectors.standings import Entrant, Placed, Standings, standings_of
from tournaments.models import Entry, Event, NextStage, Ranking, Season
from tournaments.seasons.selectors import seasons


class Qualified(NamedTuple):
    players: list[Player]
    teams: list[tuple[str, str, list[Player]]]
    link: NextStage | None = None  # not saved yet, since it lacks the new event


def qualifying(
    standings: Standings, best: int, ranking: Ranking | None
) -> list[tuple[Placed, list[Entrant]]]:
    """Returns the rows down to that rank with their players. A team goes on as it last played."""
    out = Q(status=Entry.Status.EXCLUDED)
    if ranking and ranking.of_teams:
        out |= Q(replaced_by__isnull=False) | Q(substitute=True, status=Entry.Status.LEFT)
    behind = set(standings.event.entries.filter(out).values_list("number", flat=True))
    rows = (row for row in standings.side(ranking) if row.line.series and row.rank and row.rank <= best)
    return [(row, [each for each in row.members if each.number not in behind]) for row in rows]


def qualified_now(standings: Standings, link: NextStage) -> list[int]:
    rows = qualifying(standings, link.best, link.ranking)
    return [each.number for _row, members in rows for each in members]


def best_of_event(event: Event, best: int, ranking: Ranking | None = None) -> Qualified:
    check_all_count([event], "best")
    rows = qualifying(standings_of(event), best, ranking)
    if len(rows) > best:
        raise Conflict("tie", "best", _("The last place that qualifies is shared. Draw a lot first."))
    entrants = [each for _row, members in rows for each in members]
    found = Player.objects.in_bulk([each.player for each in entrants])
    teams = [
        (row.name, ranking.kind, [found[each.player] for each in members])
        for row, members in rows
        if ranking and ranking.of_teams
    ]
    link = NextStage(event=event, ranking=ranking, best=best, qualified=[each.number for each in entrants])
    return Qualified([found[each.player] for each in entrants], teams, link)


def best_of_season(season: Season, best: int) -> Qualified:
    """A season has no lot, so all who share the last place go on."""
    return Qualified([row.player for row in seasons.standings(season) if row.rank and row.rank <= best], [])
