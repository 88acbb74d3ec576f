"""Statements whose SQL is built once, for the few that every saved deal or online move runs.

Building a query takes Django five times as long as the database needs to answer it. Use the ORM everywhere
else: these send no signals, and know nothing of the club's feed.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

from core.bulk import columns, insert_sql

Row = TypeVar("Row", bound=Model)


def prepared(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., list[list[Any]]]:
    """Decorates a function that returns a `values_list`. Its arguments must be the query's parameters."""
    statements: dict[str, tuple[str, list[tuple[int, Any, Any]]]] = {}

    def select(*values: UUID | str | int) -> list[list[Any]]:
        database = connections[DEFAULT_DB_ALIAS]
        as_text = not database.features.has_native_uuid_field
        parameters = tuple(each.hex if as_text and isinstance(each, UUID) else each for each in values)
        if database.vendor not in statements:
            statements[database.vendor] = _compile(build(*values), parameters, database)
        sql, conversions = statements[database.vendor]
        with database.cursor() as cursor:
            cursor.execute(sql, parameters)
            rows = list(map(list, cursor.fetchall()))
        for row in rows:
            for at, column, convert in conversions:
                row[at] = convert(row[at], column, database)
        return rows

    return select


def _compile(rows: QuerySet, parameters: tuple[Any, ...], database: Any) -> tuple[str, list[Any]]:
    sql, expected = rows.query.sql_with_params()
    if tuple(expected) != parameters:
        raise ValueError(f"The arguments are not the parameters of {sql}")
    return sql, [
        (at, column, convert)
        for at, column in enumerate(rows.query.select)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]


def prepared_objects(model: type[Row], lookup: str, *related: str) -> Callable[[UUID | str], list[Row]]:
    """Like `select_related(*related).filter(lookup=value)`. A relation is named before those beyond it."""

    @prepared
    def rows(value: UUID | str) -> QuerySet[Row, Any]:
        names = field_names(model)
        for path, _owner, relation, _span in _joins(model, related):
            names += field_names(relation.related_model, f"{path}__")
        return model._default_manager.filter(**{lookup: value}).values_list(*names)

    def assemble(row: list[Any]) -> Row:
        found: dict[str, Any] = {"": (first := from_row(model, row[: len(model._meta.concrete_fields)]))}
        for path, owner, relation, span in _joins(model, related):
            is_there = any(value is not None for value in row[span])
            found[path] = from_row(relation.related_model, row[span]) if is_there else None
            if found[owner]:
                relation.set_cached_value(found[owner], found[path])
            if is_there and relation.one_to_one:
                relation.remote_field.set_cached_value(found[path], found[owner])
        return first

    return lambda value: list(map(assemble, rows(value)))


@cache
def _joins(model: type[Model], related: tuple[str, ...]) -> list[tuple[str, str, Any, slice]]:
    """For each relation: its path, the path of its owner, its field, and its part of a row."""
    joins, models, end = [], {"": model}, len(model._meta.concrete_fields)
    for path in related:
        owner, _separator, name = path.rpartition("__")
        relation: Any = models[owner]._meta.get_field(name)
        models[path] = relation.related_model
        start, end = end, end + len(models[path]._meta.concrete_fields)
        joins.append((path, owner, relation, slice(start, end)))
    return joins


def field_names(model: type[Model], prefix: str = "") -> list[str]:
    """What to select for `from_row`."""
    return [prefix + field.attname for field in model._meta.concrete_fields]


def from_row(model: type[Row], values: Sequence[Any]) -> Row:
    return model.from_db(DEFAULT_DB_ALIAS, (), values)


def insert(row: Model) -> None:
    """For a model whose id the database counts."""
    database, (sql, fields) = connections[DEFAULT_DB_ALIAS], _insertion(type(row))
    with database.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_save(field.pre_save(row, True), database) for field in fields])
        [row.pk] = cursor.fetchone()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(rows: Sequence[Model], names: tuple[str, ...]) -> None:
    if not rows:
        return
    database, (sql, fields) = connections[DEFAULT_DB_ALIAS], _update(type(rows[0]), names)
    values = [
        [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields] for row in rows
    ]
    with database.cursor() as cursor:
        cursor.executemany(sql, values)


@cache
def _insertion(model: type[Model]) -> tuple[str, list[Any]]:
    fields = columns(model)
    return f'{insert_sql(fields)} RETURNING "id"', fields


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE "id" = %s', [*fields, model._meta.pk]
