"""Decorators that compile a query's SQL once, for the pages that are rendered again after every sheet.

The ORM takes several times longer to write such a query than the database takes to answer it. Only the SQL
is kept: every call reads the database. This module alone uses the ORM's private parts, and its tests compare
each result with the ORM's own.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BooleanField, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.expressions import Col

Ids = ParamSpec("Ids")
AnyModel = TypeVar("AnyModel", bound=Model)

# Stands for the first argument in the compiled SQL. No constant in a query is an integer this large.
_FIRST_ID = 2_000_000_000


def compiled(query: Callable[Ids, QuerySet[Any, Any]]) -> Callable[Ids, list[Sequence[Any]]]:
    """Decorator: compiles a query's SQL once, and runs it with the arguments of each call.

    The function takes primary keys or texts by position, and returns a `values_list` that filters on their
    exact values. It is called once for each number of arguments, with placeholders, so it must not compute
    with them. Rows always come as sequences, whatever `flat` or `named` says.
    """
    statement = _statements(query)
    return wraps(query)(lambda *ids, **_none: statement(ids).rows(ids))


def compiled_models(query: Callable[Ids, QuerySet[AnyModel]]) -> Callable[Ids, list[AnyModel]]:
    """The same for model instances, with their annotations and `select_related`, but no prefetch."""
    statement = _statements(query)
    return wraps(query)(lambda *ids, **_none: statement(ids).instances(ids))


def attach(parents: Sequence[Model], relation: str, children: Iterable[Model]) -> None:
    """Does what `prefetch_related(relation)` does for a reverse foreign key, with rows already loaded."""
    if not parents:
        return
    foreign_key, by_parent = getattr(type(parents[0]), relation).field, defaultdict(list)
    for child in children:
        by_parent[getattr(child, foreign_key.attname)].append(child)
    for parent in parents:
        prefetched = vars(parent).setdefault("_prefetched_objects_cache", {})
        prefetched.pop(relation, None)
        rows = prefetched[relation] = getattr(parent, relation).get_queryset()
        rows._result_cache, rows._prefetch_done = by_parent[parent.pk], True
        for child in rows:
            foreign_key.set_cached_value(child, parent)


def _statements(query: Callable[..., QuerySet[Any, Any]]) -> Callable[[Sequence[object]], "_Statement"]:
    """Gives the query's statement for these arguments.

    There is one for each kind of database too: a preview runs on SQLite, whatever the site is on.
    """

    @lru_cache(maxsize=32)
    def statement(vendor: str, count: int) -> _Statement:
        return _Statement(query(*range(_FIRST_ID, _FIRST_ID + count)))

    return lambda ids: statement(connections[DEFAULT_DB_ALIAS].vendor, len(ids))


class _Statement:
    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        self.compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.values = self.compiler.as_sql()
        converters = self.compiler.get_converters([column[0] for column in self.compiler.select])
        # Both drivers already give a bool for a boolean column.
        self.converters = {
            place: (functions, column)
            for place, (functions, column) in converters.items()
            if not (isinstance(column, Col) and isinstance(column.output_field, BooleanField))
        }

    def rows(self, ids: Sequence[object]) -> list[Sequence[Any]]:
        actual: dict[Any, Any] = dict(enumerate(ids, _FIRST_ID))
        # A text field has turned its placeholder into text.
        actual |= {str(placeholder): value for placeholder, value in actual.items()}
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            try:
                cursor.execute(self.sql, [actual.get(value, value) for value in self.values])
            except OverflowError:  # An address may hold a number that SQLite cannot, and no row does.
                return []
            rows = cursor.fetchall()
        # Many a column of dates is empty in every row.
        needed = {n: each for n, each in self.converters.items() if any(row[n] is not None for row in rows)}
        return list(self.compiler.apply_converters(rows, needed)) if needed else rows

    def instances(self, ids: Sequence[object]) -> list[Any]:
        annotations, instances = self.compiler.annotation_col_map.items(), []
        for row in self.rows(ids):
            instances.append(instance := self._builder.build(row))
            for name, column in annotations:
                setattr(instance, name, row[column])
        return instances

    @cached_property
    def _builder(self) -> "_Builder":
        return _Builder(self.compiler.klass_info, self.compiler.select)


class _Builder:
    """Makes a model's instance from its columns of a row, with the objects of `select_related`."""

    def __init__(self, layout: dict[str, Any], columns: Sequence[Any]) -> None:
        places = layout["select_fields"]
        self.model, self.places = layout["model"], slice(places[0], places[-1] + 1)
        self.names = [column[0].target.attname for column in columns[self.places]]
        self.pk_place = places[self.names.index(self.model._meta.pk.attname)]
        self.related = [
            (_Builder(each, columns), each["local_setter"], each["remote_setter"])
            for each in layout.get("related_klass_infos", ())
        ]

    def build(self, row: Sequence[Any]) -> Any:
        """None where an outer join found nothing. It builds as unpickling does, so no signal is sent."""
        if row[self.pk_place] is None:
            return None
        instance, state = self.model.__new__(self.model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        vars(instance).update(zip(self.names, row[self.places], strict=True), _state=state)
        for builder, set_related, set_reverse in self.related:
            set_related(instance, related := builder.build(row))
            if related is not None:
                set_reverse(related, instance)
        return instance
