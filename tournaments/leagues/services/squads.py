"""A team's squad, and its line-up for a match."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from clubs.access import has_role
from clubs.models import Player, Role, User
from core.errors import Conflict, Refused
from tournaments.common.locks import check_unfinished, lock, lock_unfinished
from tournaments.events.services.rankings import line_up
from tournaments.federation.services.players import find_or_add, lock_federation, register_player
from tournaments.leagues.eligibility import candidates, objections, squad_of
from tournaments.leagues.reports import report_of
from tournaments.leagues.services.decisions import decide
from tournaments.limits import MOST_TEAM_PLAYERS
from tournaments.models import Decision, Entry, LeagueTeam, SquadPlace, Team


@transaction.atomic
def set_squad(team: LeagueTeam, players: Sequence[Player], field: str = "players") -> None:
    """Line-ups that are already named stay as they are."""
    lock_unfinished(team.division.league)
    if len(wanted := dict.fromkeys(players)) > MOST_TEAM_PLAYERS:
        message = _("“%(name)s” can have up to %(most)s players.")
        raise Refused("too_many", field, message % {"name": team, "most": MOST_TEAM_PLAYERS})
    team.squad_places.exclude(player__in=wanted).delete()
    kept = set(team.squad_places.values_list("player", flat=True))
    SquadPlace.objects.bulk_create(
        SquadPlace(league_team=team, player=player) for player in wanted if player.pk not in kept
    )


@transaction.atomic
def add_to_squad(team: LeagueTeam, *, name: str, pass_number: str = "") -> Player:
    """Registers the player with the team's club, unless the pass number or the name is known there."""
    lock_unfinished(team.division.league)
    if team.member_club:
        player = register_player(team.member_club, name=name, pass_number=pass_number)[0]
    else:
        lock_federation(club := team.division.league.club)
        player, is_new = find_or_add(
            club, _unattached(team), name=name, home_club="", pass_number=pass_number
        )
        if is_new:  # the league's club has no new member, who would owe dues
            Player.objects.filter(pk=player.pk).update(guest=True)
    set_squad(team, [*squad_of(team), player], "name")
    return player


@transaction.atomic
def name_line_up(team: Team, players: Sequence[Player], *, author: User, reason: str = "") -> None:
    """A `reason`, which only an owner may give, allows those of the players who are not eligible."""
    if own := team.league_team:
        lock(league := own.division.league)  # or two captains could each line up the same player
        if not has_role(team.club_id, author, Role.SCOREKEEPER):
            check_unfinished(league, "players")
            _check_no_report(team)
        for player in objections(team, players) if reason else ():
            decide(
                league,
                kind=Decision.Kind.ALLOW,
                reason=reason,
                author=author,
                league_team=own,
                event=team.event,
                player=player,
            )
    line_up(team, players)


def _check_no_report(team: Team) -> None:
    if report_of(team.event).submission:
        raise Conflict(
            "report_submitted", "players", _("The report is submitted. It must be reopened first.")
        )


def _unattached(team: LeagueTeam) -> list[Player]:
    """Returns the team's own players, and those who belong to no other club or team of the league."""
    others = LeagueTeam.objects.filter(division__league=team.division.league_id).exclude(pk=team.pk)
    taken = Q(pk__in=SquadPlace.objects.filter(league_team__in=others).values("player"))
    taken |= Q(pk__in=Entry.objects.filter(team__league_team__in=others).values("player"))
    free = Player.objects.filter(club=team.club_id, home_club="").exclude(taken)
    return list({*candidates(team), *free})
