from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, with_own
from clubs.models import Role
from core.api.base import Endpoint, creates, takes
from core.api.bodies import Body, Keyed, Partial, id_field, optional_number
from core.api.filters import Filters, by_id
from tournaments.limits import SEASON_SERIES
from tournaments.models import CarryOver, Season
from tournaments.seasons.forms.seasons import CARRIED_GAMES, CARRIED_TOTAL
from tournaments.seasons.services.carry_overs import add_carry_overs, change_carry_over, remove_carry_overs

WORK = "page"


class CarriedSerializer(Body):
    series = serializers.IntegerField(**SEASON_SERIES, help_text="How many series it stands for.")
    total = serializers.IntegerField(**CARRIED_TOTAL, help_text="The points of all of them together.")
    won = optional_number(CARRIED_GAMES)
    lost = optional_number(CARRIED_GAMES)


class CarryOverChangeSerializer(Partial, CarriedSerializer):
    pass


class NewCarryOverSerializer(Keyed, CarriedSerializer):
    player = id_field()


class CarryOverSerializer(CarriedSerializer):
    id = serializers.CharField()
    season = serializers.CharField(source="season_id")
    player = serializers.CharField(source="player_id")


class CarryOvers(Endpoint):
    serializer_class = CarryOverSerializer
    filters = Filters.by(player=by_id())

    def get(self, request: Request, pk: str) -> Response:
        """What players have brought into the season."""
        return self.page(fetch(Season, pk, self.user).carry_overs.all())

    @creates(NewCarryOverSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Adds series of which only the sum is known. They count in this table alone."""
        season = fetch(Season, pk, self.user, Role.SCOREKEEPER)
        new = CarryOver(**with_own(self.read(), player=season.club.players))
        return self.create(CarryOver, lambda: add_carry_overs(season, [new])[0])


class OneCarryOver(Endpoint):
    serializer_class = CarryOverSerializer

    def get(self, request: Request, pk: str) -> Response:
        """One player's carry-over."""
        return self.answer(fetch(CarryOver, pk, self.user))

    @takes(CarryOverChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Corrects it. What is left out stays as it is."""
        row = fetch(CarryOver, pk, self.user, Role.SCOREKEEPER)
        change_carry_over(row, **self.read())
        return self.answer(row)

    def delete(self, request: Request, pk: str) -> None:
        """Removes it."""
        row = fetch(CarryOver, pk, self.user, Role.SCOREKEEPER)
        remove_carry_overs(row.season, [row.pk])
