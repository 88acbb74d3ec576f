"""Adding, renaming, withdrawing and removing a league's teams during its season."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import User, record_change
from core.errors import Conflict, Refused
from core.models import raise_version
from core.names import alphabetical, tidy
from tournaments.calculations.fixtures import fixtures
from tournaments.common.locks import check_unfinished, lock, lock_unfinished
from tournaments.federation.services import links
from tournaments.leagues.services.hosting import fill_hosts, hosts_of
from tournaments.leagues.services.leagues import check_moves, fill_in_teams
from tournaments.leagues.services.matches import draw_matches, match_rows
from tournaments.limits import MOST_DIVISION_TEAMS
from tournaments.models import Division, Event, League, LeagueTeam, Link, MemberClub, Team

_USUAL_PAUSE = timedelta(weeks=4)


def change_team(
    team: LeagueTeam, *, name: str | None = None, withdrawn: bool | None = None, **club: MemberClub | None
) -> None:
    """A `name` or `withdrawn` of None changes nothing. A withdrawn team stays in the fixtures as absent."""
    league = team.division.league
    with _changing(team):
        if withdrawn not in (None, team.withdrawn):
            check_unfinished(league, "league")
            team.withdrawn = bool(withdrawn)
        raise_version(Event.objects.filter(teams__league_team=team))
        if name is not None:
            _rename(team, _free_name(league, name, team))
        before, team.member_club = team.member_club, club.get("member_club", team.member_club)
        if before not in (None, team.member_club):
            links.revoke_host_links(LeagueTeam.objects.filter(pk=team.pk))
        team.save()
        fill_hosts(team.division)


def captains_link(team: LeagueTeam, *, author: User) -> tuple[Link, bool]:
    with _changing(team):
        check_unfinished(team.division.league, "league")
        return links.captains_link(team, author=author)


def prepare_to_add(division: Division) -> None:
    """Caches the new fixtures before any lock is taken, as drawing them may take a second."""
    fixtures(min(division.teams.count() + 1, MOST_DIVISION_TEAMS))


@transaction.atomic
def add_team(division: Division, *, name: str) -> LeagueTeam:
    """Adds the team, and draws the match days that have not begun again."""
    lock_unfinished(league := division.league)
    if division.teams.count() >= MOST_DIVISION_TEAMS:
        message = _("A division takes up to %(most)s teams.") % {"most": MOST_DIVISION_TEAMS}
        raise Refused("too_many", "division", message)
    fill_in_teams(league.club, [team := LeagueTeam(division=division, name=_free_name(league, name))])
    team.save()
    _draw_again(division, hosts_of(division))
    if not team.appearances.exists():
        raise Conflict("has_begun", "division", _("No match day is left on which a new team could play."))
    record_change([league])
    return team


def remove_team(team: LeagueTeam) -> None:
    """Removes a team entered by mistake, and draws the match days that have not begun again."""
    division, league = team.division, team.division.league
    fixtures(max(division.teams.count() - 1, 2))  # before the lock
    with _changing(team):
        check_unfinished(league, "league")
        if division.teams.count() <= 2:
            raise Conflict("too_few", "team", _("A division needs two teams."))
        if team.appearances.filter(event__match_day__in=_lock_days_begun(division)).exists():
            message = _("A match day of “%(name)s” has begun, so the team stays. Withdraw it instead.")
            raise Conflict("has_begun", "team", message % {"name": team})
        former = hosts_of(division)
        LeagueTeam.objects.filter(pk=team.pk).delete()
        check_moves(league, [each.teams.count() for each in league.divisions.all()])
        _draw_again(division, former)


@contextmanager
def _changing(team: LeagueTeam) -> Iterator[None]:
    with transaction.atomic():
        lock(league := team.division.league)
        if not LeagueTeam.objects.filter(pk=team.pk).exists():
            raise Http404
        team.refresh_from_db(fields=["name", "withdrawn", "member_club", "venue", "starts_at"])
        yield
        record_change([league])


def _rename(team: LeagueTeam, name: str) -> None:
    """Renames the team in every match, and in a frozen table too."""
    team.appearances.update(name=name, sort_name=alphabetical(name))
    division = Division.objects.get(pk=team.division_id)
    if rows := division.final_table:
        division.final_table = [row | {"name": name} if row["name"] == team.name else row for row in rows]
        division.save(update_fields=["final_table"])
    team.name = name


def _free_name(league: League, name: str, team: LeagueTeam | None = None) -> str:
    others = LeagueTeam.objects.filter(division__league=league).exclude(pk__in=[team.pk] if team else [])
    if (name := tidy(name)).casefold() in {each.name.casefold() for each in others}:
        raise Refused("name_taken", "name", _("There already is a “%(name)s”.") % {"name": name})
    return name


def _lock_days_begun(division: Division) -> set[int | None]:
    """Takes its matches' locks. A day has begun once any of its matches has more than its teams."""
    raise_version(matches := division.matches.all())
    signs = (
        Q(finished=True),
        Q(entries__isnull=False),
        Q(sign_ups__isnull=False),
        Q(payments__isnull=False),
        Q(decisions__isnull=False),
    )
    return {day for sign in signs for day in matches.filter(sign).values_list("match_day", flat=True)}


def _draw_again(division: Division, former_hosts: dict[UUID, UUID]) -> None:
    """A match keeps its event, and with it its date and rules. Its venue changes only with its host."""
    begun, waiting = _lock_days_begun(division), defaultdict(list)
    matches = list(division.matches.order_by("match_day", "name"))
    for event in matches:
        if event.match_day not in begun:
            waiting[event.match_day].append(event)
    dates = {event.match_day or 0: event.played_on for event in matches}
    kept, sides, new = [], [], []
    for each in draw_matches(division, list(division.teams.order_by("created", "name"))):
        if each.day in begun:
            continue
        if waiting[each.day]:
            kept.append(event := waiting[each.day].pop(0))
            if event.name.startswith(each.name.rstrip("ABCDEF")):  # or somebody has given it a name
                event.name = each.name
            sides += [Team(event=event, name=team.name, league_team=team) for team in each.teams]
        else:
            new.append((each, dates.get(each.day) or _next_date(dates, each.day)))
    Event.objects.filter(pk__in=[event.pk for events in waiting.values() for event in events]).delete()
    Event.objects.bulk_update(kept, ["name"])
    Team.objects.filter(event__in=kept, league_team__isnull=False).delete()
    Team.objects.bulk_create(sides)
    for rows in match_rows(division.league, new):
        rows.insert()
    fill_hosts(division, former_hosts)


def _next_date(dates: dict[int, date], day: int) -> date:
    """A further match day follows the last one as that followed the one before."""
    last = max(dates, default=day)
    latest = dates.get(last, timezone.localdate())
    pause = max(latest - dates[last - 1], timedelta()) if last - 1 in dates else _USUAL_PAUSE
    return date.fromordinal(min(latest.toordinal() + max(day - last, 0) * pause.days, date.max.toordinal()))
