"""The queue that reviews and advice share. Askers take turns in it.

A task names no job. It takes the one whose turn it is, so that the broker's order does not matter.
"""

import logging
from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any, TypeVar

from django.db.models import Max, Min, QuerySet
from django.utils import timezone

from coach.limits import WAITING, Asker
from coach.models import Advice, Job, Review, Status
from core import background
from engine.coach.findings import Progress

LATE = timedelta(seconds=20)  # without a heartbeat, after which a task counts as lost
TIDY_EVERY = timedelta(hours=1)
_PROGRESS_STEP = 20  # percent; each write makes a scorekeeper on SQLite wait for the disk

Kind = TypeVar("Kind", bound=Job)

logger = logging.getLogger(__name__)


def enqueue(
    kind: type[Kind], asker: Asker, defaults: dict[str, Any] | None = None, **what: Any
) -> tuple[Kind, bool]:
    """Returns the job, and whether it is new. One that has failed gets another go."""
    rows = kind._default_manager
    job, is_new = rows.filter(**what).first(), False
    if job and job.status != Status.FAILED:
        return requeue_if_stalled(job), False
    asker.charge()
    WAITING.check(rows.filter(turn__isnull=False, asker=asker.key))
    if not job:
        job, is_new = rows.get_or_create(defaults, **what)
    # One task for each asker keeps the queue moving, and leaves room for the worker's other tasks.
    if _give_turn(job, asker.key) and _first(_queue(asker=asker.key)) == job:
        background.send("coach.work")
    background.send_at_most(TIDY_EVERY, "coach.tidy")
    return job, is_new


def requeue_if_stalled(job: Kind) -> Kind:
    def requeue() -> None:
        if _give_turn(job, job.asker):
            background.send("coach.work")

    if job.is_pending:
        background.requeue_if_stalled(job, after=LATE, requeue=requeue)
    return job


def run_next(workers: Mapping[type[Job], Callable[[Any, Progress], Any]]) -> None:
    while job := _first(_queue()):
        queued = type(job)._default_manager.filter(pk=job.pk, turn__isnull=False)
        if queued.update(status=Status.WORKING, turn=None, heartbeat_at=timezone.now()):
            _run(job, workers[type(job)])
            break
    if _first(_queue()):
        background.send("coach.work")


def _run(job: Job, work: Callable[[Any, Progress], Any]) -> None:
    row = type(job)._default_manager.filter(pk=job.pk)

    def report_progress(done: float) -> None:
        if (percent := min(int(100 * done), 99)) >= job.progress + _PROGRESS_STEP:
            job.progress = percent
            row.exclude(status=Status.DONE).update(progress=percent, heartbeat_at=timezone.now())

    try:
        result = work(job, report_progress)
    except Exception:
        # It would fail again, and its page would wait for ever.
        logger.exception("The coach failed on %s %s", type(job).__name__, job.pk)
        row.exclude(status=Status.DONE).update(status=Status.FAILED, asker="", turn=None)
    else:
        row.update(status=Status.DONE, progress=100, result=result, asker="", turn=None)


def _queue(**lookup: str) -> list[QuerySet[Any]]:
    return [kind.objects.filter(turn__isnull=False, **lookup) for kind in (Review, Advice)]


def _first(queue: list[QuerySet[Job]]) -> Job | None:
    heads = [job for rows in queue for job in rows.order_by("turn", "created", "pk")[:1]]
    return min(heads, key=lambda job: (job.turn, job.created), default=None)


def _next_turn(asker: str) -> int:
    """A job goes behind its asker's others, or else into the next round, however long the queue is."""
    now = [rows.aggregate(turn=Min("turn"))["turn"] for rows in _queue()]
    own = [rows.aggregate(turn=Max("turn"))["turn"] or 0 for rows in _queue(asker=asker)]
    return int(max(min(filter(None, now), default=0), *own)) + 1


def _give_turn(job: Job, asker: str) -> bool:
    """Whether this call queued the job. One that is already in the queue keeps its turn."""
    row = type(job)._default_manager.filter(pk=job.pk, status=job.status, turn=job.turn)
    turn = job.turn or _next_turn(asker)
    if not row.update(status=Status.WAITING, asker=asker, turn=turn, heartbeat_at=timezone.now()):
        return False
    job.status = Status.WAITING
    return True
