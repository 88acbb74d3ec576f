"""A database that is damaged, or empty beside its backups: how that is found, and the ways on.

All of it is called under the set-up lock.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from enum import Enum
from itertools import count
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock

from backups import automatic, schema
from backups.archive import is_unpacked_backup, read_manifest
from backups.errors import BackupError
from backups.restoring import Restored, check_backup, restore_backup
from backups.sqlite import SQLite


class Trouble(Enum):
    DAMAGED = "damaged"
    EMPTY = "empty"

    @property
    def lasts(self) -> bool:
        """Cheap enough to ask every second, and it leaves a damaged file closed."""
        if self is Trouble.DAMAGED:
            return (embedded := _embedded()) is not None and embedded.damage.marker.exists()
        return _is_lost()


class FoundBackup(NamedTuple):
    made: datetime
    path: Path


def set_up_lock() -> FileLock:
    """Two commands started together must not both create or migrate the tables."""
    return FileLock(settings.DATA / "set-up.lock")


def prepare() -> Trouble | None:
    """Checks the database, and creates or migrates it unless it is damaged."""
    try:
        _check_at_start()
        automatic.upgrade()
        return Trouble.EMPTY if _is_lost() else None
    except (DatabaseError, BackupError):
        if not is_damaged():
            raise
        connection.close()
        return Trouble.DAMAGED


def is_damaged() -> bool:
    """As far as any process has found."""
    return (embedded := _embedded()) is not None and embedded.damage.is_found


def offers() -> list[FoundBackup]:
    """The backups in the folder, the newest first. The first has been read to its end."""
    folder = automatic.backups_folder()
    found = readable([*folder.glob("*.zip"), *filter(is_unpacked_backup, folder.glob("*"))])
    while found and not _is_good(found[0].path):
        del found[0]
    return found


def readable(paths: Iterable[Path]) -> list[FoundBackup]:
    """Those that begin like a backup, the newest first."""
    found = []
    for path in paths:
        with suppress(BackupError, OSError):
            found.append(FoundBackup(read_manifest(path).made, path))
    return sorted(found, reverse=True)


def replace_all(path: Path) -> Restored:
    """Restores a backup over an installation that is in use, whose present state is backed up first."""
    with automatic.way_back() as save_present:
        return restore_backup(path, save_present=save_present)


def recover(path: Path) -> tuple[Restored, Path | None]:
    """Restores a backup, and says where the damaged database is now, if there was one."""
    with suppress(DatabaseError):  # a restore meets any other failure again
        _check_at_start()
    kept = None
    if is_damaged():
        check_backup(path)
        kept = _keep_damaged()
    return restore_backup(path), kept


def start_afresh() -> None:
    """Nothing is deleted, and the new installation's backups will not push the old ones out."""
    if is_damaged():
        _keep_damaged()
    folder = automatic.backups_folder()
    if files := automatic.files(folder):
        _move(files, folder, "earlier")


def newest_good() -> Path:
    if found := offers():
        return found[0].path
    message = _("There is no good backup in %(folder)s.")
    raise BackupError(message % {"folder": automatic.backups_folder()})


def _embedded() -> SQLite | None:
    database = schema.database_of(connection)
    return database if isinstance(database, SQLite) else None


def _check_at_start() -> None:
    if embedded := _embedded():
        embedded.check_at_start()


def _is_lost() -> bool:
    has_backups = automatic.is_automatic() and bool(automatic.files(automatic.backups_folder()))
    return has_backups and automatic.holds_nothing()


def _is_good(path: Path) -> bool:
    try:
        check_backup(path)
    except (BackupError, OSError):
        return False
    return True


def _keep_damaged() -> Path:
    embedded = _embedded()
    assert embedded
    connection.close()
    embedded.wait_until_unused()
    folder = _move(embedded.files(), embedded.path.parent, "damaged")
    embedded.damage.forget()
    return folder


def _move(files: Iterable[Path], parent: Path, kind: str) -> Path:
    names = (parent / f"{kind}-{timezone.localdate()}-{number}" for number in count(1))
    folder = next(each for each in names if not each.exists())
    folder.mkdir(mode=0o700)
    for file in files:
        file.rename(folder / file.name)
    return folder
