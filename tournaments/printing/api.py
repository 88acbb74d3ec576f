"""The same PDFs as the pages give."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from clubs.access import abilities, fetch, role_or_none
from core.api.base import Download
from core.api.filters import Query, read_query, whether
from scoring.models import Sheet
from tournaments.limits import ENTRIES, EVENT_SERIES
from tournaments.models import Event, League, Season
from tournaments.printing import documents

WORK = "slow"
PDF = {(200, "application/pdf"): OpenApiTypes.BINARY}


class CertificatesQuery(Query):
    best = serializers.IntegerField(
        **ENTRIES, required=False, help_text="Certificates for each ranking. By default, 3."
    )


class PrintingQuery(CertificatesQuery):
    series = serializers.IntegerField(
        **EVENT_SERIES, required=False, help_text="For lists and seating. By default, the last."
    )
    blank = whether(help_text="Lists without what has been entered.")


event_document_schema = extend_schema(
    responses=PDF,
    parameters=[
        OpenApiParameter("what", location=OpenApiParameter.PATH, enum=list(documents.EVENT_DOCUMENTS)),
        PrintingQuery,
    ],
)


class EventDocument(Download):
    @event_document_schema
    def get(self, request: Request, pk: str, what: str) -> HttpResponse:
        """Lists, start cards and certificates are for scorekeepers."""
        event = fetch(Event, pk, self.user)
        read_query(PrintingQuery, request)
        return documents.of_event(request, event, what, abilities(event.club_id, self.user))


class SheetDocument(Download):
    @extend_schema(responses=PDF)
    def get(self, request: Request, pk: str) -> HttpResponse:
        """The sheet for printing."""
        sheet = fetch(Sheet, pk, self.user)
        return documents.of_sheet(request, sheet, abilities(sheet.club_id, self.user))


class SeasonDocument(Download):
    @extend_schema(responses=PDF)
    def get(self, request: Request, pk: str) -> HttpResponse:
        """The season's table for printing."""
        return documents.of_season(fetch(Season, pk, self.user), public=False)


class SeasonPartDocument(Download):
    what = ""

    @extend_schema(responses=PDF, parameters=[CertificatesQuery])
    def get(self, request: Request, pk: str) -> HttpResponse:
        """The grid of players by dates, the attendance, or for scorekeepers the certificates."""
        season = fetch(Season, pk, self.user)
        read_query(CertificatesQuery, request)
        return documents.of_season_part(request, season, self.what, role_or_none(season.club_id, self.user))


class LeagueDocument(Download):
    @extend_schema(responses=PDF)
    def get(self, request: Request, pk: str) -> HttpResponse:
        """The league for printing."""
        return documents.of_league(fetch(League, pk, self.user))
