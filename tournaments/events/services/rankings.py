"""Side rankings, teams and line-ups. They can change at any time, since they only regroup the results."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from clubs.models import Player
from core.errors import Conflict, Refused
from core.names import tidy
from scoring.models import Seat
from tournaments.calculations.ages import usual_age
from tournaments.calculations.fixtures import LINE_UP
from tournaments.events.selectors.money import holds_money
from tournaments.events.services.entries import check_in, has_sat
from tournaments.events.services.lock import check_no_walkover, event_lock
from tournaments.leagues.eligibility import check_eligible, is_checked
from tournaments.limits import MOST_RANKINGS, MOST_TEAM_PLAYERS
from tournaments.models import Entry, Event, Ranking, Team

_TANDEM = 2


def add_ranking(
    event: Event,
    *,
    kind: str,
    name: str = "",
    prizes: Sequence[int] = (),
    age: int | None = None,
    players: Sequence[Player] | None = None,
) -> Ranking:
    """Without `players`, it takes in those whom the club's records show to belong in it."""
    with event_lock(event, even_if_finished=True):
        if kind == Ranking.Kind.OWN and not name:
            raise Refused("invalid", "name", _("Give the ranking a name."))
        if kind != Ranking.Kind.OWN and event.rankings.filter(kind=kind).exists():
            raise Conflict("ranking_exists", "kind", _("The event already has this ranking."))
        if event.rankings.count() >= MOST_RANKINGS:
            message = _("An event takes up to %(most)s rankings.") % {"most": MOST_RANKINGS}
            raise Refused("too_many", "kind", message)
        usual = usual_age(kind, event.played_on.year)
        ranking = event.rankings.create(kind=kind, name=name, prizes=list(prizes), age=usual)
        entries = event.entries.select_related("player")
        ranking.entries.add(*(each for each in entries if ranking.fits(each.player)))
        change_ranking(ranking, age=age)
        change_ranking(ranking, players=players)
        return ranking


def change_ranking(
    ranking: Ranking,
    *,
    name: str | None = None,
    prizes: Sequence[int] | None = None,
    age: int | None = None,
    players: Sequence[Player] | None = None,
) -> None:
    """A value of None changes nothing. A new `age` is applied after `players`."""
    with event_lock(ranking, even_if_finished=True):
        ranking.refresh_from_db(fields=["name", "prizes", "age"])
        if name == "" and ranking.kind == Ranking.Kind.OWN:
            raise Refused("invalid", "name", _("Give the ranking a name."))
        ranking.name = ranking.name if name is None else name
        ranking.prizes = ranking.prizes if prizes is None else list(prizes)
        ranking.save()
        if players is not None:
            if ranking.of_teams:
                message = _("This ranking is of teams, which have their own players.")
                raise Refused("invalid", "players", message)
            ranking.entries.set(entries_of(ranking.event, players, "players"))
        if age not in (None, ranking.age_limit):
            _set_age(ranking, age)


def _set_age(ranking: Ranking, age: int | None) -> None:
    """Sorts the players anew by age. Those without a year of birth stay as they were ticked."""
    if ranking.age_limit is None:
        raise Refused("invalid", "age", _("Only juniors and seniors have an age limit."))
    ranking.save_fields(age=age)
    known = list(ranking.event.entries.exclude(player__birth_year=None).select_related("player"))
    ranking.entries.remove(*known)
    ranking.entries.add(*(each for each in known if ranking.fits(each.player)))


def update_age_limits(event: Event, before: int) -> None:
    """An event that is moved into another year gets the federation's limits of that year."""
    for ranking in event.rankings.exclude(age=None):
        if ranking.age == usual_age(ranking.kind, before):
            ranking.save_fields(age=usual_age(ranking.kind, event.played_on.year))


def update_rankings_of_player(player: Player, before: Player, **_details: Any) -> None:
    """Updates the side rankings when a player's year of birth or sex is corrected.

    A finished event keeps its rankings, but gets a new version if it is public and the name changes.
    """
    concerned = Q(event__finished=False)
    if (player.name_in_public, player.home_club) != (before.name_in_public, before.home_club):
        concerned |= Q(event__public=True)
    for entry in Entry.objects.filter(concerned, player=player).select_related("event"):
        with event_lock(entry, even_if_finished=True):
            for ranking in () if entry.event.finished else entry.event.rankings.all():
                if ranking.fits(player) != ranking.fits(before):
                    (ranking.entries.add if ranking.fits(player) else ranking.entries.remove)(entry)


def remove_ranking(ranking: Ranking) -> None:
    with event_lock(ranking, even_if_finished=True):
        if ranking.event.teams.filter(kind=ranking.kind).exists():
            raise Conflict("has_teams", "ranking", _("Remove its teams first."))
        ranking.delete()


def save_team(team: Team, *, name: str, players: Sequence[Player]) -> Team:
    team.name = name
    save_teams(team.event, [(team, players)], "players")
    return team


def save_teams(event: Event, teams: Sequence[tuple[Team, Sequence[Player]]], field: str) -> None:
    """All that a team's players scored in the event counts for it, in earlier series too."""
    with event_lock(event, even_if_finished=True):
        check_no_walkover(event)
        named = entries_of(event, [player for _team, players in teams for player in players], field)
        entries = {entry.player_id: entry for entry in named}
        others = event.teams.exclude(pk__in=[team.pk for team, _players in teams])
        taken = {(kind, name.casefold()) for kind, name in others.values_list("kind", "name")}
        for team, players in teams:
            team.name, members = tidy(team.name), [entries[player.pk] for player in dict.fromkeys(players)]
            _check_team(team, members, taken, field)
            check_eligible(team, players, field)
            taken.add((team.kind, team.name.casefold()))
            for entry in members:
                setattr(entry, team.kind, team)
        saved = [team for team, _players in teams]
        Team.objects.bulk_create(
            saved, update_conflicts=True, update_fields=["name", "sort_name"], unique_fields=["id"]
        )
        for kind in dict.fromkeys(team.kind for team in saved):
            event.entries.filter(**{f"{kind}__in": saved}).update(**{kind: None})
            event.rankings.get_or_create(kind=kind)
        Entry.objects.bulk_update(entries.values(), Team.Kind.values, batch_size=500)


def remove_team(team: Team) -> None:
    with event_lock(team, even_if_finished=True):
        if team.league_team_id:
            raise Conflict("league_match", "team", _("This match belongs to a league's fixtures."))
        team.delete()


def line_up(team: Team, players: Sequence[Player], field: str = "players") -> None:
    """Sets who plays for the team from the next seating on. Earlier results stay with the team."""
    event = team.event
    with event_lock(team):
        if len(set(players)) < len(players):
            raise Refused("seated_twice", field, _("A player can take only one seat."))
        if len(players) > (most := _TANDEM if team.kind == Team.Kind.TANDEM else LINE_UP):
            raise Refused("too_many", field, _("A line-up has up to %(most)s players.") % {"most": most})
        check_may_join(team, list(event.entries.filter(player__in=players)), field)
        check_eligible(team, players, field)
        _check_free_that_day(team, players, field)
        for entry in team.members.exclude(player__in=players).filter(status=Entry.Status.PLAYING):
            if has_sat(entry) or holds_money(entry.payments.all()):
                entry.save_fields(status=Entry.Status.LEFT)
            else:
                entry.delete()
        check_in(event, players)
        event.entries.filter(player__in=players).update(**{team.kind: team})


@transaction.atomic
def line_up_all(line_ups: Sequence[tuple[Team, Sequence[Player], str]]) -> None:
    """Takes a team, its players and its form field each. Players can move between the teams."""
    for team, players, field in line_ups:
        line_up(team, [each.player for each in team.members if each.player in players], field)
    for team, players, field in line_ups:
        line_up(team, players, field)


def entries_of(event: Event, players: Sequence[Player], field: str) -> list[Entry]:
    found = {entry.player_id: entry for entry in event.entries.filter(player__in=players)}
    for player in players:
        if player.pk not in found:
            raise Refused("not_checked_in", field, _("%(name)s has not checked in.") % {"name": player})
    return [found[player.pk] for player in players]


def check_may_join(team: Team, entries: Sequence[Entry], field: str) -> None:
    """Refuses players whose joining would change what the team has scored so far."""
    _check_free(team, entries, field)
    for entry in entries:
        seats = Seat.objects.filter(player=entry.player_id, sheet__table__series__event=team.event_id)
        if getattr(entry, team.kind) != team and seats.exists():
            message = _(
                "%(name)s has played in this event for no team, and that would now count for “%(team)s”."
            )
            raise Conflict("has_played", field, message % {"name": entry, "team": team})


def _check_free_that_day(team: Team, players: Sequence[Player], field: str) -> None:
    event = team.event
    if event.division and not (team.league_team and is_checked(team.league_team)):
        that_day = Event.objects.filter(division__league=event.division.league_id, played_on=event.played_on)
        others = that_day.filter(match_day=event.match_day).exclude(pk=event.pk)
        playing = Entry.objects.filter(event__in=others, player__in=players, status=Entry.Status.PLAYING)
        _check_free(team, list(playing), field)


def _check_team(team: Team, members: Sequence[Entry], taken: set[tuple[str, str]], field: str) -> None:
    if team.event.division_id and team.kind == Team.Kind.TEAM and not team.league_team_id:
        raise Conflict("league_match", field, _("This match belongs to a league's fixtures."))
    stored = Team.objects.filter(pk=team.pk, name=team.name)
    if team.league_team and team.name != team.league_team.name and not stored.exists():
        raise Conflict("league_match", "name", _("A league's team is renamed on the league's page."))
    most = _TANDEM if team.kind == Team.Kind.TANDEM else MOST_TEAM_PLAYERS
    if sum(not each.substitute for each in members) > most:
        message = _("“%(name)s” can have up to %(most)s players.")
        raise Refused("too_many", field, message % {"name": team, "most": most})
    if (team.kind, team.name.casefold()) in taken:
        message = _("There already is a “%(name)s”.") % {"name": team}
        raise Refused("name_taken", "name" if field == "players" else field, message)
    _check_free(team, members, field)


def _check_free(team: Team, entries: Sequence[Entry], field: str) -> None:
    for entry in entries:
        if getattr(entry, f"{team.kind}_id") not in (None, team.pk):
            message = _("%(name)s already plays for “%(team)s”.")
            raise Refused("other_team", field, message % {"name": entry, "team": getattr(entry, team.kind)})
