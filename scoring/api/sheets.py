from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch
from clubs.api.base import Endpoint
from clubs.links import shareable
from clubs.models import Club, Role
from scoring.api import requests
from scoring.api.answers import (
    ChangeSerializer,
    SheetHeadSerializer,
    SheetSerializer,
    WatchLinkSerializer,
    sheet_answer,
)
from scoring.models import Sheet
from scoring.services import sheets
from scoring.state import load


class ClubSheets(Endpoint):
    @extend_schema(responses=SheetHeadSerializer(many=True))
    def get(self, request: Request, pk: str) -> Response:
        """The club's sheets, the latest first."""
        return self.page(fetch(Club, pk, self.user).sheets.all(), SheetHeadSerializer)


class OneSheet(Endpoint):
    serializer_class = SheetSerializer

    def get(self, request: Request, pk: str) -> Response:
        return Response(sheet_answer(load(fetch(Sheet, pk, self.user))))

    def delete(self, request: Request, pk: str) -> Response:
        """Throws away a sheet that has no results. If it has a history, that is for owners."""
        sheets.discard_sheet(fetch(Sheet, pk, self.user, Role.SCOREKEEPER), author=self.user)
        return Response(status=204)


class History(Endpoint):
    @extend_schema(responses=ChangeSerializer(many=True))
    def get(self, request: Request, pk: str) -> Response:
        """Every change to the sheet, the oldest first."""
        return self.page(fetch(Sheet, pk, self.user).changes.select_related("author"), ChangeSerializer)


class Totals(Endpoint):
    @extend_schema(request=requests.TotalsSerializer, responses=SheetSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Finishes a Skat sheet with a paper list's totals. Replacing totals or deals needs `version`."""
        sheet = fetch(Sheet, pk, self.user, Role.SCOREKEEPER)
        written = sheets.enter_totals(sheet, author=self.user, **self.read(requests.TotalsSerializer))
        return Response(sheet_answer(written.state))

    @extend_schema(responses={200: SheetSerializer})
    def delete(self, request: Request, pk: str) -> Response:
        """Makes the sheet count by its deals again. The body may hold `version` and `key`."""
        sheet = fetch(Sheet, pk, self.user, Role.SCOREKEEPER)
        written = sheets.remove_totals(sheet, author=self.user, **self.read(requests.VersionSerializer))
        return Response(sheet_answer(written.state))


class Close(Endpoint):
    @extend_schema(request=requests.VersionSerializer, responses=SheetSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Ends the sheet early. It counts as it stands."""
        sheet = fetch(Sheet, pk, self.user, Role.SCOREKEEPER)
        written = sheets.close_sheet(sheet, author=self.user, **self.read(requests.VersionSerializer))
        return Response(sheet_answer(written.state))


class Sign(Endpoint):
    @extend_schema(request=requests.SignatureSerializer, responses=SheetSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Locks a finished sheet against corrections."""
        sheet = fetch(Sheet, pk, self.user, Role.SCOREKEEPER)
        written = sheets.sign_sheet(sheet, author=self.user, **self.read(requests.SignatureSerializer))
        return Response(sheet_answer(written.state))


class Reopen(Endpoint):
    @extend_schema(request=requests.ReopeningSerializer, responses=SheetSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Lifts the signature or, if there is none, the early close. For owners."""
        sheet = fetch(Sheet, pk, self.user, Role.OWNER)
        written = sheets.reopen_sheet(sheet, author=self.user, **self.read(requests.ReopeningSerializer))
        return Response(sheet_answer(written.state))


class WatchLink(Endpoint):
    serializer_class = WatchLinkSerializer

    @extend_schema(request=None)
    def put(self, request: Request, pk: str) -> Response:
        """Turns on the link for onlookers, and gives it."""
        sheet = fetch(Sheet, pk, self.user, Role.SCOREKEEPER)
        sheets.share_sheet(sheet, shared=True)
        return Response({"url": shareable(request, reverse("watch", args=[sheet.watch_code]))})

    def delete(self, request: Request, pk: str) -> Response:
        sheets.share_sheet(fetch(Sheet, pk, self.user, Role.SCOREKEEPER), shared=False)
        return Response(status=204)
