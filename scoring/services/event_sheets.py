"""Changes that an event makes to its tables' sheets. They change no result, and may concern thousands."""

from datetime import date

from django.db import transaction
from django.db.models import QuerySet

from clubs.models import User
from core.models import raise_version
from scoring.models import Action, Change, Sheet
from scoring.services.discarded import keep_for_restore


@transaction.atomic
def follow_event(sheets: QuerySet[Sheet], *, played_on: date, twice: bool, author: User) -> None:
    """Gives the sheets their event's date and way of entry. A new date is a line in each history."""
    differing = sheets.exclude(played_on=played_on, twice=twice)
    days = differing.order_by("pk").select_for_update(no_key=True, of=["self"]).values_list("pk", "played_on")
    now = played_on.isoformat()
    Change.objects.bulk_create(
        Change(sheet_id=pk, action=Action.REDATED, facts={"was": day.isoformat(), "now": now}, author=author)
        for pk, day in days
        if day != played_on
    )
    raise_version(differing, played_on=played_on, twice=twice)


def discard_unplayed(sheets: QuerySet[Sheet]) -> None:
    """The caller has locked the sheets, and checked that they have no results."""
    keep_for_restore(sheets)
    sheets.delete()
