"""What a club has published, for its page and for calendar apps."""

from collections.abc import Callable
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.http import Http404

from clubs.access import find, role_or_none
from clubs.models import Club
from publishing.models import ClubProfile, HostNotices
from publishing.selectors.overview import Winner, in_order, last_winner, next_dates
from publishing.tables import ResultTable, main_table
from tournaments.common.calendar import Dated, calendar_feed
from tournaments.models import Event, League, Season
from tournaments.seasons.selectors.dates import RegularDate, coming_dates

_DATES_SHOWN = 5
_IN_A_CALENDAR = 1000  # events, the latest


class Front(NamedTuple):
    """What the public page shows, here and as a file."""

    leaders: list[tuple[Season, ResultTable]]
    winner: Winner | None
    dates: list[Event | RegularDate]
    later_dates: list[Event | RegularDate]
    tables: list[Season | League]  # the others
    other_events: QuerySet[Event]


def has_published(club: Club) -> bool:
    return any(things.filter(public=True).exists() for things in (club.events, club.seasons, club.leagues))


def public_club(pk: object, user: object = None) -> Club:
    """To an outsider, a club that has published nothing does not exist. A member gets a preview."""
    club = find(Club, pk)
    if not (has_published(club) or role_or_none(club.pk, user)):
        raise Http404
    return club


def club_with_notices(pk: object, user: object) -> Club:
    """A sign-up link is a public page too, so it needs the notices although nothing is published."""
    club = find(Club, pk)
    return club if club.events.exclude(sign_up_code=None).exists() else public_club(pk, user)


def profile_of(club: Club) -> ClubProfile:
    return ClubProfile.objects.filter(club=club).first() or ClubProfile(club=club)


def host_notices() -> HostNotices:
    return HostNotices.objects.first() or HostNotices()


def published_events(club: Club) -> QuerySet[Event]:
    """The matches of a published league are left to that league's page."""
    return club.events.filter(Q(division=None) | Q(division__league__public=False), public=True)


def published_tables(club: Club) -> list[Season | League]:
    return [*club.seasons.filter(public=True), *club.leagues.filter(public=True)]


def front_of(club: Club) -> Front:
    events, seasons = published_events(club), club.seasons.filter(public=True, source=None)
    # Between two seasons, the page shows how the last one ended.
    current = seasons.filter(finished=False)[:3] or seasons[:1]
    tables = ((season, main_table(season, public=True)) for season in current)
    leaders = [(season, table) for season, table in tables if table.rows]
    dates = in_order(next_dates(events), coming_dates(club, public=True))
    return Front(
        leaders,
        last_winner(events, public=True),
        dates[:_DATES_SHOWN],
        dates[_DATES_SHOWN:],
        [table for table in published_tables(club) if table not in dict(leaders)],
        events.exclude(pk__in=next_dates(events).values("pk")),
    )


def calendar_events(club: Club) -> QuerySet[Event]:
    return club.events.filter(public=True)[:_IN_A_CALENDAR]


def calendar_of(club: Club, link: Callable[[Dated], str]) -> bytes:
    """`link` gives the address of a date's page, or nothing if others could not open it."""
    return calendar_feed(club.name, calendar_events(club), link, coming_dates(club, public=True))
