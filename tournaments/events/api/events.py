from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, own
from clubs.models import Club, Role
from core.api.base import Endpoint, creates, takes
from core.api.filters import by_id
from core.errors import Refused
from scoring.api.filters import PlayedFilters
from scoring.games import CARD_GAMES
from tournaments.championships.api import qualified_for
from tournaments.common.api_fields import CommonFilters, season_named
from tournaments.events.api.serializers import (
    EventChangeSerializer,
    EventHeadSerializer,
    EventSerializer,
    FinishSerializer,
    NewEventSerializer,
)
from tournaments.events.selectors.stages import Qualified
from tournaments.events.services import events
from tournaments.games import EVENT_PRESETS, GAMES
from tournaments.models import Event
from tournaments.seasons.forms.season_choice import USUAL
from tournaments.seasons.selectors.terms import usual_season

WORK = "page"


class EventFilters(PlayedFilters, CommonFilters):
    player = by_id("entries__player", "Has checked in.")
    season = by_id()
    league = by_id("division__league")


class Events(Endpoint):
    @creates(NewEventSerializer, gives=EventSerializer)
    def post(self, request: Request) -> Response:
        """Sets up an event."""
        body = self.read()
        club = fetch(Club, body.pop("club"), self.user, Role.SCOREKEEPER)
        return self.create(Event, lambda: self._create(club, body))

    def _create(self, club: Club, body: dict[str, Any]) -> Event:
        like = own(club.events.all(), [body.pop("like")], "like")[0] if "like" in body else None
        usual = GAMES[body["game"]].default_settings
        if like:
            usual = like.settings()
        elif "preset" in body:
            usual = EVENT_PRESETS[body.pop("preset")].settings
        if body.pop("preset", None) or usual["game"] != body["game"]:
            raise Refused(
                "invalid", "like" if like else "preset", _("Start from one preset or event of the same game.")
            )
        players, teams, link = (
            qualified_for(club, self.user, body.pop("qualified"))
            if "qualified" in body
            else Qualified([], [])
        )
        players += own(club.players.all(), body.pop("players", ()), "players")
        named = body.pop("teams", None) or ()
        members = iter(own(club.players.all(), (pk for team in named for pk in team["players"]), "teams"))
        teams += [(team["name"], team["kind"], [next(members) for _pk in team["players"]]) for team in named]
        if fits := body.get("season_id", like and USUAL) == USUAL:
            body.pop("season_id", None)
        details = usual | _details(club, body, usual)
        if fits:
            details["season"] = usual_season(Event(club=club, **details), like)
        return events.create_event(
            club, author=self.user, like=like, players=players, teams=teams, link=link, **details
        )


class ClubEvents(Endpoint):
    serializer_class = EventHeadSerializer
    filters = EventFilters

    def get(self, request: Request, pk: str) -> Response:
        """The club's events, the latest first."""
        return self.page(fetch(Club, pk, self.user).events.all())


class OneEvent(Endpoint):
    serializer_class = EventSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The event with its standings."""
        return self.answer(fetch(Event, pk, self.user))

    @takes(EventChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """What is left out stays as it is. New rules and lengths hold from the next series on."""
        event = fetch(Event, pk, self.user, Role.SCOREKEEPER)
        details = _details(event.club, self.read(), event.settings())
        events.change_event(event, author=self.user, **details)
        return self.answer(event)

    def delete(self, request: Request, pk: str) -> None:
        """Deletes an event that has no series and no payments."""
        events.delete_event(fetch(Event, pk, self.user, Role.SCOREKEEPER))


class Finish(Endpoint):
    @takes(FinishSerializer, gives=EventSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Ends the event and fixes the prizes. After a correction, sending it again accepts the new ones.

        A league match for which only one team is lined up ends as a walkover.
        """
        event = fetch(Event, pk, self.user, Role.SCOREKEEPER)
        events.finish_event(event, **self.read())
        return self.answer(event)


class Reopen(Endpoint):
    serializer_class = EventSerializer

    def post(self, request: Request, pk: str) -> Response:
        """Takes back the finish."""
        event = fetch(Event, pk, self.user, Role.SCOREKEEPER)
        events.reopen_event(event)
        return self.answer(event)


def _details(club: Club, body: dict[str, Any], usual: dict[str, Any]) -> dict[str, Any]:
    """Merges the body's rules, fees and prizes into the usual ones."""
    details = body | {name: usual.get(name, {}) | body[name] for name in ("fees", "prizes") if name in body}
    if "season_id" in details:
        details["season"] = season_named(club, details.pop("season_id"))
    if "rules" in details:
        details["rules"] = asdict(CARD_GAMES[usual["game"]].read_rules(body["rules"], usual["rules"]))
    return details
