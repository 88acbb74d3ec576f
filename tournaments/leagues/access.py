"""What a captain and a host may reach. A function that is given an id returns the thing, or refuses."""

from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404
from django.urls import reverse
from django.utils.translation import gettext as _

from clubs.access import find
from clubs.models import Player, Role, User
from core.secrets import digest
from scoring.models import Sheet
from scoring.services.journal import Author, TableCodeAuthor
from tournaments.federation.access import Visitor, visitor_with
from tournaments.leagues.eligibility import correctable
from tournaments.models import Event, League, LeagueTeam, Link, Team

AS_THE_DESK = {"is_member": True, "keeps_score": True}  # a host's view of the match's papers
# What each step of a report is taken on.
STEP_ROUTES = {
    **dict.fromkeys(("submit", "reopen", "approve", "unapprove"), "matches"),
    **dict.fromkeys(("sign", "protest"), "teams"),
}


def officer(visitor: Visitor, club: UUID) -> User:
    """Returns the club's owner. Call it after access is checked: others get a 403, and not a 404."""
    if not (visitor.user and visitor.has_role(club, Role.OWNER)):
        raise PermissionDenied(_("Only the league’s officer can do this."))
    return visitor.user


def league_to_read(visitor: Visitor, pk: object) -> League:
    league = find(League, pk)
    if not visitor.has_role(league.club_id, Role.MEMBER):
        visitor.author(league.club_id, Role.MEMBER, taking_part(visitor, league))
    return league


def taking_part(visitor: Visitor, league: League) -> User | None:
    """Returns the author if the visitor acts for any of the league's teams or matches."""
    hosts = (link.author for link in visitor.links if link.event and _is_hosts_link_in(link, league))
    teams = LeagueTeam.objects.filter(division__league=league).select_related("member_club")
    return next(hosts, None) or visitor.acting_for_any(teams)


def own_league_team(visitor: Visitor, pk: object, need: Role) -> tuple[LeagueTeam, User]:
    team = find(LeagueTeam, pk)
    return team, visitor.author(team.club_id, need, visitor.acting_for_team(team))


def squad_player(visitor: Visitor, pk: object) -> tuple[Player, LeagueTeam]:
    """Returns a player whose name and pass number the visitor may correct, and the team for which."""
    player = find(Player, pk)
    teams = list(LeagueTeam.objects.filter(squad_places__player=player).order_by("-created"))
    own = [team for team in teams if visitor.acting_for_team(team) and player in correctable(team)]
    if not teams:
        raise Http404
    visitor.author(teams[0].club_id, Role.SCOREKEEPER, visitor.acting_for_any(own))
    return player, (own or teams)[0]


def own_team(visitor: Visitor, pk: object, need: Role) -> tuple[Team, User]:
    """A `Team` is one team's side in one event."""
    team = find(Team, pk)
    return team, visitor.author(
        team.club_id, need, visitor.acting_for_team(team.league_team) if team.league_team else None
    )


def match_to_read(visitor: Visitor, pk: object) -> Event:
    match = _match(pk)
    visitor.author(match.club_id, Role.MEMBER, visitor.acting_as_host(match) or as_captain(visitor, match))
    return match


def hosted_match(visitor: Visitor, pk: object) -> tuple[Event, User]:
    match = _match(pk)
    return match, visitor.author(match.club_id, Role.SCOREKEEPER, visitor.acting_as_host(match))


def home_match(visitor: Visitor, pk: object) -> tuple[Event, User]:
    """The hosting team's captain may get the host's link, to use it or to pass it on."""
    match = _match(pk)
    captain = as_captain(visitor, match, appearances__is_host=True)
    return match, visitor.author(match.club_id, Role.OWNER, captain)


def report_step(visitor: Visitor, pk: object, name: str) -> tuple[Event, Event | Team, User]:
    """Returns the match, what the step is taken on, and the author. An owner may answer for a captain."""
    if STEP_ROUTES[name] == "teams":
        team, author = own_team(visitor, pk, Role.OWNER)
        if team.league_team_id is None:
            raise Http404
        return _match(team.event_id), team, author
    if name in ("submit", "reopen"):
        match, author = hosted_match(visitor, pk)
        return match, match, author
    match = _match(pk)
    return match, match, visitor.author(match.club_id, Role.OWNER)


def as_captain(visitor: Visitor, match: Event, **side: Any) -> User | None:
    teams = LeagueTeam.objects.filter(appearances__event=match, **side).select_related("member_club")
    return visitor.acting_for_any(teams)


def admit_to_list(sheet: Sheet, user: User | None, code: str | None, **_details: Any) -> Author:
    """Answers `scoring.signals.delegate_asked`. What a captain enters waits for the host, like a table's."""
    match = Event.objects.filter(series__tables__sheet=sheet, division__league__finished=False).first()
    if match is None:
        return None
    visitor = visitor_with(user, [code] if code else [])
    if host := visitor.acting_as_host(match):
        return host
    captain = as_captain(visitor, match)
    return TableCodeAuthor(sheet.table_code or "", captain) if captain else None


def calendar_keys(team: LeagueTeam) -> list[str]:
    """A calendar has no cookies, so a private feed has a key. It ends with the link that it is made from."""
    own = Q(league_team=team) | Q(member_club__teams=team, event=None)
    return [
        digest(["calendar", team.pk, each.code])[:32]
        for each in Link.objects.filter(own)
        if not each.has_ended
    ]


def calendar_path(team: LeagueTeam, *, with_key: bool) -> str:
    keys = calendar_keys(team) if with_key and not team.division.league.public else []
    return reverse("league_team_calendar", args=[team.pk]) + (f"?key={keys[0]}" if keys else "")


def _match(pk: object) -> Event:
    match = find(Event.objects.select_related("division__league"), pk)
    if match.division is None:
        raise Http404
    return match


def _is_hosts_link_in(link: Link, league: League) -> bool:
    division = link.event.division if link.event else None
    return link.job == Link.Job.HOST and division is not None and division.league_id == league.pk
