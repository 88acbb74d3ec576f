"""A player's own things, and the Daily's leaderboards."""

from typing import Any

from django.db import transaction
from django.http import Http404
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch
from clubs.models import Club
from core.api.base import takes
from core.api.bodies import Body, Partial
from core.api.filters import Filters, Query, among, by_day, by_id, whether
from core.rates import OpenToGuests
from play import daily
from play.api.base import PlayEndpoint
from play.models import NICKNAME_LENGTH, Attempt, Pace, Profile
from play.selectors import chairs_of, removed_chairs_of
from play.services import profiles
from scoring.models import CardGame

WORK = "play"
GAME = OpenApiParameter("game", location=OpenApiParameter.PATH, enum=CardGame.values)


class ProfileSerializer(Body):
    nickname = serializers.CharField(
        max_length=NICKNAME_LENGTH, allow_blank=True, help_text="Empty: on no public leaderboard."
    )
    four_colours = serializers.BooleanField()
    pace = serializers.ChoiceField(Pace.choices, help_text="Milliseconds that a bot waits, on the pages.")


class ProfileChangeSerializer(Partial, ProfileSerializer):
    pass


class OwnTableSerializer(serializers.Serializer):
    id = serializers.CharField(source="table_id")
    seat = serializers.IntegerField()
    game = serializers.ChoiceField(CardGame.choices, source="table.sheet.game")
    finished = serializers.BooleanField(source="table.finished")
    day = serializers.DateField(source="table.day", allow_null=True, help_text="Of a Daily.")
    changed = serializers.DateTimeField(source="table.changed")


class OwnTableFilters(Filters):
    game = serializers.ChoiceField(CardGame.choices, required=False, source="table__sheet__game")
    finished = whether("table__finished")


class OutcomeOfDealSerializer(serializers.Serializer):
    kind = serializers.CharField(
        help_text="The game declared, `defended` or `passed`; in 31 `safe` or `lost`."
    )
    score = serializers.IntegerField()


class OthersSerializer(OutcomeOfDealSerializer):
    times = serializers.IntegerField()


class AttemptSerializer(serializers.Serializer):
    game = serializers.ChoiceField(CardGame.choices)
    day = serializers.DateField()
    club = serializers.CharField(source="club_id", allow_null=True, help_text="Null for the open Daily.")
    score = serializers.IntegerField()
    finished = serializers.BooleanField()


class AttemptFilters(Filters):
    game = among(CardGame.choices)
    finished = whether()
    first_day = by_day("day__gte")
    last_day = by_day("day__lte")


class ComparedDealSerializer(OutcomeOfDealSerializer):
    others = OthersSerializer(many=True, help_text="How the other players did.")


class OwnDailySerializer(AttemptSerializer):
    deals = ComparedDealSerializer(many=True, help_text="Empty until it is finished.")


class DailyRowSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    name = serializers.CharField()
    score = serializers.IntegerField()
    days = serializers.IntegerField(help_text="Dailies finished.")


class DailyResultsSerializer(serializers.Serializer):
    day = serializers.DateField()
    today = DailyRowSerializer(many=True)
    month = DailyRowSerializer(many=True)
    streak = serializers.IntegerField(help_text="The caller's days in a row.")
    own = OwnDailySerializer(allow_null=True)


class DailyQuery(Query):
    day = by_day(help_text="By default, today.")
    club = by_id(help_text="The Daily of one of the caller's clubs.")


class OwnEndpoint(PlayEndpoint):
    """For an account, or for a guest with the token of any of their seats."""

    def own(self) -> Profile | None:
        profile = self.find_profile()
        if not (profile or self.request.user.is_authenticated):
            raise NotAuthenticated
        return profile


class OwnProfile(OwnEndpoint):
    serializer_class = ProfileSerializer

    def get(self, request: Request) -> Response:
        return self.answer(self.own() or Profile())

    @takes(ProfileChangeSerializer)
    @transaction.atomic
    def put(self, request: Request) -> Response:
        """What is left out stays as it is."""
        profile = self.own() or self.ensure_profile()
        body = self.read()
        if "nickname" in body:
            profiles.rename(profile, nickname=body.pop("nickname"))
        if body:
            wanted = vars(profile) | body
            profiles.set_preferences(profile, four_colours=wanted["four_colours"], pace=wanted["pace"])
        return self.get(request)


class OwnTables(OwnEndpoint):
    serializer_class = OwnTableSerializer
    filters = OwnTableFilters

    def get(self, request: Request) -> Response:
        """The caller's games, the running ones first."""
        return self.page(chairs_of(self.own()))


class RemovedTables(OwnTables):
    def get(self, request: Request) -> Response:
        """The caller's removed games that can still be brought back."""
        return self.page(removed_chairs_of(self.own()))


class OwnDailies(OwnEndpoint):
    serializer_class = AttemptSerializer
    filters = AttemptFilters

    def get(self, request: Request) -> Response:
        """The caller's ranked Dailies, the latest first."""
        profile = self.own()
        return self.page(profile.attempts.all() if profile else Attempt.objects.none())


class Daily(PlayEndpoint):
    serializer_class = DailyResultsSerializer
    throttle_classes = [OpenToGuests]

    @extend_schema(parameters=[GAME])
    @takes(DailyQuery)
    def get(self, request: Request, game: str) -> Response:
        """A day's leaderboard and its month's, with the caller's own result."""
        if game not in CardGame.values:
            raise Http404
        asked = self.read()
        day, club = asked.get("day") or timezone.localdate(), asked.get("club")
        club = club and fetch(Club, club, self.user)
        profile = None if getattr(request.user, "grant", None) else self.find_profile()
        today, month = (
            daily.leaderboard(game, day, profile, month=each, club=club) for each in (False, True)
        )
        attempts = profile.attempts.filter(game=game, day=day) if profile else Attempt.objects.none()
        # Unasked, `POST practice` starts the first club's Daily, so that one stands in for the open one.
        usual = attempts.filter(club=club or daily.chosen_club(request.user, None))
        attempt = attempts.filter(club=club).first() or usual.first()
        own = {"streak": daily.streak(profile, game) if profile else 0, "own": attempt and _compared(attempt)}
        return self.answer({"day": day, "today": today, "month": month, **own})


def _compared(attempt: Attempt) -> dict[str, Any]:
    deals = [
        own._asdict()
        | {"others": [each._asdict() | {"times": times} for each, times in others.most_common()]}
        for own, others in zip(daily.outcomes(attempt), daily.others(attempt), strict=False)
    ]
    return vars(attempt) | {"deals": deals}
