"""Teams, side rankings, penalties and lots."""

from collections import defaultdict
from typing import Any

from django.db.models import Q
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, own, with_own
from clubs.models import Role
from core.api.base import Endpoint, creates, takes
from core.api.bodies import Body, Keyed, either, flag, id_field, name_field, optional_number
from core.api.filters import Filters, NameFilters, among, by_id, by_number, whether
from scoring.models import NOTE_LENGTH
from tournaments import limits
from tournaments.common.api_fields import entries_named, figures_field, ids_field, one_of
from tournaments.events.api.serializers import (
    PlayerPlacedSerializer,
    RankingSerializer,
    TeamPlacedSerializer,
    TeamSerializer,
    placed_answer,
)
from tournaments.events.selectors.standings import standings_of
from tournaments.events.services import rankings, rulings
from tournaments.models import Event, Lot, Penalty, Ranking, Team

WORK = "page"


class NewTeamSerializer(Keyed, TeamSerializer):
    pass


class TeamChangeSerializer(Body):
    players = ids_field()
    name = name_field()


class RankingChangeSerializer(Body):
    name = name_field(allow_blank=True, required=False)
    prizes = figures_field(limits.CENTS)
    age = optional_number(limits.AGE, "By default, the federation's limit.")
    players = ids_field(required=False, help_text="By default, those whom the club's records show to belong.")


class NewRankingSerializer(Keyed, RankingChangeSerializer):
    kind = serializers.ChoiceField(Ranking.Kind.choices)


@extend_schema_field(either("AnyPlaced", PlayerPlacedSerializer, TeamPlacedSerializer))
class PlacedField(serializers.JSONField):
    pass


class RankingTableSerializer(RankingSerializer):
    standings = serializers.ListField(child=PlacedField())

    def to_representation(self, ranking: Ranking) -> dict[str, Any]:
        table = standings_of(ranking.event)
        return {**RankingSerializer(ranking).data, "standings": placed_answer(table, table.side(ranking))}


class NewPenaltySerializer(Keyed):
    player = id_field()
    series = optional_number(limits.EVENT_SERIES, "By default, the player's last.")
    points = optional_number(limits.POINTS, "Taken off.")
    voids = flag("The series counts zero for this player.")
    reason = serializers.CharField(max_length=NOTE_LENGTH)


class PenaltySerializer(serializers.Serializer):
    id = serializers.CharField()
    player = serializers.CharField(source="entry.player_id")
    series = serializers.IntegerField(source="series.number")
    points = serializers.IntegerField()
    voids = serializers.BooleanField()
    reason = serializers.CharField()
    author = serializers.CharField()
    created = serializers.DateTimeField()
    withdrawn_by = serializers.CharField(allow_null=True)


class NewLotSerializer(Keyed):
    players = ids_field(required=False, help_text="All who share a rank, the winner first.")
    teams = ids_field(required=False, help_text="Instead of `players`.")
    draw = flag("The server draws the order.")


class LotSerializer(serializers.Serializer):
    id = serializers.CharField()
    order = serializers.JSONField(help_text="Start numbers or teams' ids, the winner first.")
    drawn_here = serializers.BooleanField()
    author = serializers.CharField()
    created = serializers.DateTimeField()


class PenaltyFilters(Filters):
    player = by_id("entry__player")
    series = by_number("series__number")
    in_force = whether("withdrawn_by__isnull", "Not withdrawn.")


class TeamEndpoint(Endpoint):
    serializer_class = TeamSerializer

    def answer(self, team: Team, is_new: bool = False) -> Response:
        return super().answer(_teams(team.event, [team])[0], is_new)


class Teams(TeamEndpoint):
    filters = NameFilters.by(kind=among(Team.Kind.choices))

    def get(self, request: Request, pk: str) -> Response:
        """The event's teams with their players."""
        event = fetch(Event, pk, self.user)
        return self.get_paginated_response(_teams(event, self.rows_of_page(event.teams.all())))

    @creates(NewTeamSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Forms a team or a tandem, at any time."""
        event, body = fetch(Event, pk, self.user, Role.SCOREKEEPER), self.read()
        new = Team(event=event, kind=body["kind"])
        players = own(event.club.players.all(), body["players"], "players")
        return self.create(Team, lambda: rankings.save_team(new, name=body["name"], players=players))


class OneTeam(TeamEndpoint):
    def get(self, request: Request, pk: str) -> Response:
        """A team with its players."""
        return self.answer(fetch(Team, pk, self.user))

    @takes(TeamChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Changes who is in it, for the earlier series too."""
        team = fetch(Team, pk, self.user, Role.SCOREKEEPER)
        rankings.save_team(team, **with_own(self.read(), players=team.event.club.players))
        return self.answer(team)

    def delete(self, request: Request, pk: str) -> None:
        """Dissolves the team. Its players stay in the event."""
        rankings.remove_team(fetch(Team, pk, self.user, Role.SCOREKEEPER))


class Rankings(Endpoint):
    serializer_class = RankingSerializer
    filters = NameFilters.by(kind=among(Ranking.Kind.choices))

    def get(self, request: Request, pk: str) -> Response:
        """The event's side rankings."""
        return self.page(fetch(Event, pk, self.user).rankings.all())

    @creates(NewRankingSerializer, gives=RankingTableSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Adds a side ranking, at any time."""
        event, body = fetch(Event, pk, self.user, Role.SCOREKEEPER), self.read()
        return self.create(
            Ranking, lambda: rankings.add_ranking(event, **with_own(body, players=event.club.players))
        )


class OneRanking(Endpoint):
    serializer_class = RankingTableSerializer

    def get(self, request: Request, pk: str) -> Response:
        """A side ranking."""
        return self.answer(fetch(Ranking, pk, self.user))

    @takes(RankingChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """What is left out stays as it is."""
        ranking = fetch(Ranking, pk, self.user, Role.SCOREKEEPER)
        rankings.change_ranking(ranking, **with_own(self.read(), players=ranking.event.club.players))
        return self.answer(ranking)

    def delete(self, request: Request, pk: str) -> None:
        """Removes a side ranking."""
        rankings.remove_ranking(fetch(Ranking, pk, self.user, Role.SCOREKEEPER))


class Penalties(Endpoint):
    serializer_class = PenaltySerializer
    filters = PenaltyFilters

    def get(self, request: Request, pk: str) -> Response:
        """The event's penalties, also those that were withdrawn."""
        penalties = fetch(Event, pk, self.user).penalties
        return self.page(penalties.select_related("entry", "series", "author", "withdrawn_by"))

    @creates(NewPenaltySerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Counts in the event and its season. The list stays as it is."""
        event, body = fetch(Event, pk, self.user, Role.SCOREKEEPER), self.read()
        [entry] = entries_named(event, [body.pop("player")], "player")
        return self.create(Penalty, lambda: rulings.impose_penalty(entry, author=self.user, **body))


class OnePenalty(Endpoint):
    def delete(self, request: Request, pk: str) -> None:
        """Withdraws it. It stays on record."""
        rulings.withdraw_penalty(fetch(Penalty, pk, self.user, Role.SCOREKEEPER), author=self.user)


class Lots(Endpoint):
    serializer_class = LotSerializer
    filters = Filters.by(drawn_here=whether())

    def get(self, request: Request, pk: str) -> Response:
        """The lots that were drawn to break ties."""
        return self.page(fetch(Event, pk, self.user).lots.select_related("author"))

    @creates(NewLotSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Settles a shared rank."""
        event, body = fetch(Event, pk, self.user, Role.SCOREKEEPER), self.read()
        order: list[int] | list[str]
        if one_of(body, "players", "teams") == "players":
            order = [entry.number for entry in entries_named(event, body["players"], "players")]
        else:
            order = [str(team.pk) for team in own(event.teams.all(), body["teams"], "teams")]
        draw = body.get("draw", False)
        return self.create(Lot, lambda: rulings.record_lot(event, author=self.user, order=order, draw=draw))


class OneLot(Endpoint):
    def delete(self, request: Request, pk: str) -> None:
        """For owners, since it allows a second draw."""
        rulings.withdraw_lot(fetch(Lot, pk, self.user, Role.OWNER))


def _teams(event: Event, teams: list[Team]) -> list[dict[str, Any]]:
    players = defaultdict(list)
    members = event.entries.filter(Q(team__in=teams) | Q(tandem__in=teams))
    for player, team, tandem in members.values_list("player", "team", "tandem"):
        players[team].append(player)
        players[tandem].append(player)
    return [
        {"id": each.pk, "name": each.name, "kind": each.kind, "players": players[each.pk]} for each in teams
    ]
