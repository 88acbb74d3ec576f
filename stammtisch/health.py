"""Whether this process can keep score, and whether the whole service can do all its work."""

from typing import Any

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from kombu.exceptions import OperationalError

from core.pages import open_to_anyone
from stammtisch.celery import app
from stammtisch.queues import QUEUES
from stammtisch.workers import queues_without_worker

WORK = "health"


@open_to_anyone
def healthz(request: HttpRequest) -> HttpResponse:
    is_up = _database_answers()
    return HttpResponse("ok" if is_up else "no database", "text/plain", status=200 if is_up else 503)


@open_to_anyone
def readyz(request: HttpRequest) -> HttpResponse:
    missing = queues_without_worker()
    parts = {"database": _database_answers(), "queue": waiting_tasks() is not None}
    workers = {queue: queue not in missing for queue in QUEUES}
    return JsonResponse(
        parts | {"workers": workers}, status=200 if all(parts.values()) and not missing else 503
    )


def waiting_tasks() -> dict[str, int] | None:
    """By queue; None if the broker does not answer."""
    broker: Any = app.connection_for_write()
    with broker:
        try:
            channel = broker.default_channel
            return {queue: channel.queue_declare(queue).message_count for queue in QUEUES}
        except (OperationalError, *broker.connection_errors):
            return None


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True
