"""What reviews and advice have in common: a task that may be lost or run twice, and its progress."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar

from django.utils import timezone

from clubs.background import send, send_at_most
from coach.limits import Charge
from coach.models import Job, Status
from engine.coach.findings import Progress

LATE = timedelta(seconds=20)  # without a sign, after which a task counts as lost
TIDY_EVERY = timedelta(hours=1)
_PROGRESS_STEP = 20  # percent; each write makes a scorekeeper on SQLite wait for the disk

Kind = TypeVar("Kind", bound=Job)

logger = logging.getLogger(__name__)


def order(
    kind: type[Kind], charge: Charge, defaults: dict[str, Any] | None = None, **what: Any
) -> tuple[Kind, bool]:
    """The job, and whether it is new. One that has failed gets another go."""
    rows = kind._default_manager
    job, is_new = rows.filter(**what).first(), False
    if job and job.status != Status.FAILED:
        return attend(job), False
    charge()
    if job:
        _send_again(job)
    else:
        job, is_new = rows.get_or_create(defaults, **what)
        send(job.task, str(job.pk))
    send_at_most(TIDY_EVERY, "coach.tidy")
    return job, is_new


def attend(job: Kind) -> Kind:
    if job.is_pending and timezone.now() - job.stirred > LATE:
        _send_again(job)
    return job


def run(kind: type[Kind], pk: str, work: Callable[[Kind, Progress], Any]) -> None:
    row = kind._default_manager.filter(pk=pk)
    claimed = row.filter(status=Status.WAITING).update(status=Status.WORKING, stirred=timezone.now())
    if not claimed or not (job := row.first()):
        return

    def note(done: float) -> None:
        if (percent := min(int(100 * done), 99)) >= job.progress + _PROGRESS_STEP:
            job.progress = percent
            row.exclude(status=Status.DONE).update(progress=percent, stirred=timezone.now())

    try:
        result = work(job, note)
    except Exception:
        # It would fail again, and its page would wait for ever.
        logger.exception("%s failed on %s", job.task, pk)
        row.exclude(status=Status.DONE).update(status=Status.FAILED)
    else:
        row.update(status=Status.DONE, progress=100, result=result)


def _send_again(job: Job) -> None:
    """Moving `stirred` on makes one poll send it, and not every poll until it has run."""
    row = type(job)._default_manager.filter(pk=job.pk, status=job.status, stirred=job.stirred)
    if row.update(status=Status.WAITING, stirred=timezone.now()):
        job.status = Status.WAITING
        send(job.task, str(job.pk))
