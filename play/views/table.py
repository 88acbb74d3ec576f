"""The card table, and its score sheet."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from core.errors import Refused
from core.pages import unchanged
from play import visitors
from play.context.table import AskedHint, poll_delay, table_context
from play.forms import MoveForm
from play.match import Match
from play.services import hints, presence, turns
from scoring.layout import layout

WORK = "play"


@visitors.with_seat
def table(request: HttpRequest, match: Match, seat: int) -> HttpResponse:
    """The page's script asks for the parts that change. Without it, each tap loads the whole page."""
    is_script = "X-Parts" in request.headers
    asked, refusal = request.GET, None
    if request.method == "POST":
        asked = QueryDict()
        try:
            match = _move(request, match, seat)
        except Refused as error:
            match, refusal = Match.load(match.table.pk), error
        if not (is_script or refusal):
            return redirect(match.table)
    else:
        match = presence.poll(match, seat, arriving=not is_script)
    if not is_script:
        visitors.remember_table(request, match)
    hint = AskedHint(match, seat, asked)
    wait = 0 if hint.is_coming else poll_delay(match, seat)
    again_in = hints.LATE.total_seconds() if hint.is_coming else None  # its task may be lost
    response = (request.method == "GET" and _unchanged(request, match, hint.moment, again_in)) or render(
        request,
        "play/parts.html" if is_script else "play/table.html",
        table_context(request, match, seat, asked, hint) | {"refusal": refusal, "wait": wait},
        status=refusal.status if refusal else 200,
    )
    response["X-Wait"] = "" if wait is None else wait
    return response


def _unchanged(
    request: HttpRequest, match: Match, version: object, again_in: float | None = None
) -> HttpResponse | None:
    return unchanged(
        request, version, *presence.topics(match), again_in=again_in or presence.poll_again_in(match)
    )


def _move(request: HttpRequest, match: Match, seat: int) -> Match:
    form = MoveForm(request.POST)
    if not form.is_valid():
        raise Refused("unreadable_move", "move", _("That is not a move."))
    return turns.make_move(match, seat, version=form.cleaned_data["version"], move=form.written())


@require_GET
@visitors.with_seat
def scores(request: HttpRequest, match: Match, seat: int) -> HttpResponse:
    match = presence.poll(match, seat)
    return _unchanged(request, match, match.table.sheet.version) or render(
        request, "play/scores.html", layout(match.state) | {"table": match.table}
    )
