"""The web server: waitress, set up for a hall of phones."""

import os
import re
import sys
import time
from typing import Any

from django.conf import settings
from waitress import wasyncore
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher

from stammtisch.wsgi import application

THREADS = 6  # for all that fits no lane below
# One thread is enough where Python does the work: a second would only take the interpreter from the rest.
LANES = (
    (re.compile(r"GET /(healthz|readyz|metrics)"), 1),
    (re.compile(r"\w+ /(play/|api/v1/practice)"), 1),
    (re.compile(r"\w+ /(coach|api/v1/(reviews|advice|puzzles))"), 1),
    (re.compile(r"GET /events/[\w-]+(/seating|/projector)?\?"), 1),
    (re.compile(r"GET .*[?&]seen="), 1),
    (re.compile(r"POST /(sign-in|forgot|join/|reset/)"), 2),  # a password's hash takes a third of a second
    # What takes seconds for a large club.
    (re.compile(r"[^?]*[/.-](pdf|csv|xlsx|files?|check|imports|statistics|chances|schema)[/?]"), 2),
)
_REST = 8e-6  # seconds between two rounds, for each open connection


class Server:
    def __init__(self, host: str, port: int) -> None:
        self.sockets: dict[int, Any] = {}
        self.lanes = Lanes()
        # Behind HTTPS only the proxy may reach this port, so the visitor's address is what the proxy says.
        proxy = {"trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
        options: dict[str, Any] = {
            "ident": "Stammtisch",
            "_dispatcher": self.lanes,
            "connection_limit": 500 if os.name == "nt" else 2000,  # Windows' select() stops at 512
            "max_request_body_size": 17 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE,  # a club's file has 32 MB
            **(proxy if settings.BEHIND_HTTPS else {}),
        }
        made: Any = create_server(application, self.sockets, host=host, port=port, **options)
        self.port = made.effective_listen[0][1] if hasattr(made, "effective_listen") else made.effective_port

    def run(self) -> None:
        """Until Ctrl+C or an exit. Requests in hand are finished."""
        sys.setswitchinterval(0.001)  # a save gives up the interpreter at each query, and must get it back
        try:
            while True:
                wasyncore.loop(timeout=1, use_poll=True, map=self.sockets, count=1)
                # A round asks every connection, so with a thousand it would leave no time to answer them.
                if len(self.sockets) > 100:
                    time.sleep(_REST * len(self.sockets))
        except (KeyboardInterrupt, SystemExit):
            self.lanes.shutdown()


class Lanes:
    """Stands in for waitress's dispatcher: a queue for each kind of request, so that none holds up a save."""

    def __init__(self) -> None:
        self.lanes = [(pattern, _threads(count)) for pattern, count in (*LANES, (re.compile(""), THREADS))]

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        line = "" if request.error else f"{request.command} {request.path}?{request.query}"
        next(lane for pattern, lane in self.lanes if pattern.match(line)).add_task(channel)

    def shutdown(self) -> None:
        for _pattern, lane in self.lanes:
            lane.shutdown()


def _threads(count: int) -> ThreadedTaskDispatcher:
    lane = ThreadedTaskDispatcher()
    lane.set_thread_count(count)
    return lane
