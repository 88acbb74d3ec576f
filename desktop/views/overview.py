"""The page “This computer”, and those of its buttons that need no page of their own."""

import sys

import segno
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access import SignedInRequest
from clubs.accounts import people
from clubs.models import Club
from core.pages import refusal_as_message, unchanged, way_back
from core.secrets import digest
from core.work import work
from desktop import preferences
from desktop.access import at_this_computer, owner_at_this_computer
from desktop.computer import Computer
from desktop.demo import DEMO_CLUB, load_demo
from desktop.instance import Ending
from desktop.views.restoring import recent_way_back
from exports.personal.erasure import delete_club

WORK = "page"


@login_not_required
@require_safe
@at_this_computer
def open_(request: HttpRequest, computer: Computer) -> HttpResponse:
    """A double-click leads here, and on to the first account's link for as long as that is needed."""
    return unchanged(request, computer.run) or redirect(
        "home" if people().exists() else way_back(request, "home")
    )


@require_safe
@owner_at_this_computer
def overview(request: HttpRequest, computer: Computer) -> HttpResponse:
    phones, urls = computer.phones, computer.phones.network.urls
    live = {
        "are_let_in": phones.are_let_in,
        "urls": urls,
        "first_arrival": phones.first_arrival,
        "are_overdue": phones.are_overdue,
        "may_sleep": bool(phones.awake and phones.awake.has_failed),
        "copies": computer.copier.status,
    }
    version = digest(repr(live))
    if answer := unchanged(request, version):
        return answer
    context = {
        "version": version,
        "link": urls and {"url": urls[0], "qr": segno.make(urls[0]).svg_data_uri(scale=7, light="#fff")},
        "is_windows": sys.platform == "win32",
        "way_back": recent_way_back(),
        "demo": Club.objects.filter(pk=DEMO_CLUB).first(),
        "data": settings.DATA,
    }
    return render(request, "desktop/overview.html", live | context)


@require_POST
@owner_at_this_computer
def phones(request: HttpRequest, computer: Computer) -> HttpResponse:
    wanted = "let_in" in request.POST
    try:
        computer.phones.let_in(wanted)
        preferences.change(phones=wanted)
    except OSError as error:
        messages.error(request, _("That did not work: %(cause)s") % {"cause": error.strerror or error})
    return redirect("computer")


@work("slow")
@require_POST
@owner_at_this_computer
def demo(request: SignedInRequest, computer: Computer) -> HttpResponse:
    if "load" in request.POST:
        return redirect(load_demo(request.user))
    if club := Club.objects.filter(pk=DEMO_CLUB).first():
        with refusal_as_message(request, success=_("The demo club has been removed.")):
            delete_club(club, name=club.name)
    return redirect("computer")


@require_POST
@owner_at_this_computer
def stop(request: HttpRequest, computer: Computer) -> HttpResponse:
    computer.end(Ending.STOP)
    return render(request, "desktop/stopped.html", {"copies": computer.copier.status})
