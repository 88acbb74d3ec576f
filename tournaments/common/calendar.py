"""Events as a feed to which a phone's calendar can subscribe."""

from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime

from django.db.models import QuerySet
from django.utils import timezone

from core.names import tidy
from tournaments.models import Event
from tournaments.seasons.selectors.dates import RegularDate

Dated = Event | RegularDate

CONTENT_TYPE = "text/calendar; charset=utf-8"


def calendar_feed(
    name: str, events: QuerySet[Event], link: Callable[[Dated], str], regular: Iterable[RegularDate] = ()
) -> bytes:
    """`link` gives the address of a date's page, or nothing if others could not open it."""
    import icalendar  # It takes 4 MB, and most installations never need it.

    def add(event: Dated, title: str, description: str = "") -> None:
        details = {
            "uid": str(event.pk),
            "dtstamp": timezone.now(),
            "dtstart": _start(event),
            "summary": tidy(title),
            "location": tidy(event.venue),
            "description": description,
            "url": link(event),
        }
        appointment = icalendar.Event()
        for field, value in details.items():
            if value:
                appointment.add(field, value)
        feed.add_component(appointment)

    feed = icalendar.Calendar()
    feed.add("prodid", "-//Stammtisch//Events//EN")
    feed.add("version", "2.0")
    feed.add("x-wr-calname", tidy(name))
    for event in events.select_related("division__league").prefetch_related("teams"):
        league = event.division and event.division.league
        title = f"{league}: {event}" if league and league.public else event.name
        add(event, title, ", ".join(team.name for team in event.teams.all() if team.league_team_id))
    for each in regular:
        add(each, each.name)
    return bytes(feed.to_ical())


def _start(event: Dated) -> date:
    """The hour is on the installation's clock. It is sent in UTC, which a calendar shows in its zone."""
    if event.starts_at is None or event.played_on in (date.min, date.max):
        return event.played_on
    return timezone.make_aware(datetime.combine(event.played_on, event.starts_at)).astimezone(UTC)
