from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.base import OpenEndpoint, creates, takes
from core.api.bodies import either
from core.errors import Refused
from core.work import work
from engine.skat.line import lone_line
from scoring.api import requests
from scoring.api.answers import (
    CorrectedDealSerializer,
    CorrectedSheetSerializer,
    DealSerializer,
    deal_answer,
    overturns,
    uncounted_answer,
)
from scoring.api.base import TableEndpoint, with_facts
from scoring.api.requests import without_nulls
from scoring.games.skat.api import ScoreSerializer, SkatFactsSerializer, score_answer
from scoring.selectors import load
from scoring.services import deals
from scoring.services.journal import WriteResult
from scoring.state import translating_rule_errors

WORK = "save"
_NEW = with_facts("New{}DealSerializer", requests.NewDealSerializer)
_CORRECTION = with_facts("{}CorrectionSerializer", requests.CorrectionSerializer)
_PREVIEW = with_facts("{}PreviewSerializer", requests.DealPreviewSerializer)


@work("page")
class SkatScore(OpenEndpoint):
    @takes(SkatFactsSerializer, gives=ScoreSerializer)
    def post(self, request: Request) -> Response:
        """Scores one deal. Needs no account and stores nothing."""
        facts = self.read()
        with translating_rule_errors():
            line = lone_line(facts)
            line.check_written(facts.get("claimed_score"))
        return Response(score_answer(line, []))


class Deals(TableEndpoint):
    @creates(either("NewDeal", *_NEW.values()), gives=DealSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Enters the next deal."""
        sheet, author = self.writable_sheet(pk)
        body = self.read(_NEW[sheet.game])
        details = {name: body.pop(name) for name in ("number", "key", "seating")}
        written = deals.enter_deal(sheet, author=author, facts=without_nulls(body), **details)
        return Response(_answer(written, details["number"]), 201 if written.is_new else 200)


class OneDeal(TableEndpoint):
    serializer_class = DealSerializer

    def get(self, request: Request, pk: str, number: int) -> Response:
        """The deal as it stands, with the `revision` that a correction names."""
        state = load(self.readable_sheet(pk))
        if not 1 <= number <= len(state.deals):
            raise Http404
        return Response(deal_answer(state, number))

    @takes(either("Correction", *_CORRECTION.values()), gives=CorrectedDealSerializer)
    def put(self, request: Request, pk: str, number: int) -> Response:
        """Replaces the deal's facts. The earlier ones stay in the sheet's history."""
        sheet, author = self.writable_sheet(pk)
        body = self.read(_CORRECTION[sheet.game])
        if body.pop("number", number) != number:
            raise Refused("invalid", "number", _("A correction cannot give a deal another number."))
        details = {name: body.pop(name) for name in ("revision", "key", "reason", "force")}
        written = deals.correct_deal(
            sheet, author=author, number=number, facts=without_nulls(body), **details
        )
        return Response(_answer(written, number) | overturns(written.state, author))


class Preview(TableEndpoint):
    @takes(either("TriedDeal", *_PREVIEW.values()), gives=DealSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """What a deal would come to on this sheet, by its rules and Bock rounds. Stores nothing."""
        state = load(self.writable_sheet(pk)[0])
        body = self.read(_PREVIEW[state.sheet.game])
        number = body.pop("number", len(state.deals) + 1)
        return Response(deal_answer(deals.try_deal(state, number=number, facts=without_nulls(body)), number))


class Undo(TableEndpoint):
    @takes(requests.UndoSerializer, gives=CorrectedSheetSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Takes back the last deal, which the body names."""
        return self.correct(pk, deals.undo_deal)


def _answer(written: WriteResult, number: int) -> dict[str, Any]:
    """Returns the deal as it stands now, or as it was sent if it has been taken back since."""
    state, change = written.state, written.change
    assert change is not None
    assert change.revision is not None
    if (
        not written.is_new
        and state.sheet.changes.filter(number=number, action="undone", pk__gt=change.pk).exists()
    ):
        return uncounted_answer(state, number, change.revision, change.facts)
    return deal_answer(state, number)
