"""The page on which a person says which deals were played, and in what order."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import find
from core.errors import Refused
from core.pages import posted, refusal_as_message
from core.secrets import new_secret
from scoring.access import SheetAccess, with_sheet_access
from scoring.forms.sheet import DraftForm, LineUpForm, UndoLineUpForm
from scoring.layout import standings
from scoring.lineup.draft import Draft
from scoring.models import Sheet
from scoring.selectors import load
from scoring.services import lineup

WORK = "save"
_CONTEXT = 1  # deals that are shown before the first one in question


@with_sheet_access
def line_up(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    author, form, sheet = access.require_author(), LineUpForm(posted(request)), access.sheet
    error, status = "", 400 if form.is_bound else 200
    if form.is_valid():
        try:
            lineup.line_up(sheet, author=author, **form.cleaned_data)
            return redirect(sheet)
        except Refused as refusal:
            error, status, sheet = refusal.message, refusal.status, find(Sheet, sheet.pk)
    state, asked = load(sheet), DraftForm(posted(request) or request.GET or None)
    if not (draft := asked.draft(state)):
        draft = Draft.proposed(state)
        error = _("The sheet has changed in the meantime. Please look at it again.") if asked.is_bound else ""
    lines = _lines(draft)
    first = next((at for at, line in enumerate(lines) if line["is_news"]), 0) if sheet.waiting else 0
    folded = max(first - _CONTEXT, 0)
    context = {
        **access.context(),
        **standings(draft.after),
        "sheet": sheet,
        "draft": draft,
        "state": draft.after,
        "earlier": lines[:folded],
        "lines": lines[folded:],
        "left_out": len(draft.left_out),
        "error": "" if draft.problem and error == draft.problem.message else error,
        "key": new_secret(),
        "may_undo": lineup.undoable_line_up(sheet),
    }
    return render(request, "scoring/lineup/page.html", context, status=status)


@require_POST
@with_sheet_access
def undo(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    author, form = access.require_author(), UndoLineUpForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            lineup.undo_line_up(access.sheet, author=author, **form.cleaned_data)
            messages.success(request, _("The list is again as it was before the deals were lined up."))
    return redirect(access.sheet)


def _lines(draft: Draft) -> list[dict[str, Any]]:
    after, lines = draft.after, []
    for row in draft.rows:
        if row.same_as and not row.counts:
            continue
        number, twins = draft.numbers.get(row.id), draft.twins(row)
        playing = after.tallies[number - 1].playing if number and number <= after.counted + 1 else None
        line = {
            "row": row,
            "number": number,
            "text": draft.wording(row),
            "twin": twins[0] if twins else None,
            "instead_of": None if number else next(map(draft.numbers.get, draft.rivals(row)), None),
            "resting": [
                after.name(seat.number) for seat in after.seats if playing and seat.number not in playing
            ],
            "is_added": row.origin != "list",
            "uncounted": number and number > after.counted,
            "is_news": row.origin == "waiting" or twins or (row.origin == "list" and number != row.number),
        }
        lines.append(line)
    return lines
