"""A queue and threads for each kind of request, so that a saved deal waits behind no other."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import Lock
from types import SimpleNamespace
from typing import Any

from django.db import connection
from waitress.task import ThreadedTaskDispatcher

Turn = Callable[[], AbstractContextManager[None]]

THREADS = 4  # for all that fits no lane
_SAVES = re.compile(r"(POST|PUT) (/api/v1)?/sheets/")
_POLLS = re.compile(r"GET (/events/[\w-]+(/seating|/projector)?\?|(?!/play/|/coach).*[?&]seen=)")
_TAKES_SECONDS = "pdf|csv|xlsx|sgf|files?|records|check|imports|statistics|chances|backups|data|erase|delete"
# One thread is enough where Python does the work: a second would only take the interpreter from the rest.
_OTHERS = (
    (re.compile(r"GET /(healthz|readyz|metrics)"), 1),
    (re.compile(r"\w+ /(play/|api/v1/practice)"), 1),
    (re.compile(r"\w+ /(coach|api/v1/(reviews|advice|puzzles))"), 1),
    # A password's hash takes a third of a second.
    (re.compile(r"(POST|PUT) (/api/v1)?/(sign-in|forgot|join/|reset/|account/)"), 2),
    (re.compile(rf"[^?]*[/.-]({_TAKES_SECONDS})[/?]"), 2),
    (re.compile(""), THREADS),
)
_PATIENCE = 0.25  # seconds that a poll and a save wait for each other


class Lanes:
    """Stands in for waitress's dispatcher."""

    def __init__(self) -> None:
        turns = Turns()
        # SQLite takes one writer at a time, and the others would sleep for longer than it needs.
        is_embedded = connection.vendor == "sqlite"
        self.lanes: list[tuple[re.Pattern[str], ThreadedTaskDispatcher, Turn]] = [
            (_SAVES, _threads(1), turns.save) if is_embedded else (_SAVES, _threads(THREADS), nullcontext),
            (_POLLS, _threads(1), turns.poll),
            *((pattern, _threads(count), nullcontext) for pattern, count in _OTHERS),
        ]

    def add_task(self, channel: Any) -> None:
        """Into the first lane that fits a line such as `GET /path?query`."""
        request = channel.requests[0]
        line = "" if request.error else f"{request.command} {request.path}?{request.query}"
        _pattern, lane, turn = next(each for each in self.lanes if each[0].match(line))

        def service() -> None:
            with turn():
                channel.service()

        lane.add_task(SimpleNamespace(service=service, cancel=channel.cancel))  # type: ignore[arg-type]

    def shutdown(self) -> None:
        for _pattern, lane, _turn in self.lanes:
            lane.shutdown()


class Turns:
    """Saves and polls run one at a time, saves first.

    SQLite gives up the interpreter for each row, so side by side both would mostly wait to get it back.
    """

    def __init__(self) -> None:
        self.door, self.room = Lock(), Lock()

    @contextmanager
    def save(self) -> Iterator[None]:
        with _held(self.door), _held(self.room):
            yield

    @contextmanager
    def poll(self) -> Iterator[None]:
        with _held(self.door):
            pass
        with _held(self.room):
            yield


@contextmanager
def _held(lock: Lock) -> Iterator[None]:
    """Whoever has waited too long goes ahead without it."""
    is_held = lock.acquire(timeout=_PATIENCE)
    try:
        yield
    finally:
        if is_held:
            lock.release()


def _threads(count: int) -> ThreadedTaskDispatcher:
    lane = ThreadedTaskDispatcher()
    lane.set_thread_count(count)
    return lane
