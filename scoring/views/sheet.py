"""The sheet's page, on which deals are entered, and the page that corrects one."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from clubs.access import find
from core.errors import Refused
from core.pages import open_to_anyone, posted, refusal_as_message, unchanged
from core.secrets import new_secret
from scoring.access import TABLE_COOKIE, SheetAccess, watched_sheet, with_sheet_access
from scoring.forms.deal import DealForm
from scoring.forms.sheet import UndoForm
from scoring.games import CARD_GAMES
from scoring.history import history
from scoring.layout import layout
from scoring.lists import remembered
from scoring.models import Action, Facts, Sheet
from scoring.offline.snapshot import snapshot
from scoring.selectors import load
from scoring.services import deals
from scoring.services.journal import Author
from scoring.state import SheetState, as_sent
from scoring.views.offline import serves_offline_shell

WORK = "save"


@serves_offline_shell(fresh_for=timedelta(0))
@with_sheet_access
def sheet(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    data, sheet = posted(request), access.sheet
    author = None if data is None else access.require_author()
    if same := unchanged(request, sheet.version, sheet.pk, sheet.club_id):
        return same
    state, deal_form = load(sheet), CARD_GAMES[sheet.game].deal_form
    form, status = deal_form(data, state, state.counted + 1), 200 if data is None else 400
    if form.is_valid():
        number = form.cleaned_data["save_as"] or form.cleaned_data["number"]
        try:
            entry = {"key": form.entry_key(), "seating": form.cleaned_data["seating"]}
            deals.enter_deal(sheet, author=author, number=number, facts=form.facts(), **entry)
            return redirect(sheet)
        except Refused as refusal:
            # The other phone's deal may have come in since this request began.
            state = load(find(Sheet, sheet.pk))
            if refusal.code == "number_taken" and _is_latest(state, number, form.facts()):
                messages.info(
                    request, _("Another phone has just entered the same deal. It is on the list once.")
                )
                return redirect(sheet)
            form, status = deal_form(data, state, state.counted + 1), refusal.status
            form.refuse(refusal)
    context = _context(access, state, form)
    if context["keeps_score"]:
        context["start"] = snapshot(state, access, context["keys"], context["seen"])
    return render(request, "scoring/sheet.html", context, status=status)


@with_sheet_access
def deal(request: HttpRequest, access: SheetAccess, number: int) -> HttpResponse:
    data, state = posted(request), load(access.sheet)
    author = None if data is None else access.require_author()
    try:
        deals.check_listed(state, number)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect_after_save(request, state.sheet.get_absolute_url())
    stored, status = state.deals[number - 1], 200 if data is None else 400
    form = CARD_GAMES[state.sheet.game].deal_form(data, state, min(number, state.counted + 1), stored)
    if form.is_valid():
        try:
            messages.success(request, _correct(author, state, number, form))
            return redirect_after_save(request, state.sheet.get_absolute_url())
        except Refused as refusal:
            form.refuse(refusal)
            form.resend_with(revision=stored.revision)  # the history below now shows what they missed
            status = refusal.status
    context = _context(access, state, form) | {
        "stored": stored,
        "as_it_stands": state.as_it_stands(number),
        "events": history(state, number),
        "warnings": state.warnings(number) if number <= state.counted else [],
    }
    is_open = not state.sheet.signed and state.sheet.totals is None
    is_reached = number <= state.counted + 1 and not state.tallies[number - 1].decided
    context["may_correct"] = context["keeps_score"] and is_open and is_reached
    return render(request, "scoring/deal.html", context, status=status)


@require_GET
@with_sheet_access
def preview(request: HttpRequest, access: SheetAccess, number: int) -> HttpResponse:
    """Answers with the score and explanation that the form would give, and stores nothing."""
    access.require_author()
    state = load(access.sheet)
    form = CARD_GAMES[state.sheet.game].deal_form(request.GET, state, max(1, min(number, state.counted + 1)))
    return JsonResponse(form.preview() if form.is_valid() else {"text": " ".join(form.problems)})


@require_POST
@with_sheet_access
def undo(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    author, form = access.require_author(), UndoForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            deals.undo_deal(access.sheet, author=author, **form.cleaned_data)
    return redirect(access.sheet)


@serves_offline_shell(fresh_for=timedelta(hours=12))
@open_to_anyone
@require_GET
def sit_down(request: HttpRequest, code: str) -> HttpResponse:
    """Opens the sheet from its QR code, and stores the code in a cookie for that sheet's pages alone."""
    sheet = Sheet.objects.filter(table_code=code).first()
    if sheet is None or sheet.has_expired:
        return render(request, "scoring/code_revoked.html", status=404)
    response = redirect(sheet)
    life = remembered.COOKIE_LIFE if sheet.is_guest_list else timedelta(days=7)
    remembered.set_cookie(request, response, TABLE_COOKIE, code, path=sheet.get_absolute_url(), max_age=life)
    if sheet.is_guest_list:
        remembered.add(request, response, code)
    return response


@open_to_anyone
@require_GET
def watch(request: HttpRequest, code: str) -> HttpResponse:
    """Shows the sheet to whoever has its link for onlookers."""
    sheet = watched_sheet(code)
    return unchanged(request, sheet.version, sheet.pk, sheet.club_id) or render(
        request, "scoring/sheet.html", layout(load(sheet))
    )


def redirect_after_save(request: HttpRequest, url: str) -> HttpResponse:
    """Redirects after a save, but answers a script with 204. It could not tell this redirect from one to
    the sign-in page without following it, and that would use up the message for the next page.
    """
    return HttpResponse(status=204) if request.headers.get("Prefer") == "return=minimal" else redirect(url)


def _is_latest(state: SheetState, number: int, facts: Facts) -> bool:
    return number == len(state.deals) and as_sent(state.deals[-1].facts) == facts


def _is_unchanged(state: SheetState, number: int, form: DealForm) -> bool:
    stored = state.deals[number - 1]
    if form.cleaned_data["revision"] != stored.revision or form.cleaned_data["reason"]:
        return False
    facts = deals.try_deal(state, number=number, facts=form.facts()).deals[number - 1].facts
    return state.agrees(number, facts) and state.details(number, facts) == state.details(number, stored.facts)


def _correct(author: Author, state: SheetState, number: int, form: DealForm) -> str:
    """Saves a correction, and words the result, since the sheet shows only its last deal at the top."""
    if _is_unchanged(state, number, form):
        return _("Deal %(number)s is unchanged.") % {"number": number}
    details = {name: form.cleaned_data[name] for name in ("revision", "reason", "force")}
    written = deals.correct_deal(
        state.sheet, author=author, number=number, key=form.entry_key(), facts=form.facts(), **details
    )
    values = {"number": number, "deal": written.state.as_it_stands(number)}
    return _("Deal %(number)s is corrected: %(deal)s") % values


def _context(access: SheetAccess, state: SheetState, form: DealForm) -> dict[str, Any]:
    sheet = state.sheet
    recent = list(sheet.changes.order_by("-id").values_list("pk", "action", "key", named=True)[:20])
    # By these a phone that lost the reply learns that its entry is on the list.
    keys = [line.key for line in recent if ":" in (line.key or "") and line.action != Action.HANDED_IN]
    return {
        **access.context(),
        **layout(state),
        "form": form,
        "undo_key": new_secret(),
        "keys": keys,
        "seen": recent[0].pk if recent else 0,
        "just_lined_up": recent and recent[0].action == Action.LINED_UP,
        "saved_keys": " ".join(str(key).partition(":")[0] for key in keys),
    }
