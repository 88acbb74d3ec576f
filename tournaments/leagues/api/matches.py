from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import own, with_own
from clubs.models import Role
from core.api.base import Download, Endpoint, creates, takes
from core.api.bodies import Body, Keyed, LinkField, id_field, optional_number, optional_text
from core.api.filters import read_query
from core.work import work
from scoring.models import NOTE_LENGTH
from tournaments import limits
from tournaments.common.api_fields import ids_field
from tournaments.events.api.series import TableSerializer, table_answer
from tournaments.events.selectors.series import hall_of
from tournaments.events.services.series import withdraw_series
from tournaments.federation.access import Visitor, visitor_with
from tournaments.federation.api import LinkSerializer
from tournaments.leagues import access
from tournaments.leagues.reports import Report, State, report_of
from tournaments.leagues.services import hosting, squads
from tournaments.leagues.services.reports import STEPS
from tournaments.models import Event, LeagueTeam, ReportLine, Series
from tournaments.models.match_days import REASON_LENGTH
from tournaments.printing import documents
from tournaments.printing.api import PrintingQuery, event_document_schema

WORK = "page"


class VenueSerializer(Body):
    venue = optional_text(NOTE_LENGTH)
    starts_at = serializers.TimeField(
        allow_null=True, required=False, format="%H:%M:%S", input_formats=["%H:%M", "%H:%M:%S"]
    )


class MatchChangeSerializer(VenueSerializer):
    played_on = serializers.DateField(required=False, help_text="For owners.")
    host = id_field(required=False, help_text="One of its league teams, which brings its venue. For owners.")


class LineUpSerializer(Body):
    players = ids_field()
    reason = serializers.CharField(
        max_length=REASON_LENGTH, required=False, help_text="With it, an owner allows who is not eligible."
    )


class NextSeriesSerializer(Keyed):
    number = optional_number(limits.EVENT_SERIES, "If sent, it must be the next.")


class ReportStepSerializer(Body):
    text = optional_text(REASON_LENGTH)
    figures = id_field(required=False, help_text="The match's. If sent, the result must still be the same.")


class ReportLineSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    kind = serializers.ChoiceField(ReportLine.Kind.choices)
    league_team = serializers.CharField(source="league_team_id", allow_null=True)
    text = serializers.CharField(allow_blank=True)
    author = serializers.CharField()
    created = serializers.DateTimeField()


class LinedUpSerializer(serializers.Serializer):
    player = serializers.CharField()
    name = serializers.CharField()
    number = serializers.IntegerField(help_text="The start number.")
    status = serializers.CharField()


class SideSerializer(serializers.Serializer):
    id = serializers.CharField(help_text="For its line-up, signature and protest.")
    league_team = serializers.CharField()
    name = serializers.CharField()
    players = LinedUpSerializer(many=True)
    total = serializers.IntegerField()
    match_points = serializers.FloatField()
    signed = serializers.BooleanField()
    protests = serializers.BooleanField()


class MatchTableSerializer(TableSerializer):
    code = serializers.CharField(allow_null=True, help_text="The table code, for the host and the desk.")


class MatchSeriesSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    tables = MatchTableSerializer(many=True)


class MatchDaySerializer(serializers.Serializer):
    id = serializers.CharField(help_text="The same as its event's.")
    league = serializers.CharField()
    name = serializers.CharField()
    url = LinkField()
    match_day = serializers.IntegerField()
    played_on = serializers.DateField()
    starts_at = serializers.TimeField(allow_null=True)
    venue = serializers.CharField(allow_blank=True)
    host = serializers.CharField(allow_null=True, help_text="A league team.")
    state = serializers.ChoiceField(State.choices)
    provisional = serializers.BooleanField(help_text="Its results still need approval.")
    figures = serializers.CharField(help_text="Changes whenever the result does.")
    last_day_to_protest = serializers.DateField(allow_null=True)
    teams = SideSerializer(many=True)
    series = MatchSeriesSerializer(many=True)
    report = ReportLineSerializer(many=True)


class MatchEndpoint(Endpoint):
    serializer_class = MatchDaySerializer

    @property
    def visitor(self) -> Visitor:
        return visitor_with(self.request.user)

    def answer(self, match: Event, is_new: bool = False) -> Response:
        match.refresh_from_db()
        assert match.division
        report, visitor = report_of(match), self.visitor
        with_codes = bool(visitor.has_role(match.club_id, Role.SCOREKEEPER) or visitor.acting_as_host(match))
        fields = vars(match) | {
            "league": match.division.league_id,
            "url": reverse("match", args=[match.pk]),
            "host": report.host and report.host.league_team_id,
            "state": report.state,
            "provisional": report.is_provisional,
            "figures": report.figures,
            "last_day_to_protest": report.last_day_to_protest,
            "teams": _sides(report),
            "series": [_series(each, report, with_codes) for each in report.standings.series],
            "report": report.lines,
        }
        return super().answer(fields, is_new)


class OneMatch(MatchEndpoint):
    def get(self, request: Request, pk: str) -> Response:
        """A league's match with its line-ups, tables and report. Also for its host and its captains."""
        return self.answer(access.match_to_read(self.visitor, pk))

    @takes(MatchChangeSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """The host may change the venue and the time. What is left out stays as it is."""
        (match, author), body = access.hosted_match(self.visitor, pk), self.read()
        if body.keys() & {"host", "played_on"}:
            access.officer(self.visitor, match.club_id)
        teams = LeagueTeam.objects.filter(division=match.division_id)
        hosting.change_match(match, author=author, **with_own(body, host=teams))
        return self.answer(match)


class HostsLink(Endpoint):
    @creates(None, gives=LinkSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Gives the host's link, which is made if there is none. For owners and the home captain."""
        match, author = access.home_match(visitor_with(request.user), pk)
        return self.answer(*hosting.hosts_link(match, author=author))


class NextSeries(MatchEndpoint):
    @creates(NextSeriesSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Seats the next series. For the host and the desk."""
        (match, author), number = access.hosted_match(self.visitor, pk), self.read().get("number")
        is_new = self.create_once(Series, lambda: hosting.seat_next(match, author=author, number=number))[1]
        return self.answer(match, is_new)


class MatchSeries(MatchEndpoint):
    def delete(self, request: Request, pk: str, number: int) -> None:
        """Takes back the last series, if it has no results. For the host and the desk."""
        match, author = access.hosted_match(self.visitor, pk)
        withdraw_series(get_object_or_404(match.series.all(), number=number), author=author)


class ReportStep(MatchEndpoint):
    step = ""

    @takes(ReportStepSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """The host submits or reopens the report, a captain signs or protests, an owner approves."""
        match, subject, author = access.report_step(self.visitor, pk, self.step)
        STEPS[self.step](subject, author=author, **self.read())
        return self.answer(match)


class LineUp(Endpoint):
    @takes(LineUpSerializer, gives=LineUpSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Who plays for the team from the next seating on. Nobody means absent. Also for its captain."""
        visitor = visitor_with(request.user)
        (team, author), body = access.own_team(visitor, pk, Role.SCOREKEEPER), self.read()
        if "reason" in body:
            access.officer(visitor, team.club_id)
        players = own(team.event.club.players.all(), body["players"], "players")
        squads.name_line_up(team, players, author=author, reason=body.get("reason", ""))
        return Response(body)


@work("slow")
class MatchDocument(Download):
    @event_document_schema
    def get(self, request: Request, pk: str, what: str) -> HttpResponse:
        """The event's PDFs, for the host and the desk."""
        match = access.hosted_match(visitor_with(request.user), pk)[0]
        read_query(PrintingQuery, request)
        return documents.of_event(request, match, what, access.AS_THE_DESK)


def _sides(report: Report) -> list[dict[str, Any]]:
    teams = {str(team.pk): team.league_team_id for team in report.teams}
    return [
        {
            "id": row.line.who,
            "league_team": teams[row.line.who],
            "name": row.name,
            "players": row.members,
            "total": row.line.score.total,
            "match_points": row.line.match_points,
            "signed": teams[row.line.who] in report.signatures,
            "protests": teams[row.line.who] in report.protests,
        }
        for row in report.standings.of_teams()
        if row.line.who in teams
    ]


def _series(series: Series, report: Report, with_codes: bool) -> dict[str, Any]:
    tables = [
        table_answer(each) | {"code": each.table.sheet.table_code if with_codes else None}
        for each in hall_of(series, report.standings).tables
    ]
    return {"number": series.number, "tables": tables}
