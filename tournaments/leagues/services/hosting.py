"""Who hosts a match, where and when, and the seating that a host may do."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from clubs.models import User
from core.errors import Conflict, Refused
from core.models import raise_version
from tournaments.calculations.hosts import share_hosts
from tournaments.common.locks import lock_unfinished
from tournaments.events.services.events import change_event
from tournaments.events.services.lock import event_lock
from tournaments.events.services.series import seat_series
from tournaments.federation.services import links
from tournaments.models import Division, Event, LeagueTeam, Link, Series, Team


def not_begun(matches: QuerySet[Event]) -> QuerySet[Event]:
    return matches.filter(finished=False, series=None)


def fill_hosts(division: Division, former: Mapping[UUID, UUID] | None = None) -> None:
    """Finds hosts for the matches to come that lack one. The caller holds the league's lock.

    `former` has the league team that hosted each match before its teams were drawn again.
    """
    if not division.league.hosted:
        return
    sides = Team.objects.filter(event__division=division).exclude(league_team=None)
    waiting = sides.filter(event__in=not_begun(division.matches.all()))
    former = {**(former or {}), **hosts_of(division)}
    waiting.filter(is_host=True, league_team__withdrawn=True).update(is_host=False)
    settled = hosts_of(division)
    matches: dict[UUID, dict[LeagueTeam, UUID]] = defaultdict(dict)
    for side in waiting.select_related("league_team").order_by(
        "event__match_day", "event__name", "sort_name"
    ):
        if side.event_id not in settled and side.league_team and not side.league_team.withdrawn:
            matches[side.event_id][side.league_team] = side.pk
    known = division.teams.in_bulk()
    hosts = share_hosts([list(each) for each in matches.values()], (known[pk] for pk in settled.values()))
    chosen = dict(zip(matches, hosts, strict=True))
    Team.objects.filter(pk__in=[matches[match][host] for match, host in chosen.items()]).update(is_host=True)
    for team in set(hosts):
        new = [match for match, host in chosen.items() if host == team and former.get(match) != team.pk]
        # A venue that was typed in before the match had any host stays.
        _move_to(team, Event.objects.filter(Q(pk__in=former.keys() & new) | Q(venue=""), pk__in=new))
    raise_version(Event.objects.filter(pk__in=chosen))


def hosts_of(division: Division) -> dict[UUID, UUID]:
    """Returns the hosting league team by match."""
    return dict(
        Team.objects.filter(event__division=division, is_host=True).values_list("event", "league_team")
    )


@transaction.atomic
def set_home(team: LeagueTeam, **details: Any) -> None:
    """Sets the team's `venue` and `starts_at`. Its home matches to come follow, unless they differ."""
    lock_unfinished(team.division.league)
    team.refresh_from_db()
    home = not_begun(Event.objects.filter(teams__league_team=team, teams__is_host=True))
    for field, value in details.items():
        is_usual = Q(**{field: getattr(team, field)}) | Q(**{field: getattr(Event(), field)})
        raise_version(home.filter(is_usual), **{field: value})
        setattr(team, field, value)
    team.save(update_fields=list(details))


@transaction.atomic
def change_match(match: Event, *, author: User, host: LeagueTeam | None = None, **details: Any) -> None:
    """A new host brings its own venue and time, where `details` do not change them."""
    assert match.division
    lock_unfinished(match.division.league)
    with event_lock(match, even_if_finished=True):
        details = {field: value for field, value in details.items() if value != getattr(match, field)}
        if host and not match.teams.filter(league_team=host, is_host=True).exists():
            if not match.teams.filter(league_team=host).exists():
                raise Refused(
                    "invalid", "host", _("“%(team)s” does not play in this match.") % {"team": host}
                )
            match.teams.update(is_host=False)
            match.teams.filter(league_team=host).update(is_host=True)
            _move_to(host, not_begun(Event.objects.filter(pk=match.pk)))
            links.revoke_links(match.links.filter(job=Link.Job.HOST))
        change_event(match, author=author, **details)


@transaction.atomic
def hosts_link(match: Event, *, author: User) -> tuple[Link, bool]:
    assert match.division
    lock_unfinished(league := match.division.league)
    if not (league.hosted and match.teams.filter(is_host=True).exists()):
        raise no_host()
    return links.hosts_link(match, author=author)


def seat_next(match: Event, *, author: User, number: int | None = None) -> Series:
    with event_lock(match):
        if match.series_planned and (number or match.series.count() + 1) > match.series_planned:
            raise Conflict("final_played", "number", _("All the series of this match are seated."))
        return seat_series(match, seating=Series.Seating.DRAW, author=author, number=number)


def no_host() -> Conflict:
    return Conflict("no_host", "event", _("This match has no host, and so needs no report."))


def _move_to(host: LeagueTeam, matches: QuerySet[Event]) -> None:
    """Gives the matches this host's venue and time, and revokes the former host's links."""
    links.revoke_links(Link.objects.filter(job=Link.Job.HOST, event__in=matches))
    matches.update(venue=host.venue, starts_at=host.starts_at)
