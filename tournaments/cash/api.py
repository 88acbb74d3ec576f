"""The cash box. All amounts are in cents."""

from typing import Any

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch, with_own
from clubs.api.clubs import OfAPlayer
from clubs.models import Player, Role
from core.api.base import Download, Endpoint, creates, takes
from core.api.bodies import Body, Keyed, id_field, optional_text
from core.api.filters import Filters, Pages, among, by_day, by_id
from core.api.schema import PDF, gives_file
from core.work import work
from scoring.models import NOTE_LENGTH
from tournaments.cash import dues, services
from tournaments.cash.access import player_for_balance, treasurers_club
from tournaments.cash.balances import balance_of, balances
from tournaments.cash.girocode import HOLDER_LENGTH, girocode
from tournaments.cash.report import CashReport, account_balances, with_details
from tournaments.cash.services import checked_year
from tournaments.events.api.money import CashEntrySerializer
from tournaments.limits import AMOUNT, CENTS
from tournaments.models import BankAccount, CashEntry
from tournaments.printing import documents

WORK = "page"
Kind, Account = CashEntry.Kind, CashEntry.Account


class MembersPaymentSerializer(Keyed):
    amount = serializers.IntegerField(min_value=1, max_value=CENTS["max_value"])
    account = serializers.ChoiceField(Account.choices, required=False, help_text="By default, `cash`.")
    day = serializers.DateField(required=False, help_text="By default, today.")


class NewCashLineSerializer(MembersPaymentSerializer):
    amount = serializers.IntegerField(**AMOUNT, help_text="Negative for what is paid out.")
    purpose = optional_text(NOTE_LENGTH)
    kind = serializers.ChoiceField(
        Kind.choices,
        required=False,
        help_text="The category; by default `other`. A `transfer` moves the amount out of `account`.",
    )
    player = id_field(required=False, help_text="Needed for `dues`.")


class CashLineSerializer(CashEntrySerializer):
    kind = serializers.ChoiceField(Kind.choices)  # type: ignore[assignment]
    day = serializers.DateField()
    account = serializers.ChoiceField(Account.choices)
    booking = serializers.IntegerField(help_text="The first number of the lines that were booked together.")
    event = serializers.CharField(source="event_id", allow_null=True)
    season = serializers.CharField(source="season_id", allow_null=True, help_text="Of a season's prize.")
    reversed_by = serializers.IntegerField(source="reversal.number", allow_null=True, help_text="A number.")


class CashFilters(Filters):
    since = by_day("day__gte")
    until = by_day("day__lte")
    account = among(Account.choices)
    kind = among(Kind.choices)
    player = by_id()
    event = by_id()


class CashPages(Pages):
    def get_paginated_response_schema(self, schema: Any) -> Any:
        page = super().get_paginated_response_schema(schema)
        page["properties"] |= {name: {"type": "integer"} for name in ("balance", *Account.values)}
        return page


class CashTotalsSerializer(serializers.Serializer):
    opening, income, expenses, transfers, closing = (serializers.IntegerField() for _field in range(5))


class CategoryTotalSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(Kind.choices)
    amount = serializers.IntegerField()


class OpenDuesSerializer(OfAPlayer):
    dues_owed = serializers.IntegerField(help_text="Negative if they were paid in advance.")


class CashYearSerializer(serializers.Serializer):
    year = serializers.IntegerField()
    closed = serializers.DateTimeField(source="closing.created", allow_null=True)
    total = CashTotalsSerializer()
    cash = CashTotalsSerializer(source="accounts.cash")
    bank = CashTotalsSerializer(source="accounts.bank")
    income = CategoryTotalSerializer(many=True)
    expenses = CategoryTotalSerializer(many=True)
    open_dues = OpenDuesSerializer(many=True, help_text="As the year ended.")


class OpenEveningSerializer(serializers.Serializer):
    event = serializers.CharField(source="event.pk")
    amount = serializers.IntegerField(help_text="Negative if a prize is still to be paid out.")


class BalanceSerializer(OpenDuesSerializer):
    owed = serializers.IntegerField(help_text="In all. Negative if the club owes the player.")
    dues = serializers.DictField(child=serializers.IntegerField(), help_text="By year.")
    dues_paid = serializers.IntegerField()
    arrears = serializers.IntegerField(help_text="The dues that are open from earlier years.")
    evenings = OpenEveningSerializer(many=True)


class OwnBalanceSerializer(BalanceSerializer):
    girocode = serializers.CharField(
        allow_null=True, help_text="A picture as a data URI, if anything is owed."
    )

    def to_representation(self, player: Player) -> dict[str, Any]:
        balance = balance_of(player)
        code = girocode(BankAccount.objects.filter(club=player.club_id).first(), balance)
        return {**BalanceSerializer(balance).data, "girocode": code and code.png_data_uri(scale=5)}


class BalancesSerializer(serializers.Serializer):
    balances = BalanceSerializer(many=True)


class RatesSerializer(Body):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {kind: serializers.IntegerField(**CENTS, required=False) for kind in Player.Kind.values}


class OwnDuesSerializer(Body):
    amount = serializers.IntegerField(**CENTS, allow_null=True, help_text="Null: as the rates say.")


class BankAccountSerializer(Body):
    holder = optional_text(HOLDER_LENGTH, default="")
    iban = serializers.CharField(max_length=50, allow_blank=True, help_text="Empty if there is none.")


class Booking(Endpoint):
    serializer_class = CashLineSerializer

    def book(self, service: Any, subject: object, body: dict[str, Any]) -> Response:
        return self.create(CashEntry, lambda: service(subject, author=self.user, **body))


class CashBook(Booking):
    filters = CashFilters
    pagination_class = CashPages

    def get(self, request: Request, pk: str) -> Response:
        """The lines, the latest first, and the whole book's `balance` in `cash` and at the `bank`."""
        lines = treasurers_club(pk, self.user).cash_entries.order_by("-number")
        response, held = self.page(with_details(lines)), account_balances(lines)
        response.data |= {"balance": sum(held.values()), **held}
        return response

    @creates(NewCashLineSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Books income, an expense, an opening balance or a transfer."""
        club = treasurers_club(pk, self.user)
        return self.book(services.add_entry, club, with_own(self.read(), player=club.players))


class CashLine(Booking):
    def get(self, request: Request, pk: str) -> Response:
        """One line of the cash book."""
        return self.answer(fetch(CashEntry, pk, self.user, Role.TREASURER))


class CashReversal(Booking):
    @creates(Keyed)
    def post(self, request: Request, pk: str) -> Response:
        """Books the line that cancels this one. A line is reversed only once."""
        slip = fetch(CashEntry, pk, self.user, Role.TREASURER)
        return self.book(services.reverse_entry, slip, self.read())


class CashYear(Endpoint):
    serializer_class = CashYearSerializer

    def get(self, request: Request, pk: str, year: int) -> Response:
        """The year's report."""
        return self.answer(CashReport(treasurers_club(pk, self.user), checked_year(year)))


@work("slow")
class CashYearDocument(Download):
    @gives_file(PDF)
    def get(self, request: Request, pk: str, year: int) -> HttpResponse:
        """The year's report and book, for the auditors."""
        return documents.of_cash_year(treasurers_club(pk, self.user), checked_year(year))


class YearClosing(Endpoint):
    serializer_class = CashYearSerializer
    closes = True

    def post(self, request: Request, pk: str, year: int) -> Response:
        """`close` locks this year and all before it. `reopen` takes the latest closing back."""
        club, year = treasurers_club(pk, self.user), checked_year(year)
        if self.closes:
            services.close_year(club, year, author=self.user)
        else:
            services.reopen_year(club, year)
        return self.answer(CashReport(club, year))


class Rates(Endpoint):
    serializer_class = RatesSerializer

    def get(self, request: Request, pk: str, year: int) -> Response:
        """The yearly dues of each kind of member."""
        return Response(dues.DuesTable(treasurers_club(pk, self.user)).rates_in(checked_year(year)))

    @takes(RatesSerializer)
    def put(self, request: Request, pk: str, year: int) -> Response:
        """Sets the dues from this year on. What is left out stays as it is."""
        dues.set_rates(treasurers_club(pk, self.user), checked_year(year), self.read())
        return self.get(request, pk, year)


class ClubsBankAccount(Endpoint):
    serializer_class = BankAccountSerializer

    def get(self, request: Request, pk: str) -> Response:
        """The account for the members' GiroCodes."""
        account = BankAccount.objects.filter(club=treasurers_club(pk, self.user)).first()
        return self.answer(account or BankAccount())

    @takes(BankAccountSerializer)
    def put(self, request: Request, pk: str) -> Response:
        """Sets the account. An empty `iban` removes it."""
        services.set_bank_account(treasurers_club(pk, self.user), **self.read())
        return self.get(request, pk)


class Balances(Endpoint):
    serializer_class = BalancesSerializer

    def get(self, request: Request, pk: str) -> Response:
        """What each player owes."""
        return self.answer({"balances": balances(treasurers_club(pk, self.user))})


class OwnBalance(Endpoint):
    serializer_class = OwnBalanceSerializer

    def get(self, request: Request, pk: str) -> Response:
        """What the player owes. For treasurers, and for the account that is tied to the player."""
        return self.answer(player_for_balance(pk, self.user))


class MembersPayments(Booking):
    @creates(MembersPaymentSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Books a payment toward the dues and then the open evenings. The answer is its first line."""
        player = fetch(Player, pk, self.user, Role.TREASURER)
        return self.book(services.receive, player, self.read())


class OwnDues(Endpoint):
    @takes(OwnDuesSerializer, gives=OwnBalanceSerializer)
    def put(self, request: Request, pk: str, year: int) -> Response:
        """Gives one member other dues for one year."""
        player = fetch(Player, pk, self.user, Role.TREASURER)
        dues.set_dues(player, checked_year(year), self.read()["amount"])
        return self.answer(player)
