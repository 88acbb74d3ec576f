"""Onlookers, and the tables that are open to a club's members."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch
from clubs.models import Club
from core.api.base import Endpoint, takes
from core.api.bodies import Body, id_field, numbers_field, texts_field
from core.api.filters import Waiting
from play.api.answers import ClockSerializer, PracticeSerializer, clock_answer
from play.api.base import PlayEndpoint
from play.match import ONLOOKER, Match
from play.selectors import LOOK_AGAIN, online_in, open_tables
from play.services import presence, sharing
from scoring.models import CardGame

WORK = "play"


class TableWatchLinkSerializer(serializers.Serializer):
    code = serializers.CharField(allow_null=True, help_text="Null while the link is off.")
    url = serializers.CharField(allow_null=True)


class WatchedSeatSerializer(serializers.Serializer):
    seat = serializers.IntegerField()
    name = serializers.CharField()
    rank = serializers.IntegerField()
    total = serializers.IntegerField()


class WatchedTableSerializer(serializers.Serializer):
    game = serializers.ChoiceField(CardGame.choices)
    version = serializers.IntegerField()
    finished = serializers.BooleanField()
    number = serializers.IntegerField(help_text="Of the deal.")
    order = numbers_field(help_text="The view's seats on the sheet.")
    view = serializers.DictField(allow_null=True, help_text="What every seat has seen.")
    result = serializers.CharField(allow_null=True)
    seats = WatchedSeatSerializer(many=True)
    clock = ClockSerializer(allow_null=True)

    def to_representation(self, match: Match) -> dict[str, Any]:
        table, state = match.table, match.state
        return {
            "game": table.sheet.game,
            "version": table.version,
            "finished": table.finished,
            "number": table.number,
            "order": match.order,
            "view": match.view(ONLOOKER),
            "result": state.summary(table.number) if match.shows_result else None,
            "seats": [
                {"seat": seat, "name": state.name(seat), "rank": result.rank, "total": result.total}
                for seat, result in enumerate(state.results, 1)
            ],
            "clock": clock_answer(match),
        }


class OpenToSerializer(Body):
    club = id_field(allow_null=True, help_text="One of the caller's. Null leaves the seats to the link.")


class OpenTableSerializer(serializers.Serializer):
    game = serializers.ChoiceField(CardGame.choices, source="table.sheet.game")
    code = serializers.CharField(source="table.code", help_text="For `POST practice/join`.")
    names = texts_field(help_text="Of those who sit there.")
    free = serializers.IntegerField(help_text="How many seats.")
    clock = serializers.BooleanField(source="table.clock")


class OpenTablesSerializer(serializers.Serializer):
    tables = OpenTableSerializer(many=True)


class WatchLink(PlayEndpoint):
    serializer_class = TableWatchLinkSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The table's link for onlookers."""
        return self.link("play_watch", self.seated(pk)[0].table.watch_code)

    def put(self, request: Request, pk: str) -> Response:
        """Turns it on."""
        sharing.set_watch_link(match := self.seated(pk)[0], on=True)
        return self.link("play_watch", match.table.watch_code)

    def delete(self, request: Request, pk: str) -> None:
        """Turns it off for good. Turned on again, it is another link."""
        sharing.set_watch_link(self.seated(pk)[0], on=False)


class Watched(PlayEndpoint):
    @takes(Waiting, gives=WatchedTableSerializer)
    def get(self, request: Request, code: str) -> Response:
        """A table by its link for onlookers, with no card that is hidden from any seat."""
        match = presence.look_on(sharing.watched(code))
        self.wait_for(*presence.topics(match), again_in=presence.look_again_in(match))
        return self.answer(match)


class OpenTo(PlayEndpoint):
    @takes(OpenToSerializer, gives=PracticeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Says which club's members may take the table's free seats."""
        (match, seat), club = self.seated(pk), self.read()["club"]
        sharing.open_to(match, fetch(Club, club, self.user) if club else None)
        return self.answer((match, seat))


class OpenTables(Endpoint):
    @takes(Waiting, gives=OpenTablesSerializer)
    def get(self, request: Request, pk: str) -> Response:
        """The tables whose free seats the club's members may take."""
        tables = open_tables(club := fetch(Club, pk, self.user))
        self.wait_for(club.pk, online_in(club.pk), *(each.table.pk for each in tables), again_in=LOOK_AGAIN)
        return self.answer({"tables": tables})
