"""The pages from which members pass results on, and on which owners decide what the public sees."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from clubs.access import SignedInRequest, abilities, fetch
from clubs.buttons import post_action
from clubs.models import Club, Role
from core.links import with_qr_code
from core.pages import form_page, posted, save_and_redirect
from core.work import work
from publishing import documents, services
from publishing.forms import ProfileForm
from publishing.links import LiveLinks, embedding_link, link_to_share
from publishing.report import report_text
from publishing.selectors.published import has_published, profile_of, published_tables
from publishing.site import site_file
from tournaments.common.views import event_tabs
from tournaments.models import Event, Season
from tournaments.seasons.services.seasons import change_season

WORK = "page"


@work("slow")
@never_cache
@require_GET
def report(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(Event, pk, request.user)
    context = {
        "text": report_text(event, link_to_share(request, event)),
        "link": event.public and with_qr_code(request, event.get_absolute_url()),
    }
    return render(request, "publishing/report.html", context | event_tabs(request, event, "report"))


@work("slow")
@require_GET
def report_pdf(request: SignedInRequest, pk: UUID) -> HttpResponse:
    return documents.report_file(fetch(Event, pk, request.user))


@never_cache
@require_GET
def website(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user)
    profile, is_published = profile_of(club), has_published(club)
    context = {
        "club": club,
        "profile": profile,
        "has_published": is_published,
        "link": with_qr_code(request, reverse("public_page", args=[pk])),
        "tables": [(table, embedding_link(request, table, profile)) for table in published_tables(club)],
        "event_count": club.events.filter(public=True).count(),
    }
    return render(request, "publishing/website.html", context | abilities(pk, request.user))


@work("slow")
@require_GET
def site(request: SignedInRequest, pk: UUID) -> HttpResponse:
    return site_file(fetch(Club, pk, request.user))


@work("slow")
def profile(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user, Role.OWNER)
    profile = profile_of(club)
    form = ProfileForm(posted(request), request.FILES or None, initial=vars(profile) | {"logo": None})
    if not profile.logo:
        del form.fields["remove_logo"]
    save = save_and_redirect(form, partial(services.change_profile, club), "club_website", pk)
    context = {"club": club, "profile": profile, "links": LiveLinks(profile)}
    return form_page(request, "publishing/profile.html", form, save, success=_("Saved."), **context)


publish_events = post_action(Season, change_season, need=Role.OWNER, switch="publishes_events")
