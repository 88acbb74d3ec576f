"""The web server: waitress, set up for a hall of phones."""

import os
import sys
import time
from typing import Any

from django.conf import settings
from waitress import wasyncore
from waitress.server import create_server

from stammtisch.lanes import Lanes
from stammtisch.wsgi import application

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
