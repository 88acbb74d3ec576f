from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from django.db import transaction

from stammtisch.backups.archive import Row
from stammtisch.backups.tables import Conversions, Database, Table

OUT: Conversions = {"BinaryField": lambda value: b64encode(value).decode()}
IN: Conversions = {"BinaryField": b64decode}


class SQLite(Database):
    @contextmanager
    def snapshot(self) -> Iterator[None]:
        self.run("BEGIN DEFERRED")  # Django's own would take the one lock that all writers need
        try:
            yield
        finally:
            self.connection.connection.rollback()

    @contextmanager
    def rebuilding(self) -> Iterator[None]:
        # Migrations need these checks off, and inside a transaction that can no longer be arranged.
        with self.connection.constraint_checks_disabled(), transaction.atomic(self.connection.alias):
            yield

    def settle(self) -> None:
        """SQLite puts nothing off."""

    def lock(self, tables: list[str]) -> None:
        """Every transaction here begins by doing so."""

    def drop(self, tables: list[str]) -> None:
        for table in tables:
            self.run(f"DROP TABLE {self.quoted(table)}")

    @contextmanager
    def loading(self, tables: list[str]) -> Iterator[None]:
        indexes = self.run("SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL")
        self.run("PRAGMA cache_size = -32000")  # in KiB
        for table in tables:
            self.run(f"DELETE FROM {self.quoted(table)}")
        for name, _sql in indexes:
            self.run(f"DROP INDEX {self.quoted(name)}")
        yield
        for _name, sql in indexes:
            self.run(sql)
        self.connection.check_constraints()

    def read(self, table: Table) -> Iterator[Row]:
        # The plus changes no value, but hides the column's type, by which dates would be parsed.
        columns = ", ".join(f"+{self.quoted(column)}" for column in table.kinds)
        with self.connection.wrap_database_errors, closing(self.connection.connection.cursor()) as cursor:
            yield from table.converted(
                cursor.execute(f"SELECT {columns} FROM {self.quoted(table.name)}"), OUT
            )

    def write(self, table: Table, rows: Iterable[Row]) -> None:
        blanks = ", ".join("?" * len(table.kinds))
        sql = f"INSERT INTO {self.quoted(table.name)} ({self.listed(table.kinds)}) VALUES ({blanks})"
        with self.connection.wrap_database_errors:
            self.connection.connection.executemany(sql, table.converted(rows, IN))

    def last_id(self, table: Table) -> int | None:
        [(last,)] = self.run("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", table.name)
        return int(last) if last else None

    def set_last_id(self, table: Table, last_id: int) -> None:
        self.run("DELETE FROM sqlite_sequence WHERE name = %s", table.name)
        self.run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table.name, last_id)
