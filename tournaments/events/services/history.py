"""The desk's history. Whatever a service changes inside `undoable_step` can be undone."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from django.db.models import Max

from clubs.models import User
from tournaments.events.selectors.snapshot import EventSnapshot, differences, key, parts, snapshot_of
from tournaments.events.services.lock import event_lock
from tournaments.models import DrawRecord, Event, Series, Step
from tournaments.models.events import EventPart


@contextmanager
def undoable_step(
    thing: Event | EventPart,
    kind: Step.Kind,
    *,
    author: User | None,
    since: int,
    even_if_finished: bool = False,
    **details: Any,
) -> Iterator[Step]:
    """Locks the event, and records what the block changes as a step that can be undone.

    The block must not change a series before number `since`. If it changes nothing, no step is saved.
    """
    event = thing if isinstance(thing, Event) else thing.event
    with event_lock(thing, even_if_finished=even_if_finished):
        if thing is not event:
            own = [field.name for field in thing._meta.fields if field.name != "event"]
            thing.refresh_from_db(fields=own)
        with_draws = kind in (Step.Kind.WITHDRAW, Step.Kind.UNDO)  # a draw goes with its series
        before = snapshot_of(event, since, with_draws=with_draws)
        step = Step(event=event, kind=kind, author=author, **details)
        yield step
        after = snapshot_of(event, since, with_draws=with_draws)
        step.before, step.after = differences(before, after)
        if step.after:
            step.number = (event.steps.aggregate(last=Max("number"))["last"] or 0) + 1
            step.save()
            _mark_changed(step, after)


def series_step(series: Series, kind: Step.Kind, **details: Any) -> AbstractContextManager[Step]:
    """An `undoable_step` that begins in this series, and has its number among the facts."""
    return undoable_step(series, kind, since=series.number, facts={"series": series.number}, **details)


def _mark_changed(step: Step, now: EventSnapshot) -> None:
    if step.kind != Step.Kind.SEAT:
        for number in {parts(name)[0] for name in step.after.get("tables", ())}:
            is_restored = step.kind == Step.Kind.UNDO and _is_as_seated(step.event, number, now)
            step.event.series.filter(number=number).update(changed=not is_restored)


def _is_as_seated(event: Event, number: int, now: EventSnapshot) -> bool:
    def players(tables: dict[str, Any]) -> dict[str, list[list[int]]]:
        own = ((name, lists) for name, lists in tables.items() if parts(name)[0] == number)
        return {name: [each["players"] for each in lists] for name, lists in own}

    if record := DrawRecord.objects.filter(series__event=event, series__number=number).first():
        return players(now["tables"]) == {key(number, at): [each] for at, each in enumerate(record.tables, 1)}
    seated = event.steps.filter(kind=Step.Kind.SEAT, facts__series=number).last()
    return seated is not None and players(now["tables"]) == players(seated.after["tables"])
