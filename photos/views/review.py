"""The page on which a photo is checked and confirmed, and its buttons."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from clubs.access import find
from core.errors import Refused
from core.pages import form_page, posted, refusal_as_message, unchanged
from photos.access import PhotoAccess, with_photo_access
from photos.forms import ConfirmationForm, SheetChoiceForm, UndoForm
from photos.games import GAME
from photos.models import Photo, Stage
from photos.pictures import picture_response
from photos.review import Review
from photos.selectors import next_to_review, queries, review_of, sheets_to_choose, title_of
from photos.services import confirming, corrections, keeping, work
from photos.wording import why_unreadable
from scoring.games import CARD_GAMES
from scoring.layout import standings
from scoring.models import Sheet
from scoring.selectors import load
from scoring.views.totals import saved_text
from tournaments.events.selectors.check_in import list_called

WORK = "page"


@never_cache
@with_photo_access
def photo(request: HttpRequest, access: PhotoAccess) -> HttpResponse:
    photo, sheet = access.photo, access.photo.sheet
    if request.method == "POST":
        return _confirm(request, access)
    work.requeue_if_stalled([photo])
    version = f"{photo.version}.{sheet.version if sheet else 0}"
    again_in = work.LATE.total_seconds() if photo.stage == Stage.READING else None
    if same := unchanged(request, version, work.topic(photo.club_id), photo.sheet_id, again_in=again_in):
        return same
    context = access.context() | {
        "version": version,
        "home": home_of(access),
        "title": sheet and title_of(sheet),
    }
    if photo.stage == Stage.REVIEW:
        context |= _review_context(photo, review_of(photo))
    elif photo.stage == Stage.FAILED:
        context["why"] = why_unreadable(photo.error)
    elif photo.stage == Stage.CONFIRMED:
        context["can_be_undone"] = confirming.can_be_undone(photo)
        context["changed_since"] = confirming.has_changed_since(photo) and confirming.changed_since()
    return render(request, "photos/photo.html", context)


@require_GET
@with_photo_access
def picture(request: HttpRequest, access: PhotoAccess) -> Any:
    return picture_response(request, access.photo)


@never_cache
@with_photo_access
def choose_sheet(request: HttpRequest, access: PhotoAccess) -> HttpResponse:
    access.require_desk()
    photo = access.photo
    if photo.stage != Stage.REVIEW:
        return redirect(photo)
    form = SheetChoiceForm(posted(request), initial={"version": photo.version})

    def save() -> HttpResponse:
        typed = form.cleaned_data
        if typed["sheet"]:
            sheet = find(Sheet.objects.filter(club=photo.club_id), typed["sheet"])
        elif table := photo.event and list_called(photo.event, typed["table"].lower()):
            sheet = table.sheet
        else:
            raise Refused("invalid", "table", _("There is no table %(table)s.") % {"table": typed["table"]})
        return redirect(corrections.choose_sheet(photo, sheet))

    choices = [(sheet, title_of(sheet)) for sheet in sheets_to_choose(photo)]
    context = access.context() | {
        "choices": choices,
        "new_sheet": reverse(f"new_{GAME}", args=[photo.club_id]),
    }
    return form_page(request, "photos/choose_sheet.html", form, save, **context)


@require_POST
@with_photo_access
def undo(request: HttpRequest, access: PhotoAccess) -> HttpResponse:
    author, form = access.require_author(), UndoForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request, success=_("Taken back. The sheet is as it was before this photo.")):
            confirming.undo(access.photo, author=author, **form.cleaned_data)
    return redirect(access.photo)


@require_POST
@with_photo_access
def discard(request: HttpRequest, access: PhotoAccess) -> HttpResponse:
    access.require_author()
    keeping.discard(access.photo, role=access.role)
    return redirect(home_of(access))


def home_of(access: PhotoAccess) -> str:
    """Returns the page that lists this photo, and takes the next."""
    photo = access.photo
    if access.at_desk and photo.event_id:
        return reverse("event_photos", args=[photo.event_id])
    if photo.sheet_id and not (access.at_desk and photo.page > 1):
        return reverse("sheet_photos", args=[photo.sheet_id])
    return reverse("club_photos" if access.at_desk else "club", args=[photo.club_id])


def _confirm(request: HttpRequest, access: PhotoAccess) -> HttpResponse:
    author, form = access.require_author(), ConfirmationForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            photo = confirming.confirm(access.photo, author=author, **form.cleaned_data)
            assert photo.sheet is not None
            saved = saved_text(load(find(Sheet, photo.sheet.pk))) if photo.undo else ""
            messages.success(request, saved or _("The photo is kept with the sheet."))
            if access.at_desk and (following := next_to_review(photo)):
                return redirect(following)
            return redirect(home_of(access) if photo.event_id or photo.page > 1 else photo.sheet)
    return redirect(access.photo)


def _review_context(photo: Photo, review: Review) -> dict[str, Any]:
    state, sheet = review.state, photo.sheet
    # The foot of the printed form has the bonuses, which a sheet's own rules may not.
    by_the_form = Review(review.reading).state.results
    totals = [
        {"name": name, "total": own.total, "written": None if written == printed.total else written}
        for name, own, printed, written in zip(
            state.names, state.results, by_the_form, review.reading["written_totals"], strict=True
        )
    ]
    game = CARD_GAMES[state.sheet.game]
    return {
        **standings(state),
        **game.sheet_context(state),
        "review": review,
        "state": state,
        "sheet": state.sheet,
        "sheet_url": photo.get_absolute_url(),
        "shortened": state.short_names != state.names,
        "totals": totals,
        "totals_differ": any(row["written"] is not None for row in totals),
        "slipped": [line for line in review.lines if line.findings and not line.needs_a_look],
        "queries": queries(photo, review),
        "is_signed": sheet and sheet.signed,
        "printed_for": photo.printed_for if photo.printed_for_id != photo.sheet_id else None,
    }
