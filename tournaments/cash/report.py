"""A year of the cash book: each account from opening to closing balance, the categories, and the lines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from django.db.models import Max, Min, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Club
from tournaments.cash.balances import Balance, balances
from tournaments.common.wording import joined, short_date
from tournaments.models import CashEntry, ClosedYear

Kind, Account = CashEntry.Kind, CashEntry.Account


@dataclass
class Totals:
    carried: int = 0  # from the years before
    entered: int = 0  # as an opening balance in this year
    income: int = 0
    expenses: int = 0
    transfers: int = 0

    @property
    def opening(self) -> int:
        return self.carried + self.entered

    @property
    def closing(self) -> int:
        return self.opening + self.income - self.expenses + self.transfers


class CategoryTotal(NamedTuple):
    kind: str
    label: str
    amount: int


class BookRow(NamedTuple):
    """One line, or an event's consecutive lines of one day and account."""

    lines: Sequence[CashEntry]
    with_name: bool = True

    @property
    def first(self) -> CashEntry:
        return self.lines[0]

    @property
    def numbers(self) -> str:
        return "–".join(dict.fromkeys(str(line.number) for line in (self.first, self.lines[-1])))

    @property
    def amount(self) -> int:
        return sum(line.amount for line in self.lines)

    @property
    def text(self) -> str:
        line = self.first
        event = line.event and f"{line.event} {short_date(line.event.played_on)}"
        parts = [event] if len(self.lines) > 1 else [line, self.with_name and line.player, event, line.season]
        return joined(*parts, by=", ")

    @property
    def note(self) -> str:
        """Names the line that this one reverses, or that has reversed it."""
        if len(self.lines) > 1:
            return ""
        if reversal := getattr(self.first, "reversal", None):
            return _("Reversed by no. %(number)s") % {"number": reversal.number}
        slip = self.first.reverses
        return _("Reverses no. %(number)s") % {"number": slip.number} if slip else ""


class CashReport:
    """A reversal lowers the income or the expenses in which its slip stood, so a slip inflates neither."""

    def __init__(self, club: Club, year: int) -> None:
        self.club, self.year = club, year
        self.lines = list(with_details(club.cash_entries.filter(day__year=year)).order_by("day", "number"))
        carried = account_balances(club.cash_entries.filter(day__lt=date(year, 1, 1)))
        self.accounts = {account: Totals(cents) for account, cents in carried.items()}
        self.total = Totals(sum(carried.values()))
        sums: dict[str, Counter[str]] = {"income": Counter(), "expenses": Counter()}
        cancelling = _cancelling(club)
        for line in self.lines:
            column = _column(line, line.pk in cancelling)
            cents = -line.amount if column == "expenses" else line.amount
            for totals in (self.accounts[line.account], self.total):
                setattr(totals, column, getattr(totals, column) + cents)
            if column in sums:
                sums[column][line.kind] += cents
        self.income, self.expenses = (
            [CategoryTotal(kind, str(label), own[kind]) for kind, label in Kind.choices if own[kind]]
            for own in sums.values()
        )

    @cached_property
    def closing(self) -> ClosedYear | None:
        return self.club.closed_years.filter(year__gte=self.year).select_related("author").first()

    @cached_property
    def open_dues(self) -> list[Balance]:
        """The members whose dues were unpaid, or paid in advance, as the year ended."""
        return [each for each in balances(self.club, year=self.year) if each.dues_owed]

    @property
    def columns(self) -> list[Totals]:
        return [*self.accounts.values(), self.total]

    @property
    def summary(self) -> list[tuple[str, list[int]]]:
        """Rows of a label and the amounts in cash, at the bank and in all. The last is the others' sum."""
        is_split = self.total.entered and any(each.carried for each in self.columns)
        opening = [("carried", _("Brought forward")), ("entered", _("Opening balance"))]
        rows = [
            *(opening if is_split else [("opening", _("Opening balance"))]),
            ("income", _("Income")),
            ("expenses", _("Expenses")),
            *[("transfers", _("Transfers"))] * any(each.transfers for each in self.columns),
            ("closing", _("Closing balance")),
        ]
        return [
            (label, [getattr(each, name) * (-1 if name == "expenses" else 1) for each in self.columns])
            for name, label in rows
        ]

    def rows(self, account: str | None = None) -> list[BookRow]:
        return list(_grouped([line for line in self.lines if account in (None, line.account)]))


def with_details(lines: QuerySet[CashEntry]) -> QuerySet[CashEntry]:
    return lines.select_related("author", "player", "event", "season", "reverses", "reversal")


def account_balances(lines: QuerySet[CashEntry]) -> dict[str, int]:
    sums = dict(lines.order_by().values_list("account").annotate(Sum("amount")))
    return {account: int(sums.get(account, 0)) for account in Account.values}


def years_of(club: Club) -> range:
    """Returns the years from the first with a line or dues until the last with a line, or this one."""
    days = club.cash_entries.aggregate(Min("day"), Max("day")).values()
    years = [timezone.localdate().year, *(day.year for day in days if day)]
    first_rate = club.dues_rates.values_list("year", flat=True)[:1]
    return range(min(*years, *first_rate, years[0]), max(years) + 1)


def _cancelling(club: Club) -> set[UUID]:
    """Returns the reversals, without those that reverse one and so bring its slip back."""
    found: set[UUID] = set()
    for pk, slip in club.cash_entries.exclude(reverses=None).values_list("pk", "reverses"):
        if slip not in found:
            found.add(pk)
    return found


def _column(line: CashEntry, is_cancelling: bool) -> str:
    if line.kind in (Kind.OPENING, Kind.TRANSFER):
        return "entered" if line.kind == Kind.OPENING else "transfers"
    if line.event_id or line.season_id or line.kind == Kind.DUES:  # a fee that is given back is no expense
        return "expenses" if line.kind == Kind.PRIZE else "income"
    return "income" if (line.amount > 0) != is_cancelling else "expenses"


def _grouped(lines: Sequence[CashEntry]) -> Iterator[BookRow]:
    """A line's number less its position is the same throughout a run of consecutive numbers."""

    def run(placed: tuple[int, CashEntry]) -> object:
        at, line = placed
        return line.event_id or line.pk, line.day, line.account, line.number - at

    return (BookRow([line for _at, line in group]) for _key, group in groupby(enumerate(lines), run))
