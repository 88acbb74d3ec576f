"""A sheet may be thrown away while a phone without a signal keeps it. That phone's deals bring it back."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from scoring.models import Action, Change, DiscardedSheet, Seat, Sheet
from scoring.services.journal import Author, write

KEPT_FOR = timedelta(days=30)
_KEPT = ("id", "club_id", "game", "rules", "length", "played_on", "version", "table_code", "table_code_by_id")


def discard_unplayed(sheets: QuerySet[Sheet]) -> None:
    """Keeps what `restore` needs. The caller has locked the sheets, and checked that they have no results."""
    DiscardedSheet.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    DiscardedSheet.objects.bulk_create(
        DiscardedSheet(
            **{name: getattr(sheet, name) for name in _KEPT},
            seats=[[seat.pk, str(seat.player_id)] for seat in sheet.seats.all()],
        )
        for sheet in sheets.prefetch_related("seats")
    )
    sheets.delete()


@transaction.atomic
def restore(discarded: DiscardedSheet, *, author: Author) -> Sheet:
    """Restores the sheet outside any event or season. It counts only once the desk has confirmed it."""
    if not DiscardedSheet.objects.filter(pk=discarded.pk).delete()[0]:  # another phone was quicker
        return Sheet.objects.get(pk=discarded.pk)
    ids = [player for _seat, player in discarded.seats]
    if len(discarded.club.players.select_for_update(no_key=True).filter(pk__in=ids)) < len(ids):
        raise Http404
    sheet = Sheet.objects.create(**{name: getattr(discarded, name) for name in _KEPT}, pending=True)
    # The seats keep their ids, by which a phone's entries name them.
    Seat.objects.bulk_create(
        Seat(pk=pk, sheet=sheet, number=number, player_id=player)
        for number, (pk, player) in enumerate(discarded.seats, 1)
    )
    return write(sheet, lambda state: (state, Change(action=Action.RESTORED)), author=author).state.sheet
