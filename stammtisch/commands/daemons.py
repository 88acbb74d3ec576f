"""The worker and the scheduler, which run beside the servers of an installation that has Redis."""

import logging
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.db import connections
from kombu.exceptions import OperationalError

from backups.recovery import Trouble, is_damaged
from backups.scheduler import BackupScheduler
from stammtisch.celery import app
from stammtisch.commands.console import gettext as _
from stammtisch.commands.start import check_before_serving, describe, open_database
from stammtisch.workers import HEARTBEAT, Workers

SECONDS_BETWEEN = {
    "play.resume": 30,
    "play.tidy": 3600,
    "coach.tidy": 3600,
    "exports.tidy": 3600,
    "scoring.tidy": 3600,
}

logger = logging.getLogger(__name__)


def scheduler() -> None:
    """Sends the tasks that are due by the clock. Each is harmless twice, so two schedulers are too."""
    _open_with_redis()
    backups = BackupScheduler()
    backups.start()
    print(_("The scheduler is running. Ctrl+C stops it."))
    due = dict.fromkeys(SECONDS_BETWEEN, time.monotonic())
    # Celery's own beat cannot be stopped while Redis is down.
    for _beat in _until_stopped("scheduler", 5):
        for task in [task for task, at in due.items() if at <= time.monotonic()]:
            try:
                app.send_task(task, expires=SECONDS_BETWEEN[task])
                due[task] = time.monotonic() + SECONDS_BETWEEN[task]
            except OperationalError as error:
                logger.warning("%s was not sent: %s", task, error)
    backups.stop()


def worker(queues: list[str]) -> None:
    _open_with_redis()
    workers = Workers(dict.fromkeys(queues))
    workers.start()
    print(_("The worker is running. Ctrl+C stops it."))
    for _beat in _until_stopped("worker", HEARTBEAT):
        if not workers.are_alive:
            sys.exit(_("A queue's worker has failed; see above."))
    workers.stop()


def _open_with_redis() -> None:
    if not settings.REDIS_URL:
        sys.exit(_("This needs REDIS_URL. Without it, “stammtisch serve” does all the work itself."))
    open_database()
    check_before_serving()


def _until_stopped(name: str, pause: float) -> Iterator[None]:
    """Each round touches NAME.alive in the data folder, for a health check. A second Ctrl+C ends at once."""
    connections.close_all()  # from here on, only the other threads need the database
    stop = threading.Event()

    def ask_to_stop(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        stop.set()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, ask_to_stop)
    while not stop.is_set():
        if is_damaged():  # it cannot be replaced while this process has it open
            sys.exit(describe(Trouble.DAMAGED))
        yield
        with suppress(OSError):  # a full disk is no reason to stop
            (settings.DATA / f"{name}.alive").touch()
        stop.wait(pause)
