"""The organiser's page that has a club's sheet played online."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from clubs.access import SignedInRequest, fetch
from clubs.buttons import post_action
from clubs.models import Role
from core.errors import Refused
from core.links import with_qr_code
from play.forms import ClockForm
from play.match import Match
from play.models import OnlineTable
from play.services import seats, tables
from scoring.models import Sheet

WORK = "page"


@never_cache
def online(request: SignedInRequest, pk: UUID) -> HttpResponse:
    sheet = fetch(Sheet, pk, request.user, Role.SCOREKEEPER)
    table = OnlineTable.objects.filter(sheet=sheet).first()
    context: dict[str, object] = {"sheet": sheet, "form": ClockForm()}
    try:
        if request.method == "POST":
            tables.put_online(sheet, clock="clock" in request.POST)
            return redirect("play_sheet_online", pk)
        if table is None:
            tables.check_may_go_online(sheet)
    except Refused as refusal:
        status = refusal.status if request.method == "POST" else 200
        return render(request, "play/online.html", context | {"refusal": refusal}, status=status)
    if table:
        match = Match.load(table.pk)
        if sheet.watch_code:
            context["watch_link"] = with_qr_code(request, reverse("play_watch", args=[sheet.watch_code]))
        context["seats"] = [
            (
                chair,
                match.state.name(chair.seat),
                with_qr_code(request, reverse("play_join", args=[chair.code])),
            )
            for chair in match.chairs
        ]
    return render(request, "play/online.html", context)


free_seat = post_action(Sheet, lambda sheet, number: seats.free_seat(sheet, number), then="play_sheet_online")
offline = post_action(Sheet, tables.take_offline)
