"""Where sheets wait unseen: in a club without members.

Writing or deleting 100,000 deals in one transaction would keep every scorekeeper waiting on SQLite.
So they are written to the shelf bit by bit, and one short transaction moves them into the club. Undo is
the same the other way round.
"""

from collections.abc import Callable, Iterable
from uuid import UUID

from django.db import transaction

from clubs.bulk import batches
from clubs.models import Club
from imports.models import Import
from scoring.models import Sheet

IDS_AT_ONCE = 5000
_SHEETS_CLEARED_AT_ONCE = 50


def put_up(job: Import) -> Club:
    shelf = Club.objects.create(name="")
    job.shelf = shelf.pk
    Import.objects.filter(pk=job.pk).update(shelf=shelf.pk)
    return shelf


def move(sheets: Iterable[UUID], club: Club, *, finished: bool) -> None:
    for some in batches(sheets, IDS_AT_ONCE):
        Sheet.objects.filter(pk__in=some).update(club=club)
        # On its own, so that the feed notes it as a change in the club that they are in now.
        Sheet.objects.filter(pk__in=some).update(finished=finished)


def clear(job: Import, guard: Callable[[], None] = lambda: None) -> None:
    """`guard` runs inside each transaction, and raises if the shelf is no longer the caller's to clear."""
    if job.shelf is None:
        return
    shelved = Sheet.objects.filter(club=job.shelf).order_by()
    for some in batches(list(shelved.values_list("pk", flat=True)), _SHEETS_CLEARED_AT_ONCE):
        with transaction.atomic():
            guard()
            shelved.filter(pk__in=some).delete()
    with transaction.atomic():
        guard()
        take_down(job)


def take_down(job: Import) -> None:
    Club.objects.filter(pk=str(job.shelf)).delete()
    Import.objects.filter(pk=job.pk, shelf=job.shelf).update(shelf=None)
