from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch
from clubs.feed import changes_since, tracked_models
from clubs.models import Club, anything_in
from core.api.base import Endpoint, takes
from core.api.filters import Query, Waiting
from core.live import hold

WORK = "page"


class SinceQuery(Query, Waiting):
    since = serializers.RegexField(
        r"^[0-9]{1,18}$", max_length=18, default="0", help_text="The `cursor` of the last answer."
    )
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=200)


class FeedEntrySerializer(serializers.Serializer):
    kind = serializers.ChoiceField(list(tracked_models()))
    id = serializers.CharField(source="record", help_text="Fetch `{kind}s/{id}`, unless it is deleted.")
    deleted = serializers.BooleanField()


class FeedSerializer(serializers.Serializer):
    results = FeedEntrySerializer(many=True)
    cursor = serializers.CharField(help_text="Store it once the results are dealt with.")
    more = serializers.BooleanField(help_text="Ask again at once.")


class Changes(Endpoint):
    @takes(SinceQuery, gives=FeedSerializer)
    def get(self, request: Request, pk: str) -> Response:
        """What was added, changed or deleted since a cursor. Without one, all that the club has."""
        club, asked = fetch(Club, pk, self.user), self.read()
        feed = changes_since(club, int(asked["since"]), asked["limit"])
        self.wait_for(anything_in(club.pk))
        response = self.answer(feed)
        # An empty page is no news either, whatever ETag was sent.
        return response if feed.results or feed.more else hold(request, response, anything_in(club.pk))
