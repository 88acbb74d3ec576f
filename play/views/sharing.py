"""Others at a table: onlookers, and the members of a club."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from clubs.access import SignedInRequest, abilities, fetch
from clubs.models import Club
from core.links import with_qr_code
from core.pages import (
    form_page,
    open_to_anyone,
    page_of,
    posted,
    refusal_as_message,
    save_and_redirect,
    unchanged,
)
from core.secrets import digest
from play import visitors
from play.context.people import page_version
from play.context.table import ONLOOKERS_DELAY, AskedHint, table_context
from play.duplicate import rounds
from play.forms import OpenToForm
from play.games import ONLINE_GAMES
from play.match import ONLOOKER, Match
from play.selectors import LOOK_AGAIN, online_in, open_tables
from play.services import presence, sharing
from play.views.lobby import refusal_as_page

WORK = "play"
ON_A_PAGE = 20


@never_cache
@require_GET
def club_tables(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user)
    rounds.finish_due(club)
    tables, page = open_tables(club), page_of(request, club.duplicate_rounds.all(), ON_A_PAGE)
    listed = [(each.pk, each.name, each.deals, each.last_day, each.finished) for each in page]
    version = digest([[(each.table.pk, each.names, each.free) for each in tables], listed])[:16]
    topics = club.pk, online_in(club.pk), *(each.table.pk for each in tables)
    context = {"club": club, "open_tables": tables, "page": page, "version": version, "games": ONLINE_GAMES}
    return unchanged(request, version, *topics, again_in=LOOK_AGAIN) or render(
        request, "play/club.html", context | abilities(club.pk, request.user)
    )


@visitors.with_seat
@refusal_as_page
def share(request: HttpRequest, match: Match, seat: int) -> HttpResponse:
    sharing.check_shareable(match)
    table = presence.record_visit(match, seat).table
    link = table.watch_code and with_qr_code(request, reverse("play_watch", args=[table.watch_code]))
    form = OpenToForm(posted(request), request.user, initial={"open_to": table.open_to_id})
    if not (match.invites and form.fields):
        return render(request, "play/sharing.html", {"table": table, "link": link})
    save = save_and_redirect(form, lambda open_to: sharing.open_to(match, open_to), table)
    return form_page(request, "play/sharing.html", form, save, table=table, link=link)


@require_POST
@visitors.with_seat
def watch_link(request: HttpRequest, match: Match, seat: int) -> HttpResponse:
    with refusal_as_message(request):
        sharing.set_watch_link(match, on="off" not in request.POST)
        if not match.table.watch_code:
            messages.success(request, _("The link no longer works."))
    return redirect("play_sharing", match.table.pk)


@open_to_anyone
@require_GET
def watch(request: HttpRequest, code: str) -> HttpResponse:
    """The table as somebody sees it who has no seat, and so no cards."""
    match = presence.look_on(sharing.watched(code))
    wait = None if match.table.finished and not match.table.for_club else ONLOOKERS_DELAY
    version, again_in = page_version(match, ONLOOKER), presence.look_again_in(match)
    asked = QueryDict()
    response = unchanged(request, version, *presence.topics(match), again_in=again_in) or render(
        request,
        "play/parts.html" if "X-Parts" in request.headers else "play/table.html",
        table_context(request, match, ONLOOKER, asked, AskedHint(match, ONLOOKER, asked)) | {"wait": wait},
    )
    response["X-Wait"] = "" if wait is None else wait
    return response
