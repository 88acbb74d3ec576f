"""The same PDFs as the pages give."""

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from clubs.access import abilities, fetch, role_or_none
from core.api.base import Download
from core.api.bodies import optional_number
from core.api.filters import Query, read_query, whether
from core.api.schema import PDF, gives_file
from scoring.models import Sheet
from tournaments.limits import ENTRIES, EVENT_SERIES
from tournaments.models import Event, League, Season
from tournaments.printing import documents

WORK = "slow"


class CertificatesQuery(Query):
    best = optional_number(ENTRIES, "Certificates for each ranking. By default, 3.")


class PrintingQuery(CertificatesQuery):
    series = optional_number(EVENT_SERIES, "For lists and seating. By default, the last.")
    blank = whether(help_text="Lists without what has been entered.")


event_document_schema = gives_file(
    PDF,
    OpenApiParameter("what", location=OpenApiParameter.PATH, enum=list(documents.EVENT_DOCUMENTS)),
    PrintingQuery,
)


class EventDocument(Download):
    @event_document_schema
    def get(self, request: Request, pk: str, what: str) -> HttpResponse:
        """Lists, start cards and certificates are for scorekeepers."""
        event = fetch(Event, pk, self.user)
        read_query(PrintingQuery, request)
        return documents.of_event(request, event, what, abilities(event.club_id, self.user))


class SheetDocument(Download):
    @gives_file(PDF)
    def get(self, request: Request, pk: str) -> HttpResponse:
        """The sheet for printing."""
        sheet = fetch(Sheet, pk, self.user)
        return documents.of_sheet(request, sheet, abilities(sheet.club_id, self.user))


class SeasonDocument(Download):
    @gives_file(PDF)
    def get(self, request: Request, pk: str) -> HttpResponse:
        """The season's table for printing."""
        return documents.of_season(fetch(Season, pk, self.user), public=False)


class SeasonPartDocument(Download):
    what = ""

    @gives_file(PDF, CertificatesQuery)
    def get(self, request: Request, pk: str) -> HttpResponse:
        """The grid of players by dates, the attendance, or for scorekeepers the certificates."""
        season = fetch(Season, pk, self.user)
        read_query(CertificatesQuery, request)
        return documents.of_season_part(request, season, self.what, role_or_none(season.club_id, self.user))


class LeagueDocument(Download):
    @gives_file(PDF)
    def get(self, request: Request, pk: str) -> HttpResponse:
        """The league for printing."""
        return documents.of_league(fetch(League, pk, self.user))
