"""Opening a sheet, which is where it is given its season."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, own
from clubs.api.base import Endpoint
from clubs.api.bodies import Body, id_field, key_field
from clubs.models import Club, Role
from scoring.api.answers import RulesField, SheetSerializer, sheet_answer
from scoring.api.requests import OPTIONAL, read_rules
from scoring.limits import DEALS
from scoring.models import CardGame, Sheet
from scoring.state import load
from tournaments.api.fields import season_named
from tournaments.models import Season
from tournaments.services import seasons as services


class NewSheetSerializer(Body):
    club = id_field()
    game = serializers.ChoiceField(CardGame.choices)
    players = serializers.ListField(child=id_field(), max_length=50, help_text="Ids, clockwise from seat 1.")
    deals = serializers.IntegerField(**DEALS, **OPTIONAL, help_text="In Skat, three a seat by default.")
    rules = RulesField(**OPTIONAL)
    season = id_field(**OPTIONAL)
    played_on = serializers.DateField(**OPTIONAL)
    key = key_field(required=False)


class SheetSeasonSerializer(Body):
    season = id_field(allow_null=True)


class Sheets(Endpoint):
    @extend_schema(request=NewSheetSerializer, responses={201: SheetSerializer, 200: SheetSerializer})
    def post(self, request: Request) -> Response:
        """Opens a sheet."""
        body = self.read(NewSheetSerializer)
        club = fetch(Club, body["club"], self.user, Role.SCOREKEEPER)
        season = season_named(club, body.get("season"))
        details = {
            "players": own(club.players.all(), body["players"], "players"),
            "rules": read_rules(body["game"], body.get("rules")),
            "length": body.get("deals"),
            "played_on": body.get("played_on"),
        }
        sheet, status = self.create_once(Sheet, lambda: services.open_sheet_in(season, club, **details))
        return Response(sheet_answer(load(sheet)), status)


class SheetSeason(Endpoint):
    serializer_class = SheetSeasonSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The season in which the sheet counts, or null."""
        season = Season.objects.filter(entries__sheet=fetch(Sheet, pk, self.user)).first()
        return Response({"season": season and season.pk})

    def put(self, request: Request, pk: str) -> Response:
        """Says which season the sheet counts toward, if any."""
        sheet = fetch(Sheet, pk, self.user, Role.SCOREKEEPER)
        season = season_named(sheet.club, self.read(SheetSeasonSerializer)["season"])
        services.count_toward(season, sheet, author=self.user)
        return self.get(request, pk)
