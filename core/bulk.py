"""Many rows at once, for imported lists and for a club's file.

This is not bulk_create, which builds its SQL while it holds SQLite's only write lock: that keeps every
scorekeeper waiting seven times as long, and makes a whole import half as slow again. It would also
overwrite the times that a club's file brings along (`auto_now_add`).
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from operator import attrgetter, call
from typing import Any, NamedTuple, Self, TypeVar

from django.db import connections, models, transaction

Item = TypeVar("Item")

_TURN = 0.1  # seconds that one of many transactions should take
_FIRST_PORTION, _LARGEST_PORTION = 200, 10_000


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def in_short_transactions(items: Iterable[Item], work: Callable[[list[Item]], object]) -> None:
    """Does the `work` in portions. Their size follows the clock, since a row's cost varies a hundredfold."""
    rest, size, database = iter(items), _FIRST_PORTION, connections["default"]
    while portion := list(islice(rest, size)):
        with transaction.atomic():
            began = time.monotonic()
            work(portion)
        took = max(time.monotonic() - began, 0.001)
        if len(portion) < size:
            return
        size = max(min(int(size * _TURN / took), 2 * size, _LARGEST_PORTION), 1)
        # SQLite has no queue: a writer who waits looks again every 25 ms, and must then find the lock free.
        if database.vendor == "sqlite" and not database.in_atomic_block:
            time.sleep(0.03)


def columns(model: type[models.Model]) -> list[Any]:
    """Its fields, without an id that the database counts."""
    return [field for field in model._meta.concrete_fields if not field.db_returning]


def insert_sql(fields: Sequence[Any]) -> str:
    names, blanks = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{fields[0].model._meta.db_table}" ({names}) VALUES ({blanks})'


class Rows(NamedTuple):
    """Made before the transaction, so that `insert` only has to execute."""

    fields: Sequence[Any]  # all the `columns` of one model
    values: Iterable[Sequence[Any]]  # as the database takes them

    @classmethod
    def like(cls, example: models.Model, varying: Sequence[str], rows: Iterable[Sequence[Any]]) -> Self:
        """Rows that differ from the `example` in a few fields."""
        database = connections["default"]
        rest = {field.name: field for field in columns(type(example))}
        own = [rest.pop(name) for name in varying]
        shared = [field.get_db_prep_save(field.pre_save(example, True), database) for field in rest.values()]

        def preparer(field: Any) -> Callable[[Any], Any]:
            prepare = partial(field.get_db_prep_save, connection=database)
            return prepare if isinstance(field, models.JSONField) else lru_cache(1024)(prepare)

        preparers = list(map(preparer, own))
        return cls([*own, *rest.values()], [(*map(call, preparers, row), *shared) for row in rows])

    @classmethod
    def of(cls, model: type[models.Model], things: Iterable[models.Model]) -> Self:
        """Rows for unsaved objects, which keep the times that they have."""
        names = [field.name for field in columns(model)]
        return cls.like(model(), names, map(attrgetter(*(field.attname for field in columns(model))), things))

    def insert(self) -> None:
        with connections["default"].cursor() as cursor:
            cursor.executemany(insert_sql(self.fields), self.values)  # type: ignore[arg-type]
