"""The pages that act on a sheet as a whole."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubs.access import SignedInRequest, fetch
from clubs.models import Club, Role
from core.links import with_qr_code
from core.pages import form_page, page_of, posted, refusal_as_message, save_and_redirect, way_back
from core.work import work
from scoring.access import SheetAccess, with_desk_access, with_sheet_access
from scoring.forms.sheet import AmendmentForm, MoneyForm, StepForm
from scoring.history import history as events
from scoring.models import Sheet
from scoring.result import shared_result
from scoring.selectors import load, with_results
from scoring.services import sheets
from scoring.services.amendments import Amended, add_round, amend_sheet
from scoring.services.lists import adopter_of, was_adopted

WORK = "page"


def club_sheets(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user)
    page = page_of(request, with_results(club.sheets.all()), 50)
    return render(request, "scoring/sheets.html", {"club": club, "page": page})


@with_sheet_access
def options(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    access.require_author()
    sheet, adopter = access.sheet, adopter_of(access.sheet)
    context = access.context() | {
        "state": load(sheet),
        "was_adopted": was_adopted(sheet),
        "may_give_back": adopter and (access.role == Role.OWNER or access.author == adopter),
        "link": sheet.watch_code and with_qr_code(request, reverse("watch", args=[sheet.watch_code])),
        "table_link": sheet.table_code
        and with_qr_code(request, reverse("sit_down", args=[sheet.table_code])),
    }
    return render(request, "scoring/options.html", context)


@with_desk_access(Role.SCOREKEEPER)
def amend(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    sheet = access.sheet
    form = AmendmentForm(posted(request), load(sheet))

    def save() -> HttpResponse:
        _warn(request, amend_sheet(sheet, author=access.author, force=True, **form.details()))
        return redirect(sheet)

    return form_page(request, "scoring/amend.html", form, save, sheet=sheet)


@with_desk_access(Role.SCOREKEEPER)
def money(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    form = MoneyForm(posted(request), access.sheet)
    save = save_and_redirect(form, partial(amend_sheet, access.sheet, author=access.author), access.sheet)
    return form_page(request, "scoring/money.html", form, save, sheet=access.sheet)


@require_POST
@with_desk_access(Role.SCOREKEEPER)
def one_more_round(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    form = StepForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            _warn(
                request, add_round(access.sheet, author=access.author, version=form.cleaned_data["version"])
            )
    return redirect(access.sheet)


def _warn(request: HttpRequest, amended: Amended) -> None:
    for warning in amended.warnings:
        messages.warning(request, warning)


@with_sheet_access
def result(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    context = {"sheet": access.sheet, "result": shared_result(load(access.sheet))}
    return render(request, "scoring/result.html", context)


@work("slow")
@with_sheet_access
def picture(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    return HttpResponse(shared_result(load(access.sheet)).picture(), content_type="image/png")


@with_sheet_access
def history(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    return render(request, "scoring/history.html", access.context() | {"events": events(load(access.sheet))})


@require_POST
@with_sheet_access
def table_step(request: HttpRequest, access: SheetAccess, action: Callable[..., object]) -> HttpResponse:
    """Runs an action that the table code allows as well."""
    author, form = access.require_author(), StepForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            action(access.sheet, author=author, version=form.cleaned_data["version"])
    return redirect(access.sheet)


@require_POST
def sign(request: SignedInRequest, pk: UUID) -> HttpResponse:
    sheet, form = fetch(Sheet, pk, request.user, Role.SCOREKEEPER), StepForm(request.POST)
    if form.is_valid():
        typed = form.cleaned_data
        with refusal_as_message(request):
            sheets.sign_sheet(sheet, author=request.user, version=typed["version"], signed_by=typed["note"])
    return redirect(way_back(request, sheet))


@require_POST
@with_desk_access(Role.OWNER)
def reopen(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    sheet, form = access.sheet, StepForm(request.POST)
    if form.is_valid():
        typed = form.cleaned_data
        with refusal_as_message(request):
            sheets.reopen_sheet(sheet, author=access.author, version=typed["version"], reason=typed["note"])
    return redirect(way_back(request, sheet))


@require_POST
@with_desk_access(Role.SCOREKEEPER)
def table_code(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    with refusal_as_message(request):
        sheets.set_table_code(access.sheet, author=access.author, renew="off" not in request.POST)
    if access.sheet.is_guest_list:  # this phone needs the new code itself
        return redirect("sit_down", access.sheet.table_code)
    return redirect("sheet_options", access.sheet.pk)


@require_POST
@with_desk_access(Role.SCOREKEEPER)
def share(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    sheets.share_sheet(access.sheet, author=access.author, shared="off" not in request.POST)
    return redirect("sheet_options", access.sheet.pk)


@require_POST
@with_desk_access(Role.SCOREKEEPER)
def discard(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    with refusal_as_message(request):
        sheets.discard_sheet(access.sheet, author=access.author)
    return redirect(access.sheet.club or "lists")
