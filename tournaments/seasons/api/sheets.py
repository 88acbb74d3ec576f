"""Opening a sheet, which is where it is given its season."""

from functools import partial
from typing import Any, get_args

from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, own
from clubs.models import Club, Role
from core.api.base import Endpoint, creates, takes
from core.api.bodies import Body, Keyed, flag, id_field, optional_number
from scoring.api.answers import RulesField, SheetSerializer, sheet_answer
from scoring.api.requests import OPTIONAL
from scoring.dates import date_doubts
from scoring.games import CARD_GAMES
from scoring.limits import DEALS
from scoring.models import OPEN_END, CardGame, Sheet
from scoring.selectors import load
from scoring.services.journal import check_players
from scoring.services.sheets import blank_sheet
from tournaments.common.api_fields import season_named
from tournaments.limits import EVENT_SERIES
from tournaments.seasons.forms.season_choice import USUAL
from tournaments.seasons.selectors.seasons import number_of, season_of
from tournaments.seasons.selectors.terms import fit_in, fitting_season, play_of_sheet
from tournaments.seasons.services.seasons import count_toward, open_sheet_in
from tournaments.seasons.terms import Difference, Play
from tournaments.seasons.wording import sheet_counts

WORK = "page"
_SERIES = "Its number of the day. Null: the one after the last that any of its players has played."


class NewSheetSerializer(Keyed):
    club = id_field()
    game = serializers.ChoiceField(CardGame.choices)
    players = serializers.ListField(child=id_field(), max_length=50, help_text="Ids, clockwise from seat 1.")
    deals = optional_number(DEALS, "In Skat, three a seat by default.", allow_null=True)
    open_end = flag("Without `deals`: it runs until it is closed.", default=False)
    rules = RulesField(**OPTIONAL)
    season = id_field(**OPTIONAL, help_text="Its id, or `usual` for the season that the sheet fits, if any.")
    series = optional_number(EVENT_SERIES, _SERIES, allow_null=True)
    played_on = serializers.DateField(**OPTIONAL)


class SheetSeasonSerializer(Body):
    season = id_field(allow_null=True)


class SheetSeasonChangeSerializer(SheetSeasonSerializer):
    series = optional_number(EVENT_SERIES, _SERIES, allow_null=True)


class CountingSerializer(serializers.Serializer):
    season = serializers.CharField(allow_null=True)
    series = serializers.IntegerField(allow_null=True, help_text="Its number of the day in that season.")
    differences = serializers.ListField(
        child=serializers.ChoiceField(get_args(Difference)), help_text="In what it does not fit its season."
    )
    fits = serializers.CharField(allow_null=True, help_text="The season that it fits, if it is in none.")
    explanation = serializers.CharField(allow_blank=True)

    def to_representation(self, sheet: Sheet) -> dict[str, Any]:
        season, play = season_of(sheet), play_of_sheet(sheet)
        fits = None if season else fitting_season(sheet.owning_club, sheet.game, play)
        return {
            "season": season and season.pk,
            "series": season and number_of(sheet, season),
            "differences": fit_in(season, play, without=sheet).differences if season else [],
            "fits": fits and fits.pk,
            "explanation": sheet_counts(sheet),
        }


class Sheets(Endpoint):
    @creates(NewSheetSerializer, gives=SheetSerializer)
    def post(self, request: Request) -> Response:
        """Opens a sheet."""
        body = self.read()
        club = fetch(Club, body["club"], self.user, Role.SCOREKEEPER)
        players = own(club.players.all(), body["players"], "players")
        rules = CARD_GAMES[body["game"]].read_rules(body.get("rules"))
        day = body.get("played_on") or timezone.localdate()
        check_players(body["game"], [player.pk for player in players])
        wanted = body.get("deals") or (OPEN_END if body["open_end"] else None)
        length = blank_sheet(club, rules, len(players), length=wanted).length
        if body.get("season") == USUAL:
            season = fitting_season(club, body["game"], Play(day, rules, length, len(players)))
        else:
            season = season_named(club, body.get("season"))
        details = {"players": players, "rules": rules, "length": length or OPEN_END, "played_on": day}
        start = partial(open_sheet_in, season, club, series=body.get("series"), **details)
        sheet, is_new = self.create_once(Sheet, start)
        answer = sheet_answer(load(sheet))
        answer["warnings"] = answer["warnings"] + date_doubts(sheet.played_on)
        return Response(answer, 201 if is_new else 200)


class SheetSeason(Endpoint):
    serializer_class = SheetSeasonSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The season in which the sheet counts, or null."""
        season = season_of(fetch(Sheet, pk, self.user))
        return Response({"season": season and season.pk})

    @takes(SheetSeasonChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Says which season the sheet counts toward, if any. A `series` that is left out stays as it is."""
        sheet, body = fetch(Sheet, pk, self.user, Role.SCOREKEEPER), self.read()
        count_toward(season_named(sheet.owning_club, body.pop("season")), sheet, author=self.user, **body)
        return self.get(request, pk)


class Counting(Endpoint):
    serializer_class = CountingSerializer

    def get(self, request: Request, pk: str) -> Response:
        """How the sheet counts toward a season, and why."""
        return self.answer(fetch(Sheet, pk, self.user))
