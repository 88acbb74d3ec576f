"""The officer's decisions. They leave the lists as they are, and stay on record when they are withdrawn."""

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.models import Player, User, record_change
from core.errors import Conflict, Refused
from tournaments.common.locks import lock_unfinished
from tournaments.events.services.entries import has_sat
from tournaments.events.services.rankings import line_up
from tournaments.models import Decision, Entry, Event, League, LeagueTeam, Team

Kind = Decision.Kind

DETAILS = ("league_team", "event", "player", "match_points", "points")
# What each kind must name, and what else it may.
SUBJECTS: dict[str, tuple[set[str], set[str]]] = {
    Kind.AWARD: ({"league_team"}, {"event", "match_points", "points"}),
    Kind.DEDUCT: ({"league_team"}, {"event", "match_points", "points"}),
    Kind.ANNUL: ({"event"}, set()),
    Kind.ALLOW: ({"league_team", "event", "player"}, set()),
}


@transaction.atomic
def decide(
    league: League,
    *,
    kind: str,
    reason: str,
    author: User,
    league_team: LeagueTeam | None = None,
    event: Event | None = None,
    player: Player | None = None,
    match_points: int = 0,
    points: int = 0,
) -> Decision:
    lock_unfinished(league)
    decision = Decision(league=league, kind=kind, reason=reason, author=author)
    decision.league_team, decision.event, decision.player = league_team, event, player
    decision.match_points, decision.points = match_points, points
    _check(decision)
    decision.save()
    record_change([league, *filter(None, [event])])
    return decision


@transaction.atomic
def withdraw_decision(decision: Decision, *, author: User) -> None:
    """A player who is no longer allowed leaves the line-up, unless the player has had a seat."""
    lock_unfinished(league := decision.league)
    if not Decision.objects.filter(pk=decision.pk, withdrawn_by=None).update(withdrawn_by=author):
        return
    own = Entry.objects.filter(event=decision.event_id, player=decision.player_id, event__finished=False)
    entry = own.filter(team__league_team=decision.league_team_id).first()
    if entry and entry.team and not has_sat(entry):
        others = entry.team.members.filter(status=Entry.Status.PLAYING).exclude(pk=entry.pk)
        line_up(entry.team, [each.player for each in others])
    record_change([league, *filter(None, [decision.event])])


def _check(decision: Decision) -> None:
    needed, optional = SUBJECTS[decision.kind]
    for field in DETAILS:
        if field in needed and not getattr(decision, field):
            raise Refused("invalid", field, _("This decision needs it."))
        if field not in needed | optional and getattr(decision, field):
            raise Refused("invalid", field, _("This decision does not take it."))
    if optional and not (decision.match_points or decision.points):
        raise Refused("invalid", "match_points", _("Enter match points, game points or both."))
    team, event = decision.league_team, decision.event
    if team and event and not Team.objects.filter(event=event, league_team=team).exists():
        raise Refused("invalid", "event", _("“%(team)s” does not play in this match.") % {"team": team})
    if (
        decision.kind == Kind.ANNUL
        and Decision.objects.filter(event=event, kind=Kind.ANNUL, withdrawn_by=None).exists()
    ):
        raise Conflict("annulled", "event", _("This match is annulled."))
