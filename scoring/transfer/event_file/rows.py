"""Bulk reads and writes of a whole event's rows, in plain SQL.

`bulk_create` and `delete` do their Python work while the write lock is held. Here the statements are
prepared first, with primary keys that were reserved for them.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import count
from typing import Any, TypeVar

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import SET_NULL, Field, JSONField, Model, QuerySet
from django.utils import timezone

from tournament.models import Event

_AnyRow = TypeVar("_AnyRow", bound=Model)
_NewKeys = Callable[[type[Model], int], Iterable[int]]

# Few statements, since each waits its turn among busy threads. SQLite takes 32,766 values at most.
_VALUES_A_STATEMENT = 10_000


class Draft:
    """An event's unsaved rows. A JSON field may hold such a row, which stands for its primary key."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.rows: dict[type[Model], list[Any]] = defaultdict(list)
        # The time of whatever the file does not date.
        self.now = timezone.now()

    def add(self, row: _AnyRow) -> _AnyRow:
        self.rows[type(row)].append(row)
        return row

    def number(self, new_keys: _NewKeys) -> None:
        """Gives a primary key to each row that has none."""
        for model, rows in self.rows.items():
            if new := [row for row in rows if row.pk is None]:
                for row, pk in zip(new, new_keys(model, len(new)), strict=False):
                    row.pk = pk


class Inserts:
    """A numbered draft, as values for the current database."""

    def __init__(self, draft: Draft) -> None:
        self.tables = [(model, _values(model, rows)) for model, rows in draft.rows.items() if rows]

    def run(self, event: Event) -> None:
        """Inserts the rows, in any order: both databases check foreign keys only at the commit.

        Each required key to an event is set to `event`. An optional one points at another event.
        """
        quote = connection.ops.quote_name
        with connection.cursor() as cursor:
            for model, values in self.tables:
                fields = model._meta.concrete_fields
                columns, width = [str(field.column) for field in fields], len(fields)
                for place, field in enumerate(fields):
                    if field.related_model is Event and not field.null:
                        values[place::width] = [event.pk] * (len(values) // width)
                head = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) VALUES "
                row, step = f"({', '.join(['%s'] * width)})", _VALUES_A_STATEMENT // width * width
                for start in range(0, len(values), step):
                    batch = values[start : start + step]
                    cursor.execute(head + ", ".join([row] * (len(batch) // width)), batch)


def _values(model: type[Model], rows: Sequence[Model]) -> list[Any]:
    database, fields = connections[DEFAULT_DB_ALIAS], model._meta.concrete_fields
    return [field.get_db_prep_save(_value(row, field), database) for row in rows for field in fields]


def _value(row: Model, field: Any) -> Any:
    if field.is_relation and (related := field.get_cached_value(row, None)):
        return related.pk
    value = getattr(row, field.attname)
    return _with_keys(value) if isinstance(field, JSONField) else value


def _with_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_keys(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_with_keys(part) for part in value]
    return value.pk if isinstance(value, Model) else value


def reserved_keys(model: type[Model], how_many: int) -> Iterable[int]:
    """Takes primary keys from the table's own sequence, so that no other writer gets them."""
    table = model._meta.db_table
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sql = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)"
            cursor.execute(sql, [table, how_many])
            return sorted(pk for (pk,) in cursor.fetchall())
        cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
        (last,) = cursor.fetchone() or (0,)
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last + how_many])
    return range(last + 1, last + how_many + 1)


def scratch_keys(model: type[Model], how_many: int) -> Iterable[int]:
    """Keys for a scratch database, above those of any stored row."""
    return count(2**48)


def delete_rows(rows: QuerySet) -> None:
    """One DELETE, with no cascade."""
    selection, values = rows.order_by().values("pk").query.sql_with_params()
    table = connection.ops.quote_name(rows.model._meta.db_table)
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table} WHERE id IN ({selection})", values)


def delete_keys(model: type[Model], keys: Sequence[int]) -> None:
    for start in range(0, len(keys), _VALUES_A_STATEMENT):
        delete_rows(model._base_manager.filter(pk__in=keys[start : start + _VALUES_A_STATEMENT]))


def release_references(model: type[Model], gone: Collection[int]) -> None:
    """Does what `on_delete` asks for rows that `delete_rows` removed for good, such as a finalist's tie."""
    for field in _references(model) if gone else ():
        rows = field.model._base_manager.filter(**{f"{field.name}__in": gone})
        if field.remote_field and field.remote_field.on_delete is SET_NULL:
            rows.update(**{field.name: None})
        else:
            rows.delete()


def _references(model: type[Model]) -> list[Field]:
    fields = (field for each in apps.get_models() for field in each._meta.concrete_fields)
    return [field for field in fields if field.related_model is model]


@contextmanager
def scratch_database() -> Iterator[None]:
    """Points this thread's queries at an empty database in memory, which checks no foreign key."""
    real, schema = connections[DEFAULT_DB_ALIAS], _schema()
    scratch = connections[DEFAULT_DB_ALIAS] = _in_memory()
    try:
        scratch.ensure_connection()
        scratch.connection.executescript(f"PRAGMA foreign_keys = OFF; {schema}")
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = real
        _discard(scratch)


@cache
def _schema() -> str:
    database = _in_memory()
    with database.schema_editor(collect_sql=True, atomic=False) as editor:
        for model in apps.get_models():
            editor.create_model(model)
    _discard(database)
    return "\n".join(editor.collected_sql)


def _in_memory() -> DatabaseWrapper:
    own = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:", "OPTIONS": {}}
    return DatabaseWrapper(connections[DEFAULT_DB_ALIAS].settings_dict | own)


def _discard(database: DatabaseWrapper) -> None:
    """Django's own `close` leaves a database in memory open."""
    if database.connection:
        database.connection.close()
