"""The page on which a paper list is typed in, typed again or confirmed."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from clubs.models import User
from core.names import one_full_stop
from core.pages import form_page, posted, way_back
from scoring.access import SheetAccess, with_sheet_access
from scoring.forms.totals import TotalsForm
from scoring.history import latest_change
from scoring.selectors import load
from scoring.services.totals import confirm_sheet, enter_totals
from scoring.state import SheetState
from scoring.views.sheet import redirect_after_save

WORK = "save"
PAGE = "scoring/totals.html"


@with_sheet_access
def totals(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    author, sheet, state = access.require_author(), access.sheet, load(access.sheet)
    confirming = sheet.submitted and not access.at_the_table
    blind = confirming and sheet.awaits_second_entry
    form = TotalsForm(posted(request), state, blind=blind)
    back = way_back(request, sheet)
    context = access.context() | {"state": state, "confirming": confirming, "blind": blind, "way_back": back}
    if sheet.counts:
        context["entered"] = latest_change(state, with_figures=False)

    def save() -> HttpResponse:
        seats = form.seats()
        entry = {"seats": seats, "key": form.cleaned_data["key"], "version": form.cleaned_data["version"]}
        # By now the sheet awaits another step, which a double tap must not be taken for.
        if sheet.changes.filter(key=entry["key"], facts__seats=seats).exists():
            return redirect_after_save(request, back)
        is_news = not blind and not (confirming and seats == state.totals)
        if is_news and not form.insists and entry["version"] == sheet.version:
            if sheet.counts and not form.changes:
                return redirect_after_save(request, back)
            if queries := state.check_totals(seats) + (form.changes if sheet.counts else []):
                form.query(queries)
                return render(request, PAGE, context | {"form": form})
        if confirming and isinstance(author, User):
            written = confirm_sheet(sheet, author=author, force=form.insists or not blind, **entry)
        else:
            written = enter_totals(sheet, author=author, **entry)
        messages.success(request, saved_text(written.state))
        return redirect_after_save(request, back)

    return form_page(request, PAGE, form, save, **context)


def saved_text(state: SheetState) -> str:
    """Words the saved totals, so that the desk can compare them with the table's own sums."""
    seats = list(zip(state.names, state.results, strict=True))
    if "place" in state.totals[0]:
        totals = ", ".join(
            f"{row.rank}. {name}" for name, row in sorted(seats, key=lambda seat: seat[1].rank)
        )
    else:
        totals = ", ".join(f"{name} {row.total}" for name, row in seats)
    text = _("Saved, but not confirmed yet: %(totals)s.") if state.sheet.pending else _("Saved: %(totals)s.")
    return one_full_stop(text % {"totals": totals})
