from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, with_own
from clubs.models import Role
from core.api.base import Endpoint, creates
from core.api.bodies import Keyed, id_field, optional_number
from core.api.filters import Filters, among, whether
from tournaments import limits
from tournaments.federation.access import visitor_with
from tournaments.leagues.access import league_to_read
from tournaments.leagues.api.leagues import MatchSerializer
from tournaments.leagues.api.teams import LeagueTeamSerializer
from tournaments.leagues.selectors import decisions_of, overview_of
from tournaments.leagues.services.decisions import decide, withdraw_decision
from tournaments.models import Decision, Event, League, LeagueTeam
from tournaments.models.match_days import REASON_LENGTH

WORK = "page"


class LeagueOverviewSerializer(serializers.Serializer):
    disputed = MatchSerializer(many=True)
    late = MatchSerializer(many=True, help_text="Their day is over, and there is no report.")
    to_approve = MatchSerializer(many=True)
    without_line_up = MatchSerializer(
        many=True, help_text="Today's matches in which a team has named nobody."
    )
    without_venue = MatchSerializer(many=True, help_text="Matches to come without a venue or a time.")
    without_captain = LeagueTeamSerializer(
        many=True, help_text="No link and no connected club acts for them."
    )
    without_squad = LeagueTeamSerializer(many=True)


class NewDecisionSerializer(Keyed):
    kind = serializers.ChoiceField(Decision.Kind.choices)
    league_team = id_field(required=False, help_text="For all kinds but `annul`.")
    event = id_field(required=False, help_text="The match. `annul` and `allow` need it.")
    player = id_field(required=False, help_text="For `allow`.")
    match_points = optional_number(limits.MATCH_POINTS)
    points = optional_number(limits.POINTS, "Game points.")
    reason = serializers.CharField(max_length=REASON_LENGTH)


class DecisionSerializer(serializers.Serializer):
    id = serializers.CharField()
    kind = serializers.ChoiceField(Decision.Kind.choices)
    league_team = serializers.CharField(source="league_team_id", allow_null=True)
    event = serializers.CharField(source="event_id", allow_null=True)
    player = serializers.CharField(source="player_id", allow_null=True)
    match_points = serializers.IntegerField()
    points = serializers.IntegerField()
    reason = serializers.CharField()
    author = serializers.CharField()
    created = serializers.DateTimeField()
    withdrawn_by = serializers.CharField(allow_null=True)


class Overview(Endpoint):
    serializer_class = LeagueOverviewSerializer

    def get(self, request: Request, pk: str) -> Response:
        """What is missing, late or disputed. For owners."""
        return self.answer(overview_of(fetch(League, pk, self.user, Role.OWNER)))


class Decisions(Endpoint):
    serializer_class = DecisionSerializer
    filters = Filters.by(
        kind=among(Decision.Kind.choices), in_force=whether("withdrawn_by__isnull", "Not withdrawn.")
    )

    def get(self, request: Request, pk: str) -> Response:
        """The officer's decisions, also those that were withdrawn. Also for captains and hosts."""
        return self.page(decisions_of(league_to_read(visitor_with(request.user), pk)))

    @creates(NewDecisionSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Awards or deducts points, annuls a match, or allows a player. For owners."""
        league = fetch(League, pk, self.user, Role.OWNER)
        teams, matches = (model.objects.filter(division__league=league) for model in (LeagueTeam, Event))
        body = with_own(self.read(), league_team=teams, event=matches, player=league.club.players)
        return self.create(Decision, lambda: decide(league, author=self.user, **body))


class OneDecision(Endpoint):
    def delete(self, request: Request, pk: str) -> None:
        """Withdraws it. It stays on record. For owners."""
        withdraw_decision(fetch(Decision, pk, self.user, Role.OWNER), author=self.user)
