"""What anybody may open once a club has published something."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import conditional_page, require_GET

from clubs.access import find, role_or_none
from core.csp import EMBEDDED_POLICY
from core.links import public_link
from core.pages import View, open_to_anyone, page_of
from core.work import work
from publishing import documents
from publishing.links import LiveLinks
from publishing.models import NOTICES
from publishing.selectors.published import (
    calendar_events,
    calendar_of,
    club_with_notices,
    front_of,
    has_published,
    profile_of,
    public_club,
)
from publishing.tables import Publishable, subtitle, tables_of
from tournaments.common.calendar import Dated
from tournaments.common.copies import cached_by_version, cached_if_public
from tournaments.common.views import Viewer, open_if_public
from tournaments.models import Event, League, Season
from tournaments.seasons.selectors.dates import coming_dates

WORK = "page"


@open_to_anyone
@require_GET
def public_page(request: HttpRequest, pk: UUID) -> HttpResponse:
    club = public_club(pk, request.user)
    profile, front = profile_of(club), front_of(club)
    context = {
        "host": club,
        "club": role_or_none(pk, request.user) and club,
        "profile": profile,
        "links": LiveLinks(profile),
        "front": front,
        "page": page_of(request, front.other_events, 20),
        "subscription": public_link(request, reverse("calendar", args=[pk])),
    }
    return render(request, "publishing/public.html", context)


@work("slow")
@login_not_required
@require_GET
def calendar(request: HttpRequest, pk: UUID) -> HttpResponse:
    club, site = public_club(pk, request.user), public_link(request, "/")

    def version() -> object:
        league = ("division__league__name", "division__league__public")
        regular = [
            (each.pk, each.name, each.starts_at, each.venue) for each in coming_dates(club, public=True)
        ]
        return [*calendar_events(club).values_list("pk", "version", *league), *regular]

    def link(event: Dated) -> str:
        return site.removesuffix("/") + event.get_absolute_url() if site else ""

    feed = cached_by_version(["calendar", pk, club.name, site], version, lambda: calendar_of(club, link))
    return HttpResponse(feed, content_type="text/calendar; charset=utf-8")


@login_not_required
@require_GET
@cache_control(private=True, no_cache=True)
@conditional_page
def logo(request: HttpRequest, pk: UUID) -> HttpResponse:
    if not (png := profile_of(public_club(pk, request.user)).logo_png):
        raise Http404
    return HttpResponse(png, content_type="image/png")


@login_not_required
@require_GET
def notice(request: HttpRequest, pk: UUID, key: str) -> HttpResponse:
    club = club_with_notices(pk, request.user)
    if not (text := profile_of(club).notices.get(key)):
        raise Http404
    context = {"host": club, "title": NOTICES[key], "text": text, "has_public_page": has_published(club)}
    return render(request, "publishing/notice.html", context)


@work("slow")
@open_to_anyone
@require_GET
@xframe_options_exempt
def embedded(request: HttpRequest, pk: UUID, model: Any) -> HttpResponse:
    """It is the same for members and strangers, and has no button, so any site may put it in a frame."""
    thing = find(model.objects.filter(public=True).select_related("club"), pk)
    profile = profile_of(thing.club)
    context = {
        "host": thing.club,
        "thing": thing,
        "subtitle": subtitle(thing),
        "profile": profile,
        "links": LiveLinks(profile),
    }

    def page() -> str:
        tables = {"tables": tables_of(thing, public=True)}
        return render_to_string("publishing/embedded.html", context | tables)

    response = HttpResponse(cached_if_public(thing, ["embedded", *profile.notices], page, public=True))
    response.headers["Content-Security-Policy"] = EMBEDDED_POLICY
    return response


@work("slow")
def _picture(request: HttpRequest, thing: Publishable, viewer: Viewer) -> HttpResponse:
    return documents.picture_file(thing)


pictures: dict[Any, View] = {model: open_if_public(model)(_picture) for model in (Event, Season, League)}
