from functools import partial
from typing import Any, NamedTuple
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs.access import SignedInRequest, fetch
from clubs.buttons import post_action
from clubs.models import Role, anything_in
from core.names import alphabetical
from core.pages import page_of, posted, refusal_as_message, save_and_redirect, unchanged, way_back
from tournaments.common.views import desk_form, desk_page
from tournaments.events.forms.desk import ReversalForm, SettleForm, TickForm
from tournaments.events.forms.events import MoneyForm
from tournaments.events.selectors.money import Account, accounts, latest_bookings, payments_of
from tournaments.events.selectors.standings import live_version, standings_of
from tournaments.events.services import cash
from tournaments.events.services.events import change_event
from tournaments.models import CashEntry, Entry, Event

WORK = "page"
_LATEST = 5


@never_cache
def money(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(Event, pk, request.user, Role.SCOREKEEPER)
    if same := unchanged(request, version := live_version([event]), anything_in(event.club_id)):
        return same
    money = accounts(standings := standings_of(event))
    # Fees are collected by start number, and prizes handed out by rank.
    by_number = sorted(
        (each for each in money.by_player if each.has_fees), key=lambda each: each.entrant.number
    )
    is_decided = not standings.open_series
    context: dict[str, Any] = {
        "version": version,
        "money": money,
        "winners": [each for each in money.by_player if each.prize_paid or (each.prize and is_decided)],
        "page": page_of(request, by_number, 200),
        "payments": payments_of(event)[:_LATEST],
    }
    return desk_page(request, event, "money", "money", **context)


class Settlement(NamedTuple):
    """What one player pays at the end of the evening or, if it is negative, gets."""

    account: Account
    cents: int
    is_settled: bool
    booking: int | None  # the one that a tap takes back


@never_cache
def settle_up(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(Event, pk, request.user, Role.SCOREKEEPER)
    if request.method == "POST":
        _settle(request, event)
        return redirect(way_back(request, request.path))
    if same := unchanged(request, version := live_version([event]), anything_in(event.club_id)):
        return same
    money, bookings, sums = accounts(standings := standings_of(event)), latest_bookings(event), []
    with_prizes = standings.is_complete
    for each in sorted(money.by_player, key=lambda each: alphabetical(each.entrant.name)):
        unsettled, prize = each.unsettled(with_prize=with_prizes), each.prize * with_prizes
        if unsettled or each.has_fees or prize:
            cents = sum(unsettled.values()) if unsettled else each.entry_fee + each.games_fee - prize
            sums.append(Settlement(each, cents, not unsettled, bookings.get(each.entry)))
    latest, unpaid = max(bookings.values(), default=None), [each for each in sums if not each.is_settled]
    context: dict[str, Any] = {
        "version": version,
        "money": money,
        "with_prizes": with_prizes,
        "page": page_of(request, sums, 200),
        "unpaid": len(unpaid),
        "total": (total := sum(each.cents for each in unpaid)),
        "to_move": abs(total),
        "shared_booking": latest if list(bookings.values()).count(latest or 0) > 1 else None,
    }
    return desk_page(request, event, "money", "settle_up", **context)


def _settle(request: SignedInRequest, event: Event) -> None:
    form = SettleForm(request.GET.dict() | request.POST.dict())
    if form.is_valid():
        number, seen, booking = (form.cleaned_data[name] for name in ("number", "seen", "booking"))
        entry = get_object_or_404(event.entries.all(), number=number) if number else None
        with refusal_as_message(request):
            if booking:
                cash.take_back(event, booking, entry, author=request.user)
            elif seen is not None:
                cash.settle(event, entry, author=request.user, seen=seen)


@never_cache
def payments(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(Event, pk, request.user, Role.SCOREKEEPER)
    return desk_page(request, event, "money", "payments", page=page_of(request, payments_of(event), 200))


@require_POST
def tick(request: SignedInRequest, pk: UUID, model: type[Entry] | type[Event]) -> HttpResponse:
    """Books a player's payment or, for the event itself, the sponsor's money."""
    payer: Any = fetch(model, pk, request.user, Role.SCOREKEEPER)
    form = TickForm(request.GET.dict() | request.POST.dict())
    if form.is_valid() and (form.cleaned_data["kind"] == CashEntry.Kind.EXTRA) == (model is Event):
        with refusal_as_message(request):
            cash.set_paid(payer, author=request.user, **form.cleaned_data)
    return redirect(way_back(request, "money", pk if model is Event else payer.event_id))


def plan(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(Event, pk, request.user, Role.SCOREKEEPER)
    form = MoneyForm(posted(request), event)
    save = save_and_redirect(form, partial(change_event, event, author=request.user), "money", pk)
    return desk_form(request, event, "money", "money_plan", form, save)


reverse_payment = post_action(Event, cash.reverse_payment, then="money", with_author=True, form=ReversalForm)
