"""What a club has published, for anyone. Players go by their public names, and have no ids."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import find
from core.api.base import OpenEndpoint
from core.api.filters import NameFilters
from publishing.api.profiles import ClubProfileSerializer
from publishing.selectors.published import profile_of, public_club
from scoring.api.filters import PlayedFilters
from scoring.models import CardGame
from tournaments.common.copies import cached_if_public
from tournaments.events.api.entries import AnnouncementSerializer
from tournaments.events.api.serializers import PlacedSerializer, SeriesHeadSerializer, placed_answer
from tournaments.events.selectors.series import TABLE_STATES, hall_of
from tournaments.events.selectors.standings import standings_of
from tournaments.leagues.api.leagues import DivisionSerializer
from tournaments.leagues.selectors import division_tables
from tournaments.models import Event, League, Ranking, Season
from tournaments.seasons.api.seasons import SeasonRowSerializer
from tournaments.seasons.selectors import seasons

WORK = "page"


class PublishedSerializer(serializers.Serializer):
    id = serializers.CharField()
    name = serializers.CharField()
    game = serializers.ChoiceField(CardGame.choices)
    finished = serializers.BooleanField()


class PublicClubSerializer(serializers.Serializer):
    name = serializers.CharField()
    profile = ClubProfileSerializer()
    seasons = PublishedSerializer(many=True)
    leagues = PublishedSerializer(many=True)


class PublicEventHeadSerializer(PublishedSerializer, AnnouncementSerializer):
    pass


class PublicPlacedSerializer(PlacedSerializer):
    number = serializers.IntegerField(required=False, help_text="A player's start number.")
    match_points = serializers.FloatField(required=False, help_text="A team's.")


class PublicRankingSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(Ranking.Kind.choices)
    name = serializers.CharField()
    standings = PublicPlacedSerializer(many=True)


class PublicEventSerializer(PublicEventHeadSerializer):
    provisional = serializers.BooleanField()
    series = SeriesHeadSerializer(many=True)
    standings = PublicPlacedSerializer(many=True, help_text="Best first.")
    rankings = PublicRankingSerializer(many=True)


class PublicSeatSerializer(serializers.Serializer):
    number = serializers.IntegerField(help_text="The start number.")
    name = serializers.CharField()


class PublicTableSerializer(serializers.Serializer):
    number = serializers.IntegerField(source="table.number")
    state = serializers.ChoiceField(TABLE_STATES)
    players = PublicSeatSerializer(many=True, help_text="By seat.")


class PublicSeatingSerializer(serializers.Serializer):
    tables = PublicTableSerializer(many=True)


class PublicSeasonRowSerializer(SeasonRowSerializer):
    player = None  # type: ignore[assignment]
    name = serializers.CharField(source="player.name_in_public")


class PublicSeasonSerializer(PublishedSerializer):
    standings = PublicSeasonRowSerializer(many=True, help_text="Best first.")


class PublicLeagueSerializer(PublishedSerializer):
    divisions = DivisionSerializer(many=True)


class PublicEventFilters(PlayedFilters, NameFilters):
    player = None  # type: ignore[assignment]


class PublicClub(OpenEndpoint):
    serializer_class = PublicClubSerializer

    def get(self, request: Request, pk: str) -> Response:
        """A club that has published anything."""
        club = public_club(pk)
        tables = {"seasons": club.seasons.filter(public=True), "leagues": club.leagues.filter(public=True)}
        return self.answer({"name": club.name, "profile": profile_of(club), **tables})


class PublicEvents(OpenEndpoint):
    serializer_class = PublicEventHeadSerializer
    filters = PublicEventFilters

    def get(self, request: Request, pk: str) -> Response:
        """The club's published events. Needs no account."""
        return self.page(public_club(pk).events.filter(public=True))


class PublicEvent(OpenEndpoint):
    serializer_class = PublicEventSerializer

    def get(self, request: Request, pk: str) -> Response:
        """A published event's standings, under public names. Needs no account."""
        event = find(Event.objects.filter(public=True), pk)
        return Response(cached_if_public(event, "api", lambda: _event(event), public=True))


class PublicSeating(OpenEndpoint):
    serializer_class = PublicSeatingSerializer

    def get(self, request: Request, pk: str, number: int) -> Response:
        """Who sits where in a published event. Needs no account."""
        event = find(Event.objects.filter(public=True), pk)
        series = get_object_or_404(event.series.all(), number=number)

        def seating() -> Any:
            hall = hall_of(series, standings_of(event, public=True))
            return PublicSeatingSerializer({"tables": hall.current}).data

        return Response(cached_if_public(event, ["api", number], seating, public=True))


class PublicSeason(OpenEndpoint):
    serializer_class = PublicSeasonSerializer

    def get(self, request: Request, pk: str) -> Response:
        """A published season's standings. Needs no account."""
        season = find(Season.objects.filter(public=True), pk)

        def table() -> Any:
            return PublicSeasonRowSerializer(seasons.standings(season), many=True).data

        rows = cached_if_public(season, "api", table, public=True)
        return Response({**PublishedSerializer(season).data, "standings": rows})


class PublicLeague(OpenEndpoint):
    serializer_class = PublicLeagueSerializer

    def get(self, request: Request, pk: str) -> Response:
        """A published league's tables. Needs no account."""
        league = find(League.objects.filter(public=True), pk)

        def tables() -> Any:
            return DivisionSerializer(division_tables(league, public=True), many=True).data

        divisions = cached_if_public(league, "api", tables, public=True)
        return Response({**PublishedSerializer(league).data, "divisions": divisions})


def _event(event: Event) -> dict[str, Any]:
    table, shown = standings_of(event, public=True), PublicPlacedSerializer().fields.keys()

    def rows(ranking: Ranking | None) -> list[dict[str, Any]]:
        placed = placed_answer(table, table.side(ranking))
        return [{name: row[name] for name in row if name in shown} for row in placed]

    return {
        **PublicEventHeadSerializer(event).data,
        "provisional": table.provisional,
        "series": SeriesHeadSerializer(table.series, many=True).data,
        "standings": rows(None),
        "rankings": [
            {"kind": each.kind, "name": str(each), "standings": rows(each)} for each in table.rankings
        ],
    }
