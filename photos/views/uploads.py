"""The pages on which photos are taken, each with those that it has so far."""

from collections import Counter
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Case, QuerySet, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from clubs.access import SignedInRequest, fetch
from clubs.models import Club, Role
from core.pages import form_page, page_of, posted, unchanged
from core.secrets import digest
from photos.access import is_at_table, let_in, photos_of
from photos.forms import UploadForm
from photos.games import takes_photos
from photos.models import Photo, Stage
from photos.selectors import kept, of_event, queries, review_of, title_of
from photos.services import work
from photos.services.uploads import upload
from photos.wording import why_unreadable
from scoring.access import SheetAccess, with_sheet_access
from tournaments.models import Event

WORK = "slow"
_A_PAGE = 30
_IN_ORDER = (Stage.REVIEW, Stage.FAILED, Stage.CONFIRMED)


class Row(NamedTuple):
    photo: Photo
    title: str
    status: str
    needs_a_look: bool


@never_cache
def club_photos(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user, Role.SCOREKEEPER)
    return _page(request, club, kept().filter(club=club), {"club": club, "keeps_score": True})


@never_cache
def event_photos(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(Event, pk, request.user, Role.SCOREKEEPER)
    if not takes_photos(event):
        raise Http404
    context = {"club": event.club, "event": event, "keeps_score": True}
    return _page(request, event.club, of_event(event), context, event=event)


@with_sheet_access
def sheet_photos(request: HttpRequest, access: SheetAccess) -> HttpResponse:
    photos, sheet = photos_of(access), access.sheet
    if not (takes_photos(sheet) and sheet.club):
        raise Http404
    if request.method == "POST":
        access.require_author()
    context = access.context() | {"title": title_of(sheet)}
    response = _page(request, sheet.club, photos, context, sheet=sheet, at_table=is_at_table(access))
    let_in(request, response, access, list(photos.filter(at_table=True)))
    return response


def _page(
    request: HttpRequest, club: Club, photos: QuerySet[Photo], context: dict[str, Any], **place: Any
) -> HttpResponse:
    unread = list(photos.filter(stage=Stage.READING).only("pile", "stage"))
    work.requeue_if_stalled(unread)
    version = digest(list(photos.order_by("pk").values_list("pk", "version")))[:16]
    again_in = work.LATE.total_seconds() if unread else None
    if same := unchanged(request, version, work.topic(club.pk), again_in=again_in):
        return same
    form = UploadForm(posted(request), request.FILES if request.method == "POST" else None)

    def save() -> HttpResponse:
        taken = upload(club, form.cleaned_data["file"], **place).photos
        return redirect(taken[0] if len(taken) == 1 else request.path)

    urgency = Case(*(When(stage=stage, then=at) for at, stage in enumerate(_IN_ORDER)))
    read = photos.exclude(stage=Stage.READING).select_related("sheet__table__series")
    page = page_of(request, read.order_by(urgency, "created", "page"), _A_PAGE)
    piles = Counter(photos.values_list("pile", flat=True))
    of_piles = sum(piles[pile] for pile in {photo.pile for photo in unread})
    context |= {
        "version": version,
        "page": page,
        "rows": [_row(photo, is_in_a_pile=piles[photo.pile] > 1 or photo.page > 1) for photo in page],
        "progress": unread and {"done": of_piles - len(unread), "pages": of_piles},
    }
    return form_page(request, "photos/photos.html", form, save, **context)


def _row(photo: Photo, *, is_in_a_pile: bool) -> Row:
    names = [title_of(photo.sheet)] if photo.sheet else []
    names += [_("Page %(number)s") % {"number": photo.page}] * is_in_a_pile
    return Row(photo, " · ".join(names) or str(photo), *_status(photo))


def _status(photo: Photo) -> tuple[str, bool]:
    if photo.stage != Stage.REVIEW:
        is_failed = photo.stage == Stage.FAILED
        return why_unreadable(photo.error) if is_failed else photo.get_stage_display(), is_failed
    review = review_of(photo)
    if not review.fits_the_table:
        return _("Whose list is this?"), True
    if count := len(review.to_look_at):
        return ngettext("%(count)s line to look at", "%(count)s lines to look at", count) % {
            "count": count
        }, True
    if open_queries := queries(photo, review):
        return open_queries[0], True
    return _("Agrees with what was entered.") if review.agrees else _("Ready to confirm"), False
