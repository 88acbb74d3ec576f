"""A season's attendance, side tables by category, dates and prizes, and the season after it."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, has_role, own
from clubs.api.clubs import OfAPlayer
from clubs.models import Role
from core.api.base import Endpoint, creates, takes
from core.api.bodies import Body, Keyed, Partial, id_field, name_field, optional_number
from scoring.api.requests import OPTIONAL
from scoring.limits import between
from scoring.models import NOTE_LENGTH
from tournaments import limits
from tournaments.models import CashEntry, Season
from tournaments.seasons.api.seasons import SeasonSerializer
from tournaments.seasons.selectors.attendance import attendance
from tournaments.seasons.selectors.categories import age_limit, tables_of
from tournaments.seasons.selectors.dates import dates_of
from tournaments.seasons.selectors.prizes import prizes_of
from tournaments.seasons.selectors.seasons import sheets_of
from tournaments.seasons.services.year import pay_prizes, set_categories, set_dates, start_next_season

WORK = "page"


def days_off_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.DateField(), max_length=limits.MOST_LIST_ITEMS, **options)


class AttendeeSerializer(OfAPlayer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null for a guest.")
    days = serializers.IntegerField()
    percent = serializers.IntegerField(help_text="Of the days of play, rounded down.")


class AttendanceSerializer(serializers.Serializer):
    days = serializers.DictField(child=serializers.IntegerField(), help_text="Players on each day of play.")
    players = AttendeeSerializer(many=True, source="rows")


class CategoriesChangeSerializer(Partial):
    categories = serializers.ListField(
        child=serializers.ChoiceField(Season.Category.choices),
        max_length=len(Season.Category),
        help_text="Those that have a side table.",
    )
    juniors_under = optional_number(limits.AGE, "Null: the federation's.", allow_null=True)
    seniors_from = optional_number(limits.AGE, "Null: the federation's.", allow_null=True)


class CategoryTableSerializer(serializers.Serializer):
    id = serializers.CharField(help_text="A side table, which is read like any season.")
    category = serializers.ChoiceField(Season.Category.choices)
    age = serializers.IntegerField(allow_null=True, help_text="The limit that holds.")


class CategoriesSerializer(CategoriesChangeSerializer):
    tables = CategoryTableSerializer(many=True)

    def to_representation(self, season: Season) -> dict[str, Any]:
        main, *side_tables = tables_of(season)
        categories = {each.pk: each.category for each in side_tables if each.category}
        tables = [
            {"id": pk, "category": each, "age": age_limit(main, each)} for pk, each in categories.items()
        ]
        return super().to_representation(vars(main) | {"categories": categories.values(), "tables": tables})


class RegularDatesChangeSerializer(Partial):
    rhythm = serializers.ChoiceField(Season.Rhythm.choices, allow_blank=True, help_text="Empty for none.")
    first_date = serializers.DateField(allow_null=True, help_text="It sets the day of the week.")
    starts_at = serializers.TimeField(allow_null=True)
    venue = serializers.CharField(max_length=NOTE_LENGTH, allow_blank=True)
    days_off = days_off_field()


class RegularDatesSerializer(RegularDatesChangeSerializer):
    coming = days_off_field(help_text="From today on, for up to a year, without the days off.")

    def to_representation(self, season: Season) -> dict[str, Any]:
        coming = [each.played_on for each in dates_of(season)]
        return super().to_representation(vars(season) | {"coming": coming})


class SeasonPrizeSerializer(OfAPlayer):
    rank = serializers.IntegerField(allow_null=True)
    amount = serializers.IntegerField(help_text="In cents.")
    paid = serializers.IntegerField(allow_null=True, help_text="Null unless the caller keeps the cash box.")


class SeasonPrizesSerializer(serializers.Serializer):
    winners = SeasonPrizeSerializer(many=True)


class PrizePayoutSerializer(Body):
    player = id_field(required=False, help_text="By default, everybody.")
    account = serializers.ChoiceField(CashEntry.Account.choices, required=False)
    amount = optional_number(
        between(-limits.MOST_PAID, limits.MOST_PAID),
        "If sent, it must be the cents that are due.",
        source="seen",
    )


class FollowingSeasonSerializer(Keyed):
    name = name_field(required=False, help_text="By default, this season's with the next year.")
    starts_on = serializers.DateField(**OPTIONAL, help_text="By default, a year later.")
    ends_on = serializers.DateField(**OPTIONAL)


class SeasonAttendance(Endpoint):
    serializer_class = AttendanceSerializer

    def get(self, request: Request, pk: str) -> Response:
        """On how many days of the season each player was on a finished sheet."""
        season = fetch(Season, pk, self.user)
        return self.answer(attendance(season.club, sheets_of(season)))


class Categories(Endpoint):
    serializer_class = CategoriesSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The side tables for women, juniors and seniors, and the season's age limits."""
        return self.answer(fetch(Season, pk, self.user))

    @takes(CategoriesChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Adds and removes those side tables. For owners. What is left out stays as it is."""
        season = fetch(Season, pk, self.user, Role.OWNER)
        set_categories(season, **self.read())
        return self.answer(season)


class RegularDates(Endpoint):
    serializer_class = RegularDatesSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The days on which the season plays regularly."""
        return self.answer(fetch(Season, pk, self.user))

    @takes(RegularDatesChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """For owners. What is left out stays as it is."""
        season = fetch(Season, pk, self.user, Role.OWNER)
        set_dates(season, **self.read())
        return self.answer(season)


class SeasonPrizes(Endpoint):
    serializer_class = SeasonPrizesSerializer

    def get(self, request: Request, pk: str) -> Response:
        """Who gets which of the season's `prizes`, as the table stands."""
        return self.answer(fetch(Season, pk, self.user))

    @takes(PrizePayoutSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Books what is still due of a finished table's prizes, so a repeat books nothing. For treasurers."""
        season, body = fetch(Season, pk, self.user, Role.TREASURER), self.read()
        players = own(season.club.players.all(), [body.pop("player")], "player") if "player" in body else []
        pay_prizes(season, *players, author=self.user, **body)
        return self.answer(season)

    def answer(self, season: Season, is_new: bool = False) -> Response:
        rows = [each._asdict() for each in prizes_of(season)]
        if not has_role(season.club_id, self.user, Role.TREASURER):
            rows = [each | {"paid": None} for each in rows if each["amount"]]
        return super().answer({"winners": rows})


class NextSeason(Endpoint):
    @creates(FollowingSeasonSerializer, gives=SeasonSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Starts a season with this one's settings, side tables, prizes and dates. For owners."""
        season, body = fetch(Season, pk, self.user, Role.OWNER), self.read()
        return self.create(Season, lambda: start_next_season(season, **body))
