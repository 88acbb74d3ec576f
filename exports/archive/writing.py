"""From the database to the file. The same data always gives the same bytes."""

import base64
import gzip
import io
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db import connection, models, transaction
from django.db.models.functions import Cast

from clubs.models import User
from exports.archive.kinds import FORMAT, KIND_OF, KINDS, VERSION, Kind, decode, encode, with_other_ids
from exports.archive.reading import MOST_PACKED
from exports.belongings import authors_in, rows_of
from photos.models import Photo
from photos.selectors import for_club_file

Labels = dict[str, dict[Any, str]]  # by kind, from each id in the database to the one in the file

_PACKED_PICTURE = 1.05  # times its size, since gzip does not quite undo Base64

_line = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), default=lambda time: time.isoformat()
).encode


def club_file(club: UUID) -> bytes:
    """Photos get the room that all else leaves, because a larger file could not be brought back in."""
    with _snapshot():
        bare = _packed(club, [])
        photos = for_club_file(club, int((MOST_PACKED - len(bare)) / _PACKED_PICTURE))
        return _packed(club, photos) if photos else bare


def _packed(club: UUID, photos: list[UUID]) -> bytes:
    packed = io.BytesIO()
    with io.TextIOWrapper(gzip.GzipFile("", "wb", 6, packed, 0), "utf-8", newline="") as file:
        file.writelines(_line(row) + "\n" for row in _rows(club, photos))
    return packed.getvalue()


@contextmanager
def _snapshot() -> Iterator[None]:
    """All queries see one moment, and nobody who enters a deal meanwhile has to wait."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # atomic() would take the lock for writing
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def _rows(club: UUID, photos: list[UUID]) -> Iterator[dict[str, Any]]:
    yield {"format": FORMAT, "version": VERSION}
    stored = {name: _stored(kind, club, photos) for name, kind in KINDS.items()}
    labels = {
        name: {pk: f"{name}-{at}" for at, pk in enumerate(rows.values_list("pk", flat=True), 1)}
        for name, rows in stored.items()
        if KINDS[name].has_id
    }
    for name, kind in KINDS.items():
        if kind.model is User:
            yield from (
                {"type": name, "id": labels[name][each.pk], "name": str(each)} for each in stored[name]
            )
        else:
            yield from _rows_of_kind(kind, stored[name], labels)


def _rows_of_kind(kind: Kind, stored: models.QuerySet, labels: Labels) -> Iterator[dict[str, Any]]:
    as_text = [field.name for field in kind.fields if isinstance(field, models.JSONField)]
    columns = [Cast(name, models.TextField()) if name in as_text else name for name in kind.names]
    readers: dict[str, Callable[[Any], Any]] = dict.fromkeys(as_text, _in_order)
    readers |= {field.name: _in_base64 for field in kind.fields if isinstance(field, models.BinaryField)}
    readers |= {
        field.name: labels[KIND_OF[field.related_model].name].__getitem__
        for field in kind.fields
        if field.is_relation
    }
    for pk, *values in stored.values_list("pk", *columns).iterator(2000):
        row = {"type": kind.name, "id": labels[kind.name][pk]} if kind.has_id else {"type": kind.name}
        row.update(zip(kind.names, values, strict=True))
        row.update({name: read(row[name]) for name, read in readers.items() if row[name] is not None})
        yield row | with_other_ids(kind, row, lambda name, text: text and labels[name].get(UUID(text)))


def _stored(kind: Kind, club: UUID, photos: list[UUID]) -> models.QuerySet:
    if kind.model is User:
        links = [field for each in KINDS.values() for field in each.fields if field.related_model is User]
        return authors_in(club, links)
    rows = rows_of(kind.model, club).filter(**kind.only)
    rows = rows.filter(pk__in=photos) if kind.model is Photo else rows
    return rows.order_by(*["created"] * ("created" in kind.names), "pk")


def _in_base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _in_order(text: str) -> Any:
    """PostgreSQL and SQLite keep an object's keys in different orders."""
    return json.loads((_sorted if len(text) < 500 else _sorted.__wrapped__)(text))


@lru_cache(maxsize=4096)
def _sorted(text: str) -> str:
    return encode(decode(text))
