"""The workers of one process: a thread for each queue, and a sign of life for `/readyz`."""

import threading
from collections.abc import Iterable

from celery.worker import WorkController, state
from django.core.cache import cache

from play import experts
from play.services.turns import resume_all
from stammtisch.celery import new_app
from stammtisch.queues import ANALYSIS, QUEUES, TURNS

PULSE = 2  # seconds between signs of life
_MISSED = 30  # seconds after which a silent worker counts as gone


class Workers:
    def __init__(self, queues: Iterable[str] = QUEUES) -> None:
        self.threads = [
            threading.Thread(target=_worker(queue).start, name=queue, daemon=True) for queue in queues
        ]
        self.stopping = threading.Event()

    def start(self) -> None:
        if {TURNS, ANALYSIS} & {thread.name for thread in self.threads}:
            experts.compile_in_background()
        for thread in self.threads:
            thread.start()
        self._show_life()
        threading.Thread(target=self._pulse, name="pulse", daemon=True).start()
        resume_all()

    @property
    def are_alive(self) -> bool:
        return all(thread.is_alive() for thread in self.threads)

    def stop(self) -> None:
        """Lets the tasks in hand finish."""
        self.stopping.set()
        state.should_stop = 0  # type: ignore[assignment]  # the exit status
        for thread in self.threads:
            thread.join()

    def _pulse(self) -> None:
        while not self.stopping.wait(PULSE):
            self._show_life()

    def _show_life(self) -> None:
        cache.set_many({_key(thread.name): True for thread in self.threads if thread.is_alive()}, _MISSED)


def unattended() -> list[str]:
    """The queues that no worker on any machine takes tasks from."""
    seen = cache.get_many(map(_key, QUEUES)) or {}
    return [queue for queue in QUEUES if _key(queue) not in seen]


def _worker(queue: str) -> WorkController:
    # Celery's event loop is one for the whole process, so each thread blocks on its own connection.
    return new_app(queue).WorkController(pool_cls="solo", queues=[queue], use_eventloop=False)


def _key(queue: str) -> str:
    return f"worker:{queue}"
