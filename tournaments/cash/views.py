"""The treasurer's pages, and a member's own balance."""

from datetime import date
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from stdnum import iban

from clubs.access import SignedInRequest, abilities, fetch, own_player, require
from clubs.buttons import post_action
from clubs.models import Club, Player, Role
from core.pages import form_page, page_of, posted, refusal_as_message, save_and_redirect
from core.work import work
from tournaments.cash import dues, services
from tournaments.cash.access import player_for_balance, treasurers_club
from tournaments.cash.balances import balance_of, balances
from tournaments.cash.forms import ENTRY_FORMS, BankAccountForm, OwnDuesForm, PaymentForm, RatesForm
from tournaments.cash.girocode import girocode, transfer_text
from tournaments.cash.ledger import closed_until
from tournaments.cash.report import BookRow, CashReport, account_balances, with_details, years_of
from tournaments.common.wording import euro
from tournaments.limits import YEARS
from tournaments.models import BankAccount, CashEntry
from tournaments.printing import documents

WORK = "page"
_PAYMENTS_SHOWN = 30


@never_cache
def book(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = treasurers_club(pk, request.user)
    report = CashReport(club, _year(request, years_of(club)[-1]))
    held = account_balances(club.cash_entries.all())
    context = {
        "held": held,
        "total": sum(held.values()),
        "has_opening": club.cash_entries.filter(kind=CashEntry.Kind.OPENING).exists(),
        "page": page_of(request, report.rows()[::-1], 100),
    }
    return render(request, "tournaments/cash/book.html", _tabs(club, "book", report.year) | context)


def new_entry(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club, what = treasurers_club(pk, request.user), request.GET.get("what", "income")
    if what not in ENTRY_FORMS:
        raise Http404
    day = services.usual_day(club)
    form = ENTRY_FORMS[what](
        posted(request), initial={"day": date(day.year, 1, 1) if what == "opening" else day}
    )

    def save() -> HttpResponse:
        line = _book_once(request, form, services.add_entry, club)
        return redirect(reverse("cash", args=[pk], query={"year": line.day.year}))

    return form_page(request, "tournaments/cash/entry.html", form, save, club=club)


@never_cache
def members(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club, year = treasurers_club(pk, request.user), timezone.localdate().year
    everyone = balances(club)
    context = {
        "debtors": [each for each in everyone if each.owed > 0],
        "others": [
            each for each in everyone if each.owed < 0 or (not each.owed and _is_member(each.player, year))
        ],
        "owed": sum(each.owed for each in everyone if each.owed > 0),
        "has_rates": club.dues_rates.exists(),
    }
    return render(request, "tournaments/cash/members.html", _tabs(club, "members", year) | context)


@never_cache
def my_balance(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user)
    if player := own_player(pk, request.user):
        return redirect("balance", player.pk)
    return render(request, "tournaments/cash/no_player.html", {"club": club})


@never_cache
def balance(request: SignedInRequest, pk: UUID) -> HttpResponse:
    player = player_for_balance(pk, request.user)
    if request.method == "POST":
        require(player.club_id, request.user, Role.TREASURER)
    club, owed = player.owning_club, balance_of(player)
    initial = {"amount": owed.owed if owed.owed > 0 else None, "day": services.usual_day(club)}
    form = PaymentForm(posted(request), initial=initial)
    account = BankAccount.objects.filter(club=club).first()

    def save() -> HttpResponse:
        _book_once(request, form, services.receive, player)
        return redirect("cash_members", club.pk)

    code, table, year = girocode(account, owed), dues.DuesTable(club), timezone.localdate().year
    changeable = [*table.fixed[pk], *[year] * _is_member(player, year)]  # listed even if nothing is due
    context: dict[str, Any] = {
        "player": player,
        "balance": owed,
        "credit": -owed.owed,
        "dues": sorted(({each: 0 for each in changeable if each > table.closed_until} | owed.dues).items()),
        "closed_until": table.closed_until,
        "bank": account
        and {"holder": account.holder, "iban": iban.format(account.iban), "text": transfer_text(owed)},
        "girocode": code and code.svg_data_uri(scale=5, light="#fff"),
        "rows": [
            BookRow([line], with_name=False)
            for line in with_details(player.payments.order_by("-number"))[:_PAYMENTS_SHOWN]
        ],
        **abilities(club.pk, request.user),
    }
    return form_page(request, "tournaments/cash/balance.html", form, save, club=club, **context)


def own_dues(request: SignedInRequest, pk: UUID) -> HttpResponse:
    player, year = fetch(Player, pk, request.user, Role.TREASURER), _year(request)
    table = dues.DuesTable(player.owning_club)
    form = OwnDuesForm(posted(request), initial={"amount": table.fixed[pk].get(year)})
    save = save_and_redirect(form, partial(dues.set_dues, player, year), "balance", pk)
    context = {"club": player.club, "player": player, "year": year, "usual": table.by_rate(player, year)}
    return form_page(request, "tournaments/cash/own_dues.html", form, save, **context)


def rates(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = treasurers_club(pk, request.user)
    year, this_year = _year(request, services.usual_day(club).year), timezone.localdate().year
    form = RatesForm(posted(request), dues.DuesTable(club).rates_in(year))
    save = save_and_redirect(form, lambda **rates: dues.set_rates(club, year, rates), "cash_members", pk)
    years = range(max(min(years_of(club)[0], this_year - 1), closed_until(club) + 1), this_year + 2)
    return form_page(request, "tournaments/cash/rates.html", form, save, club=club, year=year, years=years)


def bank_account(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = treasurers_club(pk, request.user)
    account = BankAccount.objects.filter(club=club).first()
    initial = (
        {"holder": account.holder, "iban": iban.format(account.iban)} if account else {"holder": club.name}
    )
    form = BankAccountForm(posted(request), initial=initial)
    save = save_and_redirect(form, partial(services.set_bank_account, club), "cash_members", pk)
    return form_page(request, "tournaments/cash/bank_account.html", form, save, club=club)


@never_cache
def report(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club, year = treasurers_club(pk, request.user), _year(request)
    today = timezone.localdate()
    context = {
        "report": CashReport(club, year),
        "can_close": year <= today.year,
        "is_running": today <= date(year, 12, 31),
        "can_reopen": year == closed_until(club),
    }
    return render(request, "tournaments/cash/report.html", _tabs(club, "report", year) | context)


@work("slow")
@require_GET
def print_report(request: SignedInRequest, pk: UUID) -> HttpResponse:
    return documents.of_cash_year(treasurers_club(pk, request.user), _year(request))


@require_POST
def close(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club, year = treasurers_club(pk, request.user), _year(request)
    with refusal_as_message(request):
        if "reopen" in request.POST:
            services.reopen_year(club, year)
        else:
            services.close_year(club, year, author=request.user)
    return redirect(reverse("cash_report", args=[pk], query={"year": year}))


def _year(request: SignedInRequest, default: int | None = None) -> int:
    typed = request.GET.get("year", str(default or timezone.localdate().year))
    if typed not in map(str, YEARS):
        raise Http404
    return int(typed)


def _tabs(club: Club, tab: str, year: int) -> dict[str, Any]:
    return {"club": club, "tab": tab, "year": year, "years": years_of(club)}


def _is_member(player: Player, year: int) -> bool:
    return not player.guest and (player.left is None or player.left.year >= year)


def _book_once(request: SignedInRequest, form: PaymentForm, service: Any, of: Club | Player) -> CashEntry:
    line = form.create_once(request, CashEntry, service, of, author=request.user, **form.details())
    text = _("%(amount)s is booked as no. %(number)s.")
    messages.success(request, text % {"amount": euro(form.cleaned_data["amount"]), "number": line.number})
    return line


reverse_entry = post_action(
    CashEntry, services.reverse_entry, then="cash", then_with="club_id", need=Role.TREASURER, with_author=True
)
