"""The Celery app: on Redis if there is a REDIS_URL, and otherwise in the server's own memory.

Whatever serves pages or runs tasks imports this. The package does not, so that a bot starts without it.
"""

from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.db import close_old_connections

from stammtisch.queues import APPS, TURNS


def new_app(queue: str = TURNS) -> Celery:
    """An app consumes one set of queues, so each worker in a process needs its own."""
    # Celery's fix-up for Django would put the working directory first on sys.path.
    made = Celery("stammtisch", fixups=[], set_as_current=False)
    made.autodiscover_tasks(list(APPS))
    made.add_defaults(lambda: _configuration(queue))
    return made


def _configuration(queue: str) -> dict[str, Any]:
    beat = 0.02 if queue == TURNS else 0.2  # only a bot's card is waited for by the millisecond
    # A request must not wait for a Redis that is down.
    on_redis = {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 5}
    # Lost tasks are sent again anyway, and kombu's own way ends the worker if Redis goes down during one.
    on_redis["ack_emulation"] = False
    return {
        "broker_url": settings.REDIS_URL or "memory://localhost/",
        "broker_transport_options": on_redis if settings.REDIS_URL else {"polling_interval": beat},
        "broker_connection_retry_on_startup": True,
        "broker_connection_max_retries": None,
        "task_routes": {f"{name}.*": {"queue": queue} for name, queue in APPS.items()},
        "task_publish_retry": False,
        "task_ignore_result": True,
        "worker_pool": "solo",
        "worker_concurrency": 1,
        # In memory, a worker at its prefetch limit looks again only after two seconds.
        "worker_prefetch_multiplier": 1 if settings.REDIS_URL else 0,
        "worker_timer_precision": beat,  # the timer sleeps this long without noticing an earlier turn
        "worker_enable_remote_control": False,
        "worker_hijack_root_logger": False,
    }


app = new_app()
app.set_default()


@signals.task_prerun.connect
def _renew_database_connection(**_details: Any) -> None:
    close_old_connections()
