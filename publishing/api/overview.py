"""What the club's own page shows."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, has_role, own_player
from clubs.models import Club, Role
from core.api.base import Endpoint
from core.api.bodies import texts_field
from publishing.selectors.overview import Overview
from publishing.tables import Publishable, ResultRow

WORK = "page"


class OverviewDateSerializer(serializers.Serializer):
    id = serializers.CharField(allow_null=True, help_text="Of the event. Null for a season's regular date.")
    name = serializers.CharField()
    played_on = serializers.DateField()
    starts_at = serializers.TimeField(allow_null=True)
    finished = serializers.BooleanField(default=False)


class OverviewPlaceSerializer(serializers.Serializer):
    rank = serializers.IntegerField(allow_null=True)
    name = serializers.CharField()
    players = texts_field(help_text="One, or those of a team.")
    total = serializers.CharField(help_text="As the page shows it.")


class OverviewTableSerializer(serializers.Serializer):
    id = serializers.CharField(help_text="Of the season or event.")
    name = serializers.CharField()
    places = OverviewPlaceSerializer(many=True)


class FirstStepsSerializer(serializers.Serializer):
    players = serializers.BooleanField()
    sheet = serializers.BooleanField(help_text="The club has a sheet or an event.")
    deal = serializers.BooleanField()


class ClubOverviewSerializer(serializers.Serializer):
    today = OverviewDateSerializer(many=True)
    next_dates = OverviewDateSerializer(many=True)
    leaders = OverviewTableSerializer(many=True, help_text="The best three of each open season.")
    last_winner = OverviewTableSerializer(allow_null=True)
    open_sheets = texts_field()
    waiting_sheets = texts_field(help_text="To confirm or line up.")
    unfinished_events = OverviewDateSerializer(many=True, help_text="Of earlier days.")
    player = serializers.CharField(allow_null=True, help_text="The one to whom the caller's account is tied.")
    own_places = OverviewTableSerializer(many=True)
    owed = serializers.IntegerField(help_text="The cents that this player owes the club.")
    to_collect = serializers.IntegerField(allow_null=True, help_text="What all owe. Only for treasurers.")
    first_steps = FirstStepsSerializer()


class ClubOverview(Endpoint):
    serializer_class = ClubOverviewSerializer

    def get(self, request: Request, pk: str) -> Response:
        """Today, who leads, who won last, and what waits for a scorekeeper."""
        club = fetch(Club, pk, self.user)
        overview = Overview(club, own_player(club.pk, self.user))
        winner = overview.winner
        answer = {
            "today": overview.today,
            "next_dates": overview.dates,
            "leaders": [_places(season, table.podium) for season, table in overview.leaders],
            "last_winner": winner and _places(winner.event, winner.table.podium),
            "open_sheets": [sheet.pk for sheet in overview.open_sheets],
            "waiting_sheets": [sheet.pk for sheet in overview.waiting_sheets],
            "unfinished_events": overview.unfinished_events,
            "player": overview.player and overview.player.pk,
            "own_places": [_places(thing, [row]) for thing, row in overview.own_places],
            "owed": overview.own_debt,
            "to_collect": overview.to_collect if has_role(club.pk, self.user, Role.TREASURER) else None,
            "first_steps": overview.first_steps,
        }
        return self.answer(answer)


def _places(thing: Publishable, rows: list[ResultRow]) -> dict[str, Any]:
    return {"id": thing.pk, "name": thing.name, "places": rows}
