"""An event's money."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch
from clubs.models import Role
from core.api.base import Endpoint, creates, takes
from core.api.bodies import Body, Keyed, id_field, numbers_field
from core.api.filters import Filters, among, by_id
from tournaments.common.api_fields import entries_named
from tournaments.events.selectors.money import accounts, payments_of
from tournaments.events.selectors.standings import standings_of
from tournaments.events.services import cash
from tournaments.limits import CENTS, LINE_NUMBER
from tournaments.models import EVENT_KINDS, CashEntry, Event

WORK = "page"


class AccountSerializer(serializers.Serializer):
    entry = serializers.CharField()
    player = serializers.CharField(source="entrant.player")
    name = serializers.CharField(source="entrant.name")
    rank = serializers.IntegerField(allow_null=True)
    entry_fee = serializers.IntegerField()
    entry_paid = serializers.IntegerField()
    games_fee = serializers.IntegerField()
    games_paid = serializers.IntegerField()
    prize = serializers.IntegerField(help_text="By the standings as they are now, side prizes included.")
    prize_awarded = serializers.IntegerField(allow_null=True, help_text="When the event was finished.")
    prize_changed = serializers.BooleanField(help_text="It is not what was paid out or awarded.")
    prize_paid = serializers.IntegerField()


class MoneySerializer(serializers.Serializer):
    entry_fees = serializers.IntegerField()
    games_fees = serializers.IntegerField()
    pot = serializers.IntegerField()
    prizes = numbers_field(help_text="Of the main ranking, by place.")
    side_prizes = serializers.IntegerField()
    shortfall = serializers.IntegerField(help_text="What the side prizes need beyond the pot.")
    left_over = serializers.IntegerField(help_text="What stays of the pot, as prizes are rounded to coins.")
    extra = serializers.IntegerField(help_text="What the club or a sponsor adds to the pot.")
    extra_paid = serializers.IntegerField(help_text="How much of that is in the box.")
    to_collect = serializers.IntegerField(help_text="From players.")
    to_pay_out = serializers.IntegerField()
    cash = serializers.IntegerField(help_text="Paid in, less paid out.")
    players = AccountSerializer(source="by_player", many=True)


class ExtraSerializer(Body):
    extra_paid = serializers.IntegerField(**CENTS, help_text="In cents, in all.")


class ReversalSerializer(Keyed):
    number = serializers.IntegerField(**LINE_NUMBER, help_text="Of the line to cancel.")


class SettlementSerializer(Body):
    player = id_field(required=False, help_text="By default, everybody.")
    amount = serializers.IntegerField(required=False, help_text="If sent, it must be the sum that is open.")


class CashEntrySerializer(serializers.Serializer):
    id = serializers.CharField()
    number = serializers.IntegerField(help_text="Consecutive within the club.")
    created = serializers.DateTimeField()
    author = serializers.CharField(allow_null=True)
    amount = serializers.IntegerField(help_text="In cents, and negative for what is paid out.")
    kind = serializers.CharField(help_text="`entry`, `games`, `prize` or `extra`.")
    purpose = serializers.CharField(source="__str__")
    player = serializers.CharField(source="player_id", allow_null=True)
    reverses = serializers.IntegerField(source="reverses.number", allow_null=True, help_text="A number.")


class Money(Endpoint):
    serializer_class = MoneySerializer

    def get(self, request: Request, pk: str) -> Response:
        """Fees, prizes and the cash total, in cents."""
        return self.answer(accounts(standings_of(fetch(Event, pk, self.user, Role.SCOREKEEPER))))

    @takes(ExtraSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Says how much of the club's or sponsor's money has been received."""
        event, body = fetch(Event, pk, self.user, Role.SCOREKEEPER), self.read()
        cash.set_paid(event, CashEntry.Kind.EXTRA, body["extra_paid"], author=self.user)
        return self.get(request, pk)


class Payments(Endpoint):
    serializer_class = CashEntrySerializer
    filters = Filters.by(player=by_id(), kind=among(EVENT_KINDS))

    def get(self, request: Request, pk: str) -> Response:
        """The event's lines of the club's cash book, the latest first."""
        return self.page(payments_of(fetch(Event, pk, self.user, Role.SCOREKEEPER)))


class Reversal(Endpoint):
    @creates(ReversalSerializer, gives=CashEntrySerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Cancels a line by another. A line is cancelled only once."""
        event, body = fetch(Event, pk, self.user, Role.SCOREKEEPER), self.read()
        return self.create(CashEntry, lambda: cash.reverse_payment(event, body["number"], author=self.user))


class Settlement(Endpoint):
    @takes(SettlementSerializer, gives=MoneySerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Books all that is open as paid: the fees and, once the event is complete, the prizes."""
        event, body = fetch(Event, pk, self.user, Role.SCOREKEEPER), self.read()
        [entry] = entries_named(event, [body["player"]], "player") if "player" in body else [None]
        cash.settle(event, entry, seen=body.get("amount"), author=self.user)
        return self.answer(accounts(standings_of(event)))
