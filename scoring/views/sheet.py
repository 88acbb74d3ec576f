"""The sheet's page, on which deals are entered, and the page that corrects one."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from clubs.access import SignedInRequest, abilities, fetch
from clubs.errors import Refused
from clubs.keys import new_secret
from clubs.models import Role
from clubs.pages import posted, refusal_as_message, unchanged
from scoring.forms.deal import DealForm
from scoring.forms.sheet import UndoForm
from scoring.forms.skat import SkatDealForm
from scoring.forms.thirty_one import ThirtyOneDealForm
from scoring.history import history
from scoring.layout import layout
from scoring.models import Facts, Sheet
from scoring.services import deals
from scoring.state import SheetState, SkatState, StoredDeal, as_sent, load


@never_cache
def sheet(request: SignedInRequest, pk: UUID) -> HttpResponse:
    data = posted(request)
    sheet = fetch(Sheet, pk, request.user, Role.MEMBER if data is None else Role.SCOREKEEPER)
    if same := unchanged(request, sheet.version):
        return same
    state = load(sheet)
    form, status = _form(data, state, state.counted + 1), 200 if data is None else 400
    if form.is_valid():
        number = form.cleaned_data["save_as"] or form.cleaned_data["number"]
        try:
            deals.enter_deal(
                sheet, author=request.user, number=number, key=form.entry_key(), facts=form.facts()
            )
            return redirect(sheet)
        except Refused as refusal:
            # The other phone's deal may have come in since this request began.
            state = load(fetch(Sheet, pk, request.user))
            if refusal.code == "number_taken" and _is_latest(state, number, form.facts()):
                messages.info(
                    request, _("Another phone has just entered the same deal. It is on the list once.")
                )
                return redirect(sheet)
            form, status = _form(data, state, state.counted + 1), refusal.status
            form.refuse(refusal)
    return render(request, "scoring/sheet.html", _context(request, state, form), status=status)


@never_cache
def deal(request: SignedInRequest, pk: UUID, number: int) -> HttpResponse:
    data = posted(request)
    state = load(fetch(Sheet, pk, request.user, Role.MEMBER if data is None else Role.SCOREKEEPER))
    if not 1 <= number <= len(state.deals):
        raise Http404
    stored, status = state.deals[number - 1], 200 if data is None else 400
    form = _form(data, state, min(number, state.counted + 1), stored)
    if form.is_valid():
        try:
            _correct(request, state.sheet, number, form)
            return redirect(state.sheet)
        except Refused as refusal:
            form.refuse(refusal)
            form.resend_with(revision=stored.revision)  # the history below now shows what they missed
            status = refusal.status
    context = _context(request, state, form) | {
        "stored": stored,
        "as_it_stands": state.summary(number) if number <= state.counted else "",
        "events": history(state, number),
        "warnings": state.warnings(number) if number <= state.counted else [],
    }
    return render(request, "scoring/deal.html", context, status=status)


@never_cache
@require_GET
def preview(request: SignedInRequest, pk: UUID, number: int) -> HttpResponse:
    """What the form as it stands would come to."""
    state = load(fetch(Sheet, pk, request.user, Role.SCOREKEEPER))
    form = _form(request.GET, state, max(1, min(number, state.counted + 1)))
    return JsonResponse(form.preview() if form.is_valid() else {"text": " ".join(form.problems)})


@require_POST
def undo(request: SignedInRequest, pk: UUID) -> HttpResponse:
    sheet = fetch(Sheet, pk, request.user, Role.SCOREKEEPER)
    form = UndoForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            deals.undo_deal(sheet, author=request.user, **form.cleaned_data)
    return redirect(sheet)


@login_not_required
@never_cache
@require_GET
def watch(request: HttpRequest, code: str) -> HttpResponse:
    """For the others at the table, who need no account."""
    sheet = get_object_or_404(Sheet, watch_code=code)
    return unchanged(request, sheet.version) or render(request, "scoring/sheet.html", layout(load(sheet)))


def _form(
    data: QueryDict | None, state: SheetState, number: int, stored: StoredDeal | None = None
) -> DealForm:
    if isinstance(state, SkatState):
        return SkatDealForm(data, state, number, stored)
    return ThirtyOneDealForm(data, state, number, stored)


def _is_latest(state: SheetState, number: int, facts: Facts) -> bool:
    return number == len(state.deals) and as_sent(state.deals[-1].facts) == facts


def _correct(request: SignedInRequest, sheet: Sheet, number: int, form: DealForm) -> None:
    details = {name: form.cleaned_data[name] for name in ("revision", "reason", "force")}
    deals.correct_deal(
        sheet, author=request.user, number=number, key=form.entry_key(), facts=form.facts(), **details
    )


def _context(request: SignedInRequest, state: SheetState, form: DealForm) -> dict[str, Any]:
    sheet = state.sheet
    # By these a phone that lost the reply learns that its entry did arrive.
    keys = sheet.changes.filter(author=request.user, key__contains=":").order_by("-id")[:20]
    return {
        **layout(state),
        **abilities(sheet.club_id, request.user),
        "club": sheet.club,
        "form": form,
        "undo_key": new_secret(),
        "saved_keys": " ".join(str(key).partition(":")[0] for key in keys.values_list("key", flat=True)),
    }
