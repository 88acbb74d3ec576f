from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch
from clubs.models import Club, Role
from core.api.base import Endpoint, OpenEndpoint, takes
from core.api.filters import Filters, Waiting, among, by_number
from core.work import work
from scoring.access import watched_sheet
from scoring.api import requests
from scoring.api.answers import (
    ChangeSerializer,
    CorrectedSheetSerializer,
    ResultSerializer,
    SheetHeadSerializer,
    SheetSerializer,
    TableCodeSerializer,
    WatchLinkSerializer,
    corrected_answer,
    sheet_answer,
)
from scoring.api.base import TableEndpoint
from scoring.api.filters import SheetFilters
from scoring.api.totals import ConfirmationSerializer, TotalsSerializer, read_seats
from scoring.models import Action, Sheet
from scoring.result import shared_result
from scoring.selectors import load
from scoring.services import sheets, totals
from scoring.services.amendments import Amended, add_round, amend_sheet
from scoring.services.journal import Author

WORK = "save"


@work("page")
class ClubSheets(Endpoint):
    serializer_class = SheetHeadSerializer
    filters = SheetFilters

    def get(self, request: Request, pk: str) -> Response:
        """The club's sheets, the latest first."""
        return self.page(fetch(Club, pk, self.user).sheets.all())


class OneSheet(TableEndpoint):
    serializer_class = SheetSerializer

    @takes(Waiting)
    def get(self, request: Request, pk: str) -> Response:
        """The sheet with its deals, its standings, and who plays the next deal."""
        return _live_answer(self, self.readable_sheet(pk))

    @takes(requests.AmendmentSerializer, gives=CorrectedSheetSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Changes the date, length, seat order or money, whichever is sent. Deals stay with their players."""
        sheet, author = self.managed_sheet(pk)
        return _amended(amend_sheet(sheet, author=author, **self.read()), author)

    def delete(self, request: Request, pk: str) -> None:
        """Throws away a sheet that has no results. If it has a history, that is for owners.

        A list without an account is deleted with all that is on it.
        """
        sheet, author = self.managed_sheet(pk)
        sheets.discard_sheet(sheet, author=author)


class OneMoreRound(TableEndpoint):
    @takes(requests.VersionSerializer, gives=CorrectedSheetSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Lets a finished sheet go on until everybody has dealt once more."""
        sheet, author = self.managed_sheet(pk)
        return _amended(add_round(sheet, author=author, **self.read()), author)


def _amended(amended: Amended, author: Author) -> Response:
    answer = corrected_answer(amended.state, author)
    return Response(answer | {"warnings": answer["warnings"] + amended.warnings})


class Result(TableEndpoint):
    serializer_class = ResultSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The standings as a few lines of text, for a message."""
        return Response({"text": shared_result(load(self.readable_sheet(pk))).text})


class History(TableEndpoint):
    serializer_class = ChangeSerializer
    filters = Filters.by(action=among(Action.choices), number=by_number(help_text="Of a deal."))

    def get(self, request: Request, pk: str) -> Response:
        """Every change to the sheet, the oldest first."""
        return self.page(self.readable_sheet(pk).changes.select_related("author"))


class Totals(TableEndpoint):
    serializer_class = CorrectedSheetSerializer

    @takes(TotalsSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Finishes a sheet with a paper list's totals. Replacing totals or deals needs `version`."""
        sheet, author = self.writable_sheet(pk)
        body = self.read()
        body["seats"] = read_seats(sheet, body["seats"])
        return Response(corrected_answer(totals.enter_totals(sheet, author=author, **body).state, author))

    @takes(requests.VersionSerializer)
    def delete(self, request: Request, pk: str) -> Response:
        """Makes the sheet count by its deals again. The body may hold `version` and `key`."""
        return self.correct(pk, totals.remove_totals)


class Close(TableEndpoint):
    @takes(requests.VersionSerializer, gives=SheetSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Ends the sheet early. It counts as it stands."""
        sheet, author = self.writable_sheet(pk)
        written = sheets.close_sheet(sheet, author=author, **self.read())
        return Response(sheet_answer(written.state))


class Confirm(Endpoint):
    @takes(ConfirmationSerializer, gives=CorrectedSheetSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Makes a pending sheet count. With `seats` it is a second entry, and a 409 names what differs."""
        sheet = fetch(Sheet, pk, self.user, Role.SCOREKEEPER)
        body = self.read()
        if "seats" in body:
            body["seats"] = read_seats(sheet, body["seats"])
        written = totals.confirm_sheet(sheet, author=self.user, **body)
        return Response(corrected_answer(written.state, self.user))


class Sign(Endpoint):
    @takes(requests.SignatureSerializer, gives=SheetSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Locks a finished sheet against corrections."""
        sheet = fetch(Sheet, pk, self.user, Role.SCOREKEEPER)
        written = sheets.sign_sheet(sheet, author=self.user, **self.read())
        return Response(sheet_answer(written.state))


class Reopen(TableEndpoint):
    @takes(requests.ReopeningSerializer, gives=SheetSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Lifts the signature or, if there is none, the early close. For owners."""
        sheet, author = self.managed_sheet(pk, Role.OWNER)
        written = sheets.reopen_sheet(sheet, author=author, **self.read())
        return Response(sheet_answer(written.state))


class WatchLink(TableEndpoint):
    serializer_class = WatchLinkSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The link for onlookers, if it is on."""
        return self.link("watch", self.managed_sheet(pk)[0].watch_code)

    def put(self, request: Request, pk: str) -> Response:
        """Turns on the link for onlookers, and gives it."""
        sheet, author = self.managed_sheet(pk)
        sheets.share_sheet(sheet, author=author, shared=True)
        return self.get(request, pk)

    def delete(self, request: Request, pk: str) -> None:
        """Turns the link off. Turned on again, it is a new one."""
        sheet, author = self.managed_sheet(pk)
        sheets.share_sheet(sheet, author=author, shared=False)


class Watch(OpenEndpoint):
    @takes(Waiting, gives=SheetSerializer)
    def get(self, request: Request, code: str) -> Response:
        """The sheet that a link for onlookers shows. Needs no account."""
        return _live_answer(self, watched_sheet(code))


class TableCode(TableEndpoint):
    serializer_class = TableCodeSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The code with which the table keeps this sheet, with no account."""
        return self.link("sit_down", self.managed_sheet(pk)[0].table_code)

    def post(self, request: Request, pk: str) -> Response:
        """Issues a new code, which revokes the old one."""
        sheet, author = self.managed_sheet(pk)
        sheets.set_table_code(sheet, author=author, renew=True)
        return self.get(request, pk)

    def delete(self, request: Request, pk: str) -> None:
        """Revokes the code."""
        sheet, author = self.managed_sheet(pk)
        sheets.set_table_code(sheet, author=author, renew=False)


def _live_answer(endpoint: Endpoint, sheet: Sheet) -> Response:
    state = load(sheet)
    endpoint.wait_for(sheet.pk, sheet.club_id, *(seat.player_id for seat in state.seats))
    return Response(sheet_answer(state))
