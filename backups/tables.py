"""A table as the migrations describe it, and what each database must be able to do with one.

Values travel in the form in which Django stores them in SQLite, with bytes in Base64.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any, Protocol

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

from backups.archive import Row

Conversions = Mapping[str, Callable[[Any], Any]]  # by the kind of field


@dataclass(frozen=True)
class TableSchema:
    name: str
    kinds: dict[str, str]  # by column, such as "UUIDField"
    counter: str | None  # the column that numbers new rows

    @classmethod
    def of(cls, model: type[Model]) -> "TableSchema":
        meta = model._meta
        fields = [field for field in meta.local_fields if field.concrete and not field.generated]
        kinds = {str(field.column): _kind(field) for field in fields}
        return cls(meta.db_table, kinds, meta.auto_field.column if meta.auto_field else None)

    def in_order(self, columns: list[str]) -> "TableSchema":
        return replace(self, kinds={column: self.kinds[column] for column in columns})

    def converted(self, rows: Iterable[Row], conversions: Conversions) -> Iterable[Row]:
        steps = [
            (at, conversions[kind]) for at, kind in enumerate(self.kinds.values()) if kind in conversions
        ]

        def convert(row: Row) -> Row:
            values = list(row)
            for at, step in steps:
                if values[at] is not None:
                    values[at] = step(values[at])
            return values

        return map(convert, rows) if steps else rows


def _kind(field: Any) -> str:
    return _kind(field.target_field) if field.is_relation else str(field.get_internal_type())


class Database(Protocol):
    """Goes past Django's models, which would be ten times slower and would set `auto_now` fields."""

    connection: BaseDatabaseWrapper
    quoted: Callable[[str], str]

    def __init__(self, connection: BaseDatabaseWrapper) -> None:
        self.connection, self.quoted = connection, connection.ops.quote_name

    def run(self, sql: str, *values: Any) -> list[Any]:
        with self.connection.cursor() as cursor:
            cursor.execute(sql, values or None)
            return list(cursor.fetchall()) if cursor.description else []

    def listed(self, names: Iterable[str]) -> str:
        return ", ".join(map(self.quoted, names))

    def has_rows(self, table: str) -> bool:
        return bool(self.run(f"SELECT 1 FROM {self.quoted(table)} LIMIT 1"))

    def check(self) -> None:
        """Raises if the database is damaged."""

    def activity(self) -> int:
        """Another number whenever anything but the backups themselves has written."""

    def scrub(self, *, may_take_long: bool) -> bool:
        """Removes what was deleted from the database's files. False if that must be tried again."""

    def snapshot(self) -> AbstractContextManager[None]:
        """All reads see the same moment, and nobody waits for them."""

    def rebuilding(self) -> AbstractContextManager[None]:
        """One transaction that may change tables. Of two machines that ask, one waits."""

    def settle(self) -> None:
        """Lets the next migration change a table whose rows this transaction has written."""

    def lock(self, tables: list[str]) -> None:
        """Keeps all other writers out until the transaction ends."""

    def drop(self, tables: list[str]) -> None: ...

    def loading(self, tables: list[str]) -> AbstractContextManager[None]:
        """Empties the tables. Their indexes are built, and their references checked, once at the end."""

    def read(self, table: TableSchema) -> Iterator[Row]: ...

    def write(self, table: TableSchema, rows: Iterable[Row]) -> None: ...

    def last_id(self, table: TableSchema) -> int | None: ...

    def set_last_id(self, table: TableSchema, last_id: int) -> None: ...
