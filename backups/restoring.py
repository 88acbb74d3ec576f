"""Loads a backup: all of it, or nothing."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.cache import caches
from django.db import DatabaseError, DataError, IntegrityError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _

from backups import erasures, schema
from backups.archive import Manifest, Reader, damaged, read_backup, too_new
from backups.automatic import backups_folder
from backups.errors import BackupError
from backups.tables import Database, TableSchema


class Restored(NamedTuple):
    manifest: Manifest
    erased: int  # players and accounts in it that had been erased since


def restore_backup(path: Path, *, save_present: Callable[[], None] | None = None) -> Restored:
    """Builds the tables as they were on the day of the backup, fills them, and migrates them to today.

    The installation must be empty, unless there is `save_present`. That is called once nobody can write.
    """
    with read_backup(path) as backup:
        manifest, database = backup.manifest, schema.database_of(connection)
        tables = _tables_of(manifest)
        if not save_present:
            _check_empty(database)  # before any lock, which would stop an installation that is in use
        with database.rebuilding():
            _clear(database, save_present or partial(_check_empty, database))
            schema.migrate_to(database, manifest.migrations)
            _load(database, backup, tables)
            schema.migrate(database)
            erased = erasures.repeat([backups_folder(), path.parent])
    with suppress(OSError, DatabaseError):  # the restore stands, and the scheduler tries this again
        erasures.follow_up(is_quiet=True)
    if settings.REDIS_URL:  # what is cached goes by versions, which will now be given a second time
        caches["default"].delete_pattern("*")  # type: ignore[attr-defined]
    return Restored(manifest, erased)


def check_backup(path: Path) -> None:
    """Refuses what `restore_backup` would, as far as that can be told without a database."""
    with read_backup(path) as backup:
        _tables_of(backup.manifest)


def _tables_of(manifest: Manifest) -> list[TableSchema]:
    if not schema.known_migrations().issuperset(manifest.migrations):
        raise too_new(manifest.version)
    tables = schema.tables_after(manifest.migrations)
    expected = {table.name: set(table.kinds) for table in tables}
    if not tables or expected != {name: set(table.columns) for name, table in manifest.tables.items()}:
        raise damaged(_("its tables do not fit its migrations"))
    return [table.in_order(manifest.tables[table.name].columns) for table in tables]


def _present_tables(database: Database) -> list[str]:
    return [table.name for table in schema.tables_after(schema.applied_migrations(database))]


def _check_empty(database: Database) -> None:
    if not schema.is_empty(database, _present_tables(database)):
        message = _(
            "This installation is not empty, and a restore never overwrites anything. "
            "Set STAMMTISCH_DATA to a new folder, or DATABASE_URL to a new database."
        )
        raise BackupError(message)


def _clear(database: Database, before: Callable[[], None]) -> None:
    """An installation that has been started has tables, and they may be newer than the backup's."""
    if tables := _present_tables(database):
        database.lock(tables)
        before()
        database.drop(tables)
        MigrationRecorder(database.connection).flush()


def _load(database: Database, backup: Reader, tables: list[TableSchema]) -> None:
    try:
        with database.loading([table.name for table in tables]):
            for table in tables:
                database.write(table, backup.rows(table.name))
                if last_id := backup.manifest.tables[table.name].last_id:
                    database.set_last_id(table, last_id)
    except (DataError, IntegrityError) as error:
        message = _("The database does not accept a row of the backup: %(cause)s")
        raise BackupError(message % {"cause": error}) from error
