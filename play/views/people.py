"""The people at a table: their seats, another game, and the notice on other pages."""

from datetime import timedelta
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from core.links import with_qr_code
from core.pages import open_to_anyone, refusal_as_message, unchanged
from core.secrets import digest
from play import visitors
from play.context import people
from play.match import Match
from play.services import presence, rematch
from play.services.seats import free_friends_seat
from play.views.lobby import refusal_as_page

WORK = "play"
EVENING = timedelta(hours=6)  # without a move, after which other pages stop asking about a table


@open_to_anyone
@require_GET
def notice(request: HttpRequest, pk: UUID) -> HttpResponse:
    """What play/seat_notice.js shows. A 404 ends its asking."""
    try:
        match = Match.load(pk)
        seat = visitors.seat_at(match, request)
        if match.waited > EVENING or match.chairs[seat - 1].removed:
            raise Http404
    except Http404:
        visitors.forget_table(request, pk)
        raise
    if "hidden" not in request.GET:
        match = presence.record_visit(match, seat)
    version = digest(text := people.notice(match, seat))[:16]
    waiting = unchanged(request, version, *presence.topics(match), again_in=presence.sign_of_life_in(match))
    headers = {"X-Version": version}
    return waiting or HttpResponse(text, content_type="text/plain; charset=utf-8", headers=headers)


@require_GET
@visitors.with_seat
def seats(request: HttpRequest, match: Match, seat: int) -> HttpResponse:
    table = match.table
    match = presence.record_visit(match, seat)
    others = [each for each in match.people if each != seat]
    rows = [(match.chairs[each - 1], match.state.name(each), match.may_free(seat, each)) for each in others]
    link = with_qr_code(request, reverse("play_join", args=[table.code])) if match.invites else None
    return render(request, "play/seats.html", {"table": table, "rows": rows, "link": link})


@require_POST
@visitors.with_seat
def free_seat(request: HttpRequest, match: Match, seat: int, number: int) -> HttpResponse:
    with refusal_as_message(request):
        free_friends_seat(match, seat, other=number)
        messages.success(request, _("The seat is free. The table’s link gives it back, with its cards."))
    return redirect("play_seats", match.table.pk)


@require_POST
@visitors.with_seat
@refusal_as_page
def again(request: HttpRequest, match: Match, seat: int) -> HttpResponse:
    if "no" in request.POST:
        rematch.decline(match, seat)
        return redirect(match.table)
    visitors.NEW_GAMES.count_guest(request)
    return redirect(rematch.play_again(match, seat)[0].table)
