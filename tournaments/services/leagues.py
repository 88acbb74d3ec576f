"""A league's year: its fixtures, its end, and who moves up and down for the next."""

from collections.abc import Sequence
from datetime import date, timedelta
from string import ascii_uppercase
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from clubs.errors import Conflict, Refused
from clubs.models import NAME_LENGTH, Club
from clubs.names import tidy
from tournaments.limits import MOST_DIVISION_TEAMS, MOST_DIVISIONS
from tournaments.models import Division, Event, League, LeagueTeam, Ranking, Team
from tournaments.presets import plain
from tournaments.reckoning.fixtures import fixtures
from tournaments.selectors.leagues import division_tables, matches_of
from tournaments.selectors.series import check_all_count
from tournaments.services.events import have_begun

NewDivision = tuple[str, Sequence[str]]  # its name, and its teams'


@transaction.atomic
def found_league(
    club: Club, *, divisions: Sequence[NewDivision], first_day: date, weeks_apart: int, **details: Any
) -> League:
    """The top division comes first. Every match becomes an event, whose day and venue can be changed."""
    league = League(club=club, **details)
    _check_divisions(divisions)
    _check_moves(league, [len(teams) for _name, teams in divisions])
    if first_day.year > date.max.year - 100:
        raise Refused("invalid", "first_day", _("That day is too far ahead."))
    league.save()
    for level, (name, teams) in enumerate(divisions, 1):
        division = league.divisions.create(
            level=level, name=tidy(name) or _("Division %(level)s") % {"level": level}
        )
        entered = LeagueTeam.objects.bulk_create(
            LeagueTeam(division=division, name=tidy(team)) for team in teams
        )
        _lay_fixtures(division, entered, first_day, timedelta(weeks=weeks_apart))
    return league


@transaction.atomic
def change_league(league: League, **details: Any) -> None:
    before = _locked(league)
    for name, value in details.items():
        setattr(league, name, value)
    if league.finished and (league.promoted, league.relegated) != (before.promoted, before.relegated):
        raise Conflict(
            "season_finished",
            "promoted",
            _("“%(name)s” is finished, and its table is frozen.") % {"name": league},
        )
    _check_moves(league, [division.teams.count() for division in league.divisions.all()])
    league.save()
    if league.public != before.public:
        Event.objects.filter(division__league=league).update(public=league.public, version=F("version") + 1)


@transaction.atomic
def finish_league(league: League, *, finished: bool = True) -> None:
    """Freezes the tables or, with False, lets them follow the lists again."""
    if _locked(league).finished == finished:
        return
    if finished:
        check_all_count(matches_of(league), "league")
    for table in division_tables(league):
        table.division.final_table = [row._asdict() for row in table.rows] if finished else None
        table.division.save(update_fields=["final_table"])
    league.finished = finished
    league.save(update_fields=["finished"])


@transaction.atomic
def delete_league(league: League) -> None:
    _locked(league)
    if have_begun(matches_of(league)):
        message = _("Only a league without series, walkovers and payments can be deleted.")
        raise Conflict("not_empty", "league", message)
    league.delete()


def _lay_fixtures(division: Division, teams: Sequence[LeagueTeam], first_day: date, pause: timedelta) -> None:
    league, events, sides = division.league, [], []
    settings = plain(league.game) | {"series_planned": league.series_per_day, "by_match_points": True}
    for number, matches in enumerate(fixtures(len(teams)) * league.legs, 1):
        for letter, match in zip(ascii_uppercase, matches, strict=False):
            day = _("match day %(number)s") % {"number": f"{number}{letter if len(matches) > 1 else ''}"}
            name = f"{division.name[: NAME_LENGTH - len(day) - 2]}, {day}"
            when = {"match_day": number, "played_on": first_day + (number - 1) * pause}
            events.append(
                Event(
                    club=league.club, name=name, division=division, public=league.public, **when, **settings
                )
            )
            sides += [Team(event=events[-1], name=teams[at].name, league_team=teams[at]) for at in match]
    Event.objects.bulk_create(events)
    Team.objects.bulk_create(sides)
    Ranking.objects.bulk_create(Ranking(event=event, kind=Ranking.Kind.TEAM) for event in events)


def _check_divisions(divisions: Sequence[NewDivision]) -> None:
    if not 1 <= len(divisions) <= MOST_DIVISIONS:
        raise Refused(
            "invalid", "divisions", _("A league has 1 to %(most)s divisions.") % {"most": MOST_DIVISIONS}
        )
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


def _check_moves(league: League, sizes: Sequence[int]) -> None:
    for level, size in enumerate(sizes, 1):
        if league.promoted * (level > 1) + league.relegated * (level < len(sizes)) > size:
            raise Refused(
                "invalid", "promoted", _("Division %(level)s has too few teams for that.") % {"level": level}
            )


def _locked(league: League) -> League:
    """Brings `league` up to date, and gives a copy to compare with."""
    league.refresh_from_db(from_queryset=League.objects.select_for_update(no_key=True))
    return League.objects.get(pk=league.pk)
