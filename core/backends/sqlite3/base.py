import sqlite3
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base
from django.db.utils import DatabaseErrorWrapper
from django.utils.functional import cached_property

from core.backends.sqlite3 import wal
from core.backends.sqlite3.damage import Damage, is_damage

PRAGMAS = (
    "journal_mode = WAL",
    # A saved deal survives a power cut. On macOS only the second makes the disk empty its cache.
    "synchronous = FULL",
    "fullfsync = ON",
    "secure_delete = ON",
    "wal_autocheckpoint = 0",
    f"journal_size_limit = {wal.LIMIT}",
)


_as_path = cache(Path)  # every query asks for it


class DatabaseWrapper(base.DatabaseWrapper):
    @property
    def path(self) -> Path:
        return _as_path(self.settings_dict["NAME"])

    @property
    def damage(self) -> Damage:
        return Damage(self.path)

    @cached_property
    def wrap_database_errors(self) -> DatabaseErrorWrapper:
        return _DamageDetector(self)

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        made: sqlite3.Connection = super().get_new_connection(conn_params)
        try:
            for pragma in PRAGMAS:
                made.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            made.close()  # or Windows would not let a damaged file be moved
            raise
        # Django 5.2 assumes 999 values a statement, and would save a hall's seats in dozens of them.
        self.features.max_query_params = made.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)  # type: ignore[misc]
        return made

    def spare_connection(self) -> closing[sqlite3.Connection]:
        """One for upkeep, which Django does not know and which damage does not stop."""
        return closing(self.get_new_connection(self.get_connection_params() | {"isolation_level": None}))

    def connect(self) -> None:
        self.damage.stop_if_found(by_any_process=True)
        super().connect()

    def create_cursor(self, name: Any = None) -> Any:
        self.damage.stop_if_found()
        return super().create_cursor(name)

    def _commit(self) -> None:
        with self.wrap_database_errors:
            self.damage.stop_if_found(by_any_process=True)
        super()._commit()  # type: ignore[misc]
        # What was committed is safe in the log, and the next commit tries again.
        with suppress(sqlite3.Error, OSError):
            if wal.size(self) > wal.LIMIT:
                wal.checkpoint(self, patience=0)


class _DamageDetector(DatabaseErrorWrapper):
    wrapper: Any

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        if error and is_damage(error):
            self.wrapper.damage.note(error)
        super().__exit__(kind, error, traceback)
