from typing import Any, get_args

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import Owned, fetch
from clubs.api.base import Body, Endpoint, key_field
from clubs.errors import Refused
from clubs.models import NAME_LENGTH, Club, Role
from scoring.api.answers import RulesField, SheetHeadSerializer, SheetSerializer, sheet_answer
from scoring.api.requests import OPTIONAL, read_rules
from scoring.limits import DEALS
from scoring.models import CardGame, Sheet
from scoring.state import load
from tournaments import services
from tournaments.formula import Formula, Method
from tournaments.models import MOST_SERIES, Season
from tournaments.selectors import sheets_of, standings


class FormulaSerializer(Body):
    method = serializers.ChoiceField(get_args(Method))
    best = serializers.IntegerField(
        min_value=1, max_value=MOST_SERIES, **OPTIONAL, help_text="Series that count."
    )
    minimum = serializers.IntegerField(
        min_value=0, max_value=MOST_SERIES, **OPTIONAL, help_text="Series needed for a rank."
    )


class SeasonChangeSerializer(Body):
    name = serializers.CharField(max_length=NAME_LENGTH)
    formula = FormulaSerializer()


class NewSeasonSerializer(SeasonChangeSerializer):
    club = serializers.CharField()
    game = serializers.ChoiceField(CardGame.choices)
    key = key_field(required=False)


class SeasonHeadSerializer(SeasonChangeSerializer):
    id = serializers.CharField()
    club = serializers.CharField(source="club_id")
    game = serializers.ChoiceField(CardGame.choices)


class SeasonRowSerializer(serializers.Serializer):
    player = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player")
    rank = serializers.IntegerField(allow_null=True, help_text="Null below the minimum.")
    score = serializers.FloatField()
    series = serializers.IntegerField(help_text="Played.")
    counted = serializers.IntegerField()
    won = serializers.IntegerField(help_text="In the series that count.")
    lost = serializers.IntegerField(help_text="In the series that count.")


class SeasonSerializer(SeasonHeadSerializer):
    standings = SeasonRowSerializer(many=True, help_text="Best first.")


class NewSheetSerializer(Body):
    club = serializers.CharField()
    game = serializers.ChoiceField(CardGame.choices)
    players = serializers.ListField(
        child=serializers.CharField(), max_length=50, help_text="Ids, clockwise from seat 1."
    )
    deals = serializers.IntegerField(**DEALS, **OPTIONAL, help_text="In Skat, three a seat by default.")
    rules = RulesField(**OPTIONAL)
    season = serializers.CharField(**OPTIONAL)
    played_on = serializers.DateField(**OPTIONAL)
    key = key_field(required=False)


class SheetSeasonSerializer(Body):
    season = serializers.CharField(allow_null=True)


class Sheets(Endpoint):
    @extend_schema(request=NewSheetSerializer, responses={201: SheetSerializer, 200: SheetSerializer})
    def post(self, request: Request) -> Response:
        """Opens a sheet."""
        body = self.read(NewSheetSerializer)
        club = fetch(Club, body["club"], self.user, Role.SCOREKEEPER)
        season = _season(club, body.get("season"))
        details = {
            "players": [_own(club.players.all(), pk, "players") for pk in body["players"]],
            "rules": read_rules(body["game"], {} if body.get("rules") is None else body["rules"]),
            "length": body.get("deals"),
            "played_on": body.get("played_on"),
        }
        sheet, status = self.create_once(Sheet, lambda: services.open_sheet_in(season, club, **details))
        return Response(sheet_answer(load(sheet)), status)


class SheetSeason(Endpoint):
    serializer_class = SheetSeasonSerializer

    def get(self, request: Request, pk: str) -> Response:
        season = Season.objects.filter(entries__sheet=fetch(Sheet, pk, self.user)).first()
        return Response({"season": season and season.pk})

    def put(self, request: Request, pk: str) -> Response:
        """Says which season the sheet counts toward, if any."""
        sheet = fetch(Sheet, pk, self.user, Role.SCOREKEEPER)
        season = _season(sheet.club, self.read(SheetSeasonSerializer)["season"])
        services.count_toward(season, sheet, author=self.user)
        return self.get(request, pk)


class Seasons(Endpoint):
    @extend_schema(request=NewSeasonSerializer, responses={201: SeasonSerializer, 200: SeasonSerializer})
    def post(self, request: Request) -> Response:
        """Starts a season. For owners."""
        body = self.read(NewSeasonSerializer)
        club = fetch(Club, body["club"], self.user, Role.OWNER)
        details = {"name": body["name"], "game": body["game"], "formula": Formula(**body["formula"])}
        season, status = self.create_once(Season, lambda: services.start_season(club, **details))
        return Response(_answer(season), status)


class ClubSeasons(Endpoint):
    @extend_schema(responses=SeasonHeadSerializer(many=True))
    def get(self, request: Request, pk: str) -> Response:
        return self.page(fetch(Club, pk, self.user).seasons.all(), SeasonHeadSerializer)


class OneSeason(Endpoint):
    serializer_class = SeasonSerializer

    def get(self, request: Request, pk: str) -> Response:
        return Response(_answer(fetch(Season, pk, self.user)))

    @extend_schema(request=SeasonChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Changes the name and the formula. For owners."""
        season = fetch(Season, pk, self.user, Role.OWNER)
        body = self.read(SeasonChangeSerializer)
        services.change_season(season, name=body["name"], formula=Formula(**body["formula"]))
        return Response(_answer(season))


class SeasonSheets(Endpoint):
    @extend_schema(responses=SheetHeadSerializer(many=True))
    def get(self, request: Request, pk: str) -> Response:
        return self.page(sheets_of(fetch(Season, pk, self.user)), SheetHeadSerializer)


def _answer(season: Season) -> dict[str, Any]:
    rows = SeasonRowSerializer(standings(season), many=True)
    return {**SeasonHeadSerializer(season).data, "standings": rows.data}


def _season(club: Club, pk: str | None) -> Season | None:
    return _own(club.seasons.all(), pk, "season") if pk else None


def _own(rows: QuerySet[Owned], pk: str, field: str) -> Owned:
    """The answer is the same whether the id is another club's or nobody's."""
    try:
        if row := rows.filter(pk=pk).first():
            return row
    except ValidationError:
        pass
    raise Refused("not_in_club", field, _("This club has nothing with the id “%(id)s”.") % {"id": pk[:40]})
