import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.db import DatabaseError
from django.utils import translation

from stammtisch.backups.errors import BackupError
from stammtisch.commands.console import LANGUAGE
from stammtisch.commands.console import gettext as _
from stammtisch.data_folder import backups_folder, set_up_lock


def open_database() -> None:
    """Sets up Django, and creates or migrates the database."""
    set_up_django()
    from stammtisch.backups.automatic import upgrade

    failure = _("The data cannot be opened: %(cause)s")
    with exit_on_failure(failure, advice=_where_backups_are()), set_up_lock(settings.DATA):
        upgrade()


def set_up_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "stammtisch.settings"
    with exit_on_failure(_("The data cannot be opened: %(cause)s")):
        django.setup()
    translation.activate(LANGUAGE)


@contextmanager
def exit_on_failure(message: str, advice: str = "") -> Iterator[None]:
    """Trouble with a disk, a database or a backup is told in `message`, which has a blank for the cause."""
    try:
        yield
    except (OSError, DatabaseError, BackupError) as error:
        sys.exit(f"{message % {'cause': error}}\n{advice}".strip())


def _where_backups_are() -> str:
    folder = backups_folder(settings.DATA)
    return _("Backups are in %(folder)s.") % {"folder": folder} if any(folder.glob("*.zip")) else ""
