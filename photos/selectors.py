"""Reading photos from the database."""

from itertools import accumulate
from uuid import UUID

from django.db.models import Q, QuerySet
from django.db.models.functions import Length
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from photos import limits
from photos.games import PRINTED_RULES
from photos.models import Photo, Stage
from photos.review import Review
from scoring.models import Sheet
from scoring.selectors import load, with_results
from tournaments.models import Event

_OFFERED = 60


def kept() -> QuerySet[Photo]:
    """Leaves out the pictures, and the photos whose time is up but which are not deleted yet."""
    return Photo.objects.filter(created__gt=timezone.now() - limits.KEPT_FOR).defer("source", "picture")


def of_event(event: Event) -> QuerySet[Photo]:
    return kept().filter(Q(event=event) | Q(sheet__table__series__event=event), club=event.club_id)


def review_of(photo: Photo) -> Review:
    return Review(photo.reading, load(photo.sheet) if photo.sheet else None)


def queries(photo: Photo, review: Review) -> list[str]:
    """Words what a person must overrule to confirm this photo."""
    found = []
    if photo.printed_for_id not in (None, photo.sheet_id):
        found.append(_("By its QR code, this list was printed for another table."))
    if review.lengthens and photo.sheet and hasattr(photo.sheet, "table"):
        counts = {"read": len(review.lines), "length": photo.sheet.length}
        found.append(_("The photo has %(read)s deals, but this table was to play %(length)s.") % counts)
    return found + review.differences


def sheets_to_choose(photo: Photo) -> list[Sheet]:
    """Offers the event's tables, or else the club's latest sheets. Those that lack their list come first."""
    sheets = Sheet.objects.filter(club=photo.club_id, game__in=list(PRINTED_RULES))
    if photo.event_id:
        tables = sheets.filter(table__series__event=photo.event_id)
        sheets = tables.order_by("finished", "-table__series__number", "table__number", "table__part")
    else:
        sheets = sheets.order_by("-created")
    some = with_results(sheets.select_related("table__series__event"))[:_OFFERED]
    fitting = [sheet for sheet in some if len(sheet.seats.all()) == photo.reading["seats"]]
    return sorted(fitting, key=lambda sheet: sheet.finished)


def title_of(sheet: Sheet) -> str:
    table = getattr(sheet, "table", None)
    return str(table) if table else f"{sheet.get_game_display()}, {date_format(sheet.played_on)}"


def next_to_review(photo: Photo) -> Photo | None:
    waiting = kept().filter(pile=photo.pile, stage=Stage.REVIEW, page__gt=photo.page)
    return waiting.order_by("page").first()


def for_club_file(club: UUID, room: int) -> list[UUID]:
    """Selects the newest confirmed photos, as many as fit into so many bytes."""
    confirmed = kept().filter(club=club, stage=Stage.CONFIRMED).order_by("-created", "-pk")
    sizes = dict(confirmed.values_list("pk", Length("picture")))
    sums = zip(sizes, accumulate(sizes.values()), strict=True)
    return [pk for pk, size in sums if size <= room]
