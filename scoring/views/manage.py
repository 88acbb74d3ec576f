"""All that is done to a sheet as a whole."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs.access import SignedInRequest, abilities, fetch
from clubs.links import with_qr_code
from clubs.models import Club, Role
from clubs.pages import form_page, posted, refusal_as_message
from scoring.forms.sheet import StepForm, TotalsForm
from scoring.history import history as events
from scoring.models import CardGame, Sheet
from scoring.selectors import with_results
from scoring.services import sheets
from scoring.state import load


def club_sheets(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user)
    page = Paginator(with_results(club.sheets.all()), 50).get_page(request.GET.get("page"))
    return render(request, "scoring/sheets.html", {"club": club, "page": page})


@never_cache
def options(request: SignedInRequest, pk: UUID) -> HttpResponse:
    sheet = fetch(Sheet, pk, request.user, Role.SCOREKEEPER)
    link = sheet.watch_code and with_qr_code(request, reverse("watch", args=[sheet.watch_code]))
    context = {"sheet": sheet, "club": sheet.club, "state": load(sheet), "link": link}
    return render(request, "scoring/options.html", context | abilities(sheet.club_id, request.user))


def history(request: SignedInRequest, pk: UUID) -> HttpResponse:
    sheet = fetch(Sheet, pk, request.user)
    context = {"sheet": sheet, "club": sheet.club, "events": events(load(sheet))}
    return render(request, "scoring/history.html", context)


@never_cache
def totals(request: SignedInRequest, pk: UUID) -> HttpResponse:
    sheet = fetch(Sheet.objects.filter(game=CardGame.SKAT), pk, request.user, Role.SCOREKEEPER)
    form = TotalsForm(posted(request), load(sheet))

    def save() -> HttpResponse:
        key, version = form.cleaned_data["key"], form.cleaned_data["version"]
        sheets.enter_totals(sheet, author=request.user, key=key, seats=form.seats(), version=version)
        return redirect(sheet)

    return form_page(request, "scoring/totals.html", form, save, sheet=sheet, club=sheet.club)


@require_POST
def step(request: SignedInRequest, pk: UUID, action: str) -> HttpResponse:
    sheet = fetch(Sheet, pk, request.user, Role.OWNER if action == "reopen" else Role.SCOREKEEPER)
    form = StepForm(request.POST)
    if form.is_valid():
        note, by = (
            form.cleaned_data["note"],
            {"author": request.user, "version": form.cleaned_data["version"]},
        )
        with refusal_as_message(request):
            match action:
                case "close":
                    sheets.close_sheet(sheet, **by)
                case "sign":
                    sheets.sign_sheet(sheet, signed_by=note, **by)
                case "reopen":
                    sheets.reopen_sheet(sheet, reason=note, **by)
                case "remove_totals":
                    sheets.remove_totals(sheet, **by)
    return redirect(sheet)


@require_POST
def share(request: SignedInRequest, pk: UUID) -> HttpResponse:
    sheets.share_sheet(fetch(Sheet, pk, request.user, Role.SCOREKEEPER), shared="off" not in request.POST)
    return redirect("sheet_options", pk)


@require_POST
def discard(request: SignedInRequest, pk: UUID) -> HttpResponse:
    sheet = fetch(Sheet, pk, request.user, Role.SCOREKEEPER)
    with refusal_as_message(request):
        sheets.discard_sheet(sheet, author=request.user)
    return redirect(sheet.club)
