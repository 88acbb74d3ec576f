"""What a command makes sure of first, and how it tells of trouble with the data."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import formats, timezone

from backups.automatic import backups_folder
from backups.errors import BackupError
from backups.recovery import Trouble, offers, prepare, set_up_lock
from core.data_folder import chosen_backups_folder
from stammtisch.commands.console import gettext as _
from stammtisch.models import SigningKey


def open_database() -> None:
    """Creates or migrates the database. Ends the command if it is damaged or lost."""
    if trouble := prepare_database():
        sys.exit(describe(trouble))


def prepare_database() -> Trouble | None:
    folder = backups_folder()
    advice = _("Backups are in %(folder)s.") % {"folder": folder} if any(folder.glob("*.zip")) else ""
    with exit_on_failure(_("The data cannot be opened: %(cause)s"), advice), set_up_lock():
        return prepare()


def describe(trouble: Trouble) -> str:
    if trouble is Trouble.DAMAGED:
        cause = _("The database is damaged, so nothing is saved in it.")
    else:
        cause = _(
            "The database is empty, although it has backups in %(folder)s. "
            "To start with nothing, move them away."
        )
    if found := offers():
        way = _("“stammtisch restore” brings back the backup of %(made)s, the newest good one.")
    else:
        way = _("There is no good backup in %(folder)s. “stammtisch restore FILE” takes one from elsewhere.")
    details = {"folder": backups_folder(), "made": found and spelled_out(found[0].made)}
    return f"{cause}\n{way}" % details


def spelled_out(moment: datetime) -> str:
    return formats.date_format(timezone.localtime(moment), "DATETIME_FORMAT")


@contextmanager
def exit_on_failure(message: str, advice: str = "") -> Iterator[None]:
    """Trouble with a disk, a database or a backup is told in `message`, which has a blank for the cause."""
    try:
        yield
    except (OSError, DatabaseError, BackupError) as error:
        sys.exit(f"{message % {'cause': error}}\n{advice}".strip())


logger = logging.getLogger(__name__)


def check_before_serving() -> None:
    """For a process that keeps running."""
    SigningKey.use()
    if connection.vendor == "postgresql":
        _check_encoding()
    if folder := chosen_backups_folder():
        _check_backups(folder)
    if settings.REDIS_URL:
        _check_redis()


def _check_encoding() -> None:
    with connection.cursor() as cursor:
        encoding = cursor.execute("SHOW server_encoding").fetchone()[0]
    if encoding != "UTF8":
        message = _("DATABASE_URL names a database in %(encoding)s. Players' names need one in UTF8.")
        sys.exit(message % {"encoding": encoding})


def _check_backups(folder: Path) -> None:
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return
    message = _("STAMMTISCH_BACKUPS names %(folder)s, which is no folder that can be written to.")
    sys.exit(message % {"folder": folder})


def _check_redis() -> None:
    """A Redis that refuses will go on refusing. One that is down may come back, and scores do not need it."""
    from django_redis import get_redis_connection
    from redis import AuthenticationError, RedisError, ResponseError

    try:
        get_redis_connection().ping()
    except (AuthenticationError, ResponseError) as error:
        sys.exit(_("The Redis of REDIS_URL refuses: %(cause)s") % {"cause": error})
    except RedisError as error:
        logger.warning(_("Redis does not answer, so bots and imports wait: %(cause)s"), {"cause": error})
