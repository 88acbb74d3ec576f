"""Reading the desk's history."""

from django.db.models import QuerySet

from tournaments.models import Event, Step

_BULKY = ("before", "after")


def steps_of(event: Event) -> QuerySet[Step]:
    """Returns the steps, the latest first, without their large `before` and `after`."""
    linked = ("undoes", "undone_by")
    steps = event.steps.select_related("author", "player", "other", *linked)
    deferred = (f"{link}__{name}" for link in linked for name in _BULKY)
    return steps.defer(*_BULKY, *deferred).order_by("-number")
