"""The steps of a match's report. Each has a page, and the match's page sends the simple ones with one tap."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from core.pages import form_page, posted, save_and_redirect
from tournaments.federation.access import Visitor, with_visitor
from tournaments.leagues.access import report_step
from tournaments.leagues.forms import ReportForm
from tournaments.leagues.reports import report_of
from tournaments.leagues.services.reports import STEPS

WORK = "page"

# The button, and the label of the text.
_WORDS: dict[str, tuple[Any, Any]] = {
    "submit": (_("Submit the report"), _("Remarks")),
    "reopen": (_("Reopen for a correction"), _("What is to be corrected?")),
    "sign": (_("Sign the report"), _("Remarks")),
    "protest": (_("Lodge a protest"), _("What do you object to?")),
    "approve": (_("Approve the report"), _("Your decision")),
    "unapprove": (_("Take the approval back"), _("Reason")),
}


@with_visitor
def step(request: HttpRequest, visitor: Visitor, pk: UUID, name: str) -> HttpResponse:
    match, subject, author = report_step(visitor, pk, name)
    report, (button, label) = report_of(match), _WORDS[name]
    form = ReportForm(posted(request), label, report.figures)
    save = save_and_redirect(form, partial(STEPS[name], subject, author=author), "match", match.pk)
    return form_page(
        request, "tournaments/league/report_step.html", form, save, match=match, report=report, button=button
    )
