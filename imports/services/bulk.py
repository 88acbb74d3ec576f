"""Many rows at once."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connections, models

Item = TypeVar("Item")


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


class Rows:
    """Rows that differ from a `model` instance in a few fields.

    bulk_create spends most of its time building objects and SQL, and would hold SQLite's only write lock
    all the while. Here that is done beforehand, and `insert` only executes.
    """

    def __init__(self, model: models.Model, varying: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        self.database = database = connections["default"]
        fields = {field.name: field for field in model._meta.concrete_fields if not field.db_returning}
        own = [fields.pop(name) for name in varying]
        shared = [field.get_db_prep_save(field.pre_save(model, True), database) for field in fields.values()]
        self.values = [
            [
                *(
                    value if type(value) is int else field.get_db_prep_save(value, database)
                    for field, value in zip(own, row, strict=True)
                ),
                *shared,
            ]
            for row in rows
        ]
        quote = database.ops.quote_name
        columns = [quote(str(field.column)) for field in (*own, *fields.values())]
        blanks = ", ".join(["%s"] * len(columns))
        self.statement = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(columns)}) VALUES ({blanks})"

    def insert(self) -> None:
        with self.database.cursor() as cursor:
            cursor.executemany(self.statement, self.values)
