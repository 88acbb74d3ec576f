"""Creating, changing, finishing and deleting a league."""

from collections.abc import Sequence
from copy import copy
from datetime import date, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Club
from core.bulk import Rows, in_short_transactions
from core.errors import Conflict, Refused
from core.models import raise_version
from core.names import alphabetical, tidy
from tournaments.common.locks import check_unfinished, lock
from tournaments.events.selectors.series import check_all_count
from tournaments.events.services.events import have_begun
from tournaments.federation.selectors import club_in_name
from tournaments.federation.services.links import revoke_links
from tournaments.leagues.selectors import DivisionTable, division_tables, league_version, matches_of
from tournaments.leagues.services.hosting import fill_hosts
from tournaments.leagues.services.matches import draw_matches, match_rows
from tournaments.limits import MOST_DIVISION_TEAMS, MOST_DIVISIONS
from tournaments.models import Division, Event, League, LeagueTeam, Link

NewDivision = tuple[str, Sequence[str]]  # its name, and its teams'


class Plan(NamedTuple):
    league: League
    divisions: list[Division]
    rows: list[Rows]  # of its teams and their matches


def plan_league(
    club: Club, *, divisions: Sequence[NewDivision], first_day: date, weeks_apart: int, **details: Any
) -> Plan:
    """The top division comes first. Drawing the fixtures is slow, so call this outside a transaction."""
    plan = Plan(League(club=club, **{"hosted": club.member_clubs.exists()} | details), [], [])
    _check_divisions(divisions)
    check_moves(plan.league, [len(teams) for _name, teams in divisions])
    if first_day.year > date.max.year - 100:
        raise Refused("invalid", "first_day", _("That day is too far ahead."))
    matches, entered = [], []
    for level, (name, names) in enumerate(divisions, 1):
        name = tidy(name) or _("Division %(level)s") % {"level": level}
        plan.divisions.append(division := Division(league=plan.league, level=level, name=name))
        entered += (teams := [LeagueTeam(division=division, name=tidy(team)) for team in names])
        matches += [
            (each, first_day + timedelta(weeks=(each.day - 1) * weeks_apart))
            for each in draw_matches(division, teams)
        ]
    fill_in_teams(club, entered)
    return plan._replace(rows=[_team_rows(entered), *match_rows(plan.league, matches)])


@transaction.atomic
def create_league(plan: Plan) -> League:
    """Every match becomes an event, whose day and venue can be changed."""
    plan.league.save()
    Division.objects.bulk_create(plan.divisions)
    for rows in plan.rows:
        rows.insert()
    for division in plan.divisions:
        fill_hosts(division)
    return plan.league


def fill_in_teams(club: Club, teams: Sequence[LeagueTeam]) -> None:
    """Gives new teams the club, venue and time that they had last season, or the club in their name."""
    clubs = list(club.member_clubs.all())
    earlier = LeagueTeam.objects.filter(division__league__club=club, name__in=[team.name for team in teams])
    latest = {team.name: team for team in earlier.select_related("member_club").order_by("created")}
    for team in teams:
        before = latest.get(team.name, team)
        team.member_club = before.member_club or club_in_name(team.name, clubs)
        team.venue, team.starts_at = before.venue, before.starts_at


@transaction.atomic
def change_league(league: League, **details: Any) -> None:
    lock(league)
    before = copy(league)
    for name, value in details.items():
        setattr(league, name, value)
    if (league.promoted, league.relegated) != (before.promoted, before.relegated):
        check_unfinished(league, "promoted")
    if league.hosted != before.hosted:
        check_unfinished(league, "hosted")
    check_moves(league, [division.teams.count() for division in league.divisions.all()])
    league.save()
    if league.hosted != before.hosted:
        revoke_links(Link.objects.filter(job=Link.Job.HOST, event__division__league=league))
        for division in league.divisions.all():
            fill_hosts(division)
    if league.public != before.public:
        raise_version(Event.objects.filter(division__league=league), public=league.public)


def finish_league(league: League, *, finished: bool = True) -> None:
    """Freezes the tables or, with False, lets them follow the lists again."""
    # They are counted before the lock, and under it only if something has changed since.
    version, tables = league_version(league), division_tables(league) if finished else []
    with transaction.atomic():
        lock(league)
        if league.finished == finished:
            return
        if finished:
            tables = tables if version == league_version(league) else division_tables(league)
            _check_settled(tables)
            for table in tables:
                table.division.final_table = [row._asdict() for row in table.rows]
                table.division.save(update_fields=["final_table"])
        else:
            league.divisions.update(final_table=None)
        league.finished = finished
        league.save(update_fields=["finished"])


def _check_settled(tables: Sequence[DivisionTable]) -> None:
    matches = [match for table in tables for match in table.matches if not match.report.is_annulled]
    check_all_count([match.event for match in matches], "league")
    if waiting := [match.event for match in matches if match.report.is_provisional]:
        message = _("Reports that are not approved yet: %(count)s. The first is “%(name)s”.")
        raise Conflict("not_approved", "league", message % {"count": len(waiting), "name": waiting[0]})


def delete_league(league: League) -> None:
    """Its matches go in portions, so that a large league keeps no other club waiting."""

    def check_empty(matches: Sequence[Event]) -> None:
        if have_begun(matches):
            message = _("Only a league without series, walkovers and payments can be deleted.")
            raise Conflict("not_empty", "league", message)

    def delete(ids: list[UUID]) -> None:
        lock(league)
        check_empty(list(Event.objects.filter(pk__in=ids).select_for_update()))
        Event.objects.filter(pk__in=ids).delete()

    check_empty(matches := matches_of(league))
    in_short_transactions([match.pk for match in matches], delete)
    with transaction.atomic():
        delete([match.pk for match in matches_of(league)])
        league.delete()


def _team_rows(teams: Sequence[LeagueTeam]) -> Rows:
    """The fixtures follow from the order of `created`, which a coarse clock would not keep."""
    first = timezone.now() - timedelta(microseconds=len(teams))
    for at, team in enumerate(teams):
        team.created, team.sort_name = first + timedelta(microseconds=at), alphabetical(team.name)
    return Rows.of(LeagueTeam, teams)


def _check_divisions(divisions: Sequence[NewDivision]) -> None:
    if not 1 <= len(divisions) <= MOST_DIVISIONS:
        message = _("A league has 1 to %(most)s divisions.") % {"most": MOST_DIVISIONS}
        raise Refused("invalid", "divisions", message)
    seen = set()
    for level, (_name, teams) in enumerate(divisions, 1):
        if not 2 <= len(teams) <= MOST_DIVISION_TEAMS:
            message = _("Division %(level)s needs 2 to %(most)s teams, not %(count)s.")
            raise Refused(
                "invalid",
                "divisions",
                message % {"level": level, "most": MOST_DIVISION_TEAMS, "count": len(teams)},
            )
        for team in map(tidy, teams):
            if team.casefold() in seen:
                raise Refused("name_taken", "divisions", _("There already is a “%(name)s”.") % {"name": team})
            seen.add(team.casefold())


def check_moves(league: League, sizes: Sequence[int]) -> None:
    for level, size in enumerate(sizes, 1):
        if league.promoted * (level > 1) + league.relegated * (level < len(sizes)) > size:
            message = _("Division %(level)s has too few teams for that.") % {"level": level}
            raise Refused("invalid", "promoted", message)
