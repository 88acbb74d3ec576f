"""The long part of an import. Its task may be lost, or run twice, or die halfway."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from core import background
from core.errors import Refused
from imports.models import Import, Stage
from imports.plan import Plan, make_plan, preview
from imports.services import staging
from imports.services.storing import Outdated, store

LATE = timedelta(seconds=10)  # for a task to be taken up
SILENT = timedelta(seconds=90)  # between a worker's heartbeats; opening a workbook may take half of it
MOST_TRIES = 3
_HEARTBEAT = timedelta(seconds=1)
_READING = 0.5  # of an import's work
_BROKEN_OFF = _("The work broke off, and nothing was imported. Please try again.")

logger = logging.getLogger(__name__)


class _Superseded(Exception):
    """The import is another worker's now, or has been thrown away."""


def send(job: Import) -> None:
    background.send("imports.work", str(job.pk), job.version)


def carry_out(job: Import) -> None:
    """A long import goes to a task, and a short one is done within the request."""
    if job.is_long:
        send(job)
    else:
        work(str(job.pk), job.version)


def if_unchanged(job: Import) -> QuerySet[Import]:
    """Selects the import's row, unless somebody else has changed it."""
    return Import.objects.filter(pk=job.pk, version=job.version)


def advance(job: Import, **changes: Any) -> bool:
    """Stores the import's next step, which no worker has yet. False if somebody else was first."""
    start = {"version": F("version") + 1, "claimed": False, "progress": 0, "heartbeat_at": timezone.now()}
    return bool(if_unchanged(job).update(**start, **changes))


def requeue_if_stalled(job: Import) -> None:
    """Sends the task again if it was lost, or if its worker has died."""

    def requeue() -> None:
        if job.claimed and job.is_busy and job.tries + 1 >= MOST_TRIES:  # it would end the next worker too
            _fail(job, _BROKEN_OFF)
        elif job.claimed:
            advance(job, tries=F("tries") + 1)
        job.refresh_from_db(fields=["stage", "version", "error", "progress"])
        send(job)

    if job.is_busy or job.is_staging:
        background.requeue_if_stalled(job, after=SILENT if job.claimed else LATE, requeue=requeue)


def work(pk: str, version: int) -> None:
    mine = Import.objects.filter(pk=pk, version=version)
    if not mine.filter(claimed=False).update(claimed=True, heartbeat_at=timezone.now()):
        return
    if (job := mine.select_related("club").first()) is None:
        return
    with translation.override(job.language), suppress(_Superseded):
        try:
            _step(job)
        except Refused as refusal:
            _give_up(job, refusal.message)
        except _Superseded:
            raise
        except Exception:
            logger.exception("Import %s failed", pk)
            _give_up(job, _BROKEN_OFF)


def previewed(job: Import, plan: Plan) -> dict[str, Any]:
    shown = {"stage": Stage.PREVIEW, "preview": preview(plan), "counts": plan.counts, "error": ""}
    return shown | {"choices": job.choices, "headings": job.headings}


def _step(job: Import) -> None:
    if job.stage == Stage.IMPORTING:
        _import(job)
        return
    _clear(job)
    if job.stage == Stage.READING:
        advance(job, **previewed(job, make_plan(job, _progress_reporter(job, 1))))


def _import(job: Import) -> None:
    for _try in range(MOST_TRIES):
        _clear(job)
        plan = make_plan(job, _progress_reporter(job, _READING))
        shown, now = job.preview["totals"].values(), plan.report.shown_totals.values()
        if plan.is_blocked or sorted(shown) != sorted(now):  # what comes in is what the preview showed
            advance(job, **previewed(job, plan))
            return
        try:
            store(job, plan, lambda share: _heartbeat(job, _READING + share * (1 - _READING)))
            return
        except Outdated:
            job.refresh_from_db(fields=["season"])
    raise Refused(
        "outdated", "import", _("The club kept changing, so nothing was imported. Please try again.")
    )


def _clear(job: Import) -> None:
    job.is_staging = if_unchanged(job).filter(is_staging=True).exists()  # a rollback may have changed it
    staging.clear(job, lambda: _heartbeat(job, 0))


def _heartbeat(job: Import, share: float) -> None:
    """Inside a transaction this also locks the row, so that nobody takes over until that is done."""
    job.heartbeat_at = timezone.now()
    if not if_unchanged(job).update(heartbeat_at=job.heartbeat_at, progress=min(int(100 * share), 99)):
        raise _Superseded


def _progress_reporter(job: Import, scale: float) -> Callable[[float], None]:
    def now_and_then(share: float) -> None:
        if job.heartbeat_at is None or timezone.now() - job.heartbeat_at > _HEARTBEAT:
            _heartbeat(job, scale * share)

    return now_and_then


def _give_up(job: Import, message: str | Promise) -> None:
    _clear(job)
    if job.is_busy:
        _fail(job, message)


def _fail(job: Import, message: str | Promise) -> None:
    if job.preview:
        advance(job, stage=Stage.PREVIEW, error=message)
    else:  # the choices go with the file, since they may hold names where an erasure does not look
        advance(job, stage=Stage.FAILED, error=message, file=b"", choices={})
