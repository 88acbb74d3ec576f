"""The same texts and files as the pages give."""

from typing import Any

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch
from clubs.models import Club
from core.api.base import Download, Endpoint
from core.api.schema import PDF, gives_file
from publishing import documents
from publishing.links import link_to_share
from publishing.report import report_text
from publishing.site import site_file
from tournaments.models import Event

WORK = "slow"


class EveningReportSerializer(serializers.Serializer):
    text = serializers.CharField(help_text="With public names, in the language of `Accept-Language`.")
    url = serializers.CharField(allow_null=True, help_text="Null unless anybody can open the event's page.")


class Report(Endpoint):
    serializer_class = EveningReportSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The evening in a few sentences: winner, margin, records, the season's leader and the next date."""
        event = fetch(Event, pk, self.user)
        link = link_to_share(request, event)
        return Response({"text": report_text(event, link), "url": link or None})


class ReportDocument(Download):
    @gives_file(PDF)
    def get(self, request: Request, pk: str) -> HttpResponse:
        """The report with the tables of the evening and its season, under public names."""
        return documents.report_file(fetch(Event, pk, self.user))


class Picture(Download):
    model: Any = None

    @gives_file("image/png")
    def get(self, request: Request, pk: str) -> HttpResponse:
        """The table as a picture for a phone, under public names. Of a league, it is the top division's."""
        return documents.picture_file(fetch(self.model, pk, self.user))


class Site(Download):
    @gives_file("application/zip")
    def get(self, request: Request, pk: str) -> HttpResponse:
        """All that is published, as static files with `index.html`, in the language of `Accept-Language`."""
        return site_file(fetch(Club, pk, self.user))
