"""A queue and threads for each kind of request, so that a saved deal waits behind no other."""

import re
from threading import Event
from typing import Any

from django.db import connection
from waitress.task import ThreadedTaskDispatcher

THREADS = 4  # for all that fits no lane
_SAVES = re.compile(r"(POST|PUT) (/api/v1)?/sheets/")
# One thread is enough where Python does the work: a second would only take the interpreter from the rest.
_POLLS = (re.compile(r"GET /events/[\w-]+(/seating|/projector)?\?"), re.compile(r"GET (?!/play/).*[?&]seen="))
_OTHERS = (
    (re.compile(r"GET /(healthz|readyz|metrics)"), 1),
    (re.compile(r"\w+ /(play/|api/v1/practice)"), 1),
    (re.compile(r"\w+ /(coach|api/v1/(reviews|advice|puzzles))"), 1),
    # A password's hash takes a third of a second.
    (re.compile(r"(POST|PUT) (/api/v1)?/(sign-in|forgot|join/|reset/|account/)"), 2),
    # What takes seconds for a large club.
    (re.compile(r"[^?]*[/.-](pdf|csv|xlsx|files?|check|imports|statistics|chances|backups|data|erase)[/?]"), 2),
    (re.compile(""), THREADS),
)
_GIVES_WAY = 0.03  # seconds that a poll waits for a save


class Lanes:
    """Stands in for waitress's dispatcher."""

    def __init__(self) -> None:
        calm = Event()
        calm.set()
        # SQLite takes one writer at a time, and the others would sleep for longer than it needs.
        writers = 1 if connection.vendor == "sqlite" else 4
        self.lanes = [
            (_SAVES, _threads(writers), lambda channel: _Save(channel, calm)),
            *((pattern, _threads(1), lambda channel: _Poll(channel, calm)) for pattern in _POLLS),
            *((pattern, _threads(count), lambda channel: channel) for pattern, count in _OTHERS),
        ]

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        line = "" if request.error else f"{request.command} {request.path}?{request.query}"
        _pattern, lane, task = next(each for each in self.lanes if each[0].match(line))
        lane.add_task(task(channel))

    def shutdown(self) -> None:
        for _pattern, lane, _task in self.lanes:
            lane.shutdown()


class _Poll:
    def __init__(self, channel: Any, calm: Event) -> None:
        self.channel, self.calm, self.cancel = channel, calm, channel.cancel

    def service(self) -> None:
        self.calm.wait(_GIVES_WAY)
        self.channel.service()


class _Save(_Poll):
    def service(self) -> None:
        self.calm.clear()
        try:
            self.channel.service()
        finally:
            self.calm.set()


def _threads(count: int) -> ThreadedTaskDispatcher:
    lane = ThreadedTaskDispatcher()
    lane.set_thread_count(count)
    return lane
