"""Decorators that compile a query's SQL once, for the pages that are rendered again after every sheet.

The ORM takes several times longer to write such a query than the database takes to answer it. Only the SQL
is kept: every call reads the database.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, wraps
from inspect import signature
from typing import Any, ParamSpec, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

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

    @lru_cache(maxsize=32)
    def prepare(count: int) -> tuple[Any, str, Sequence[Any], Any]:
        rows = query(*range(_FIRST_ID, _FIRST_ID + count))  # type: ignore[call-arg]
        compiler = rows.query.get_compiler(rows.db)
        sql, values = compiler.as_sql()
        return compiler, sql, values, compiler.get_converters([column[0] for column in compiler.select])

    @wraps(query)
    def fetch(*ids: Ids.args, **_none: Ids.kwargs) -> list[Sequence[Any]]:
        compiler, sql, values, converters = prepare(len(ids))
        actual: dict[Any, Any] = dict(enumerate(ids, _FIRST_ID))
        # A text field has turned its placeholder into text.
        actual |= {str(placeholder): value for placeholder, value in actual.items()}
        with connection.cursor() as cursor:
            cursor.execute(sql, [actual.get(value, value) for value in values])
            rows = cursor.fetchall()
        return list(compiler.apply_converters(rows, converters)) if converters else rows

    return fetch


def compiled_models(query: Callable[Ids, QuerySet[AnyModel]]) -> Callable[Ids, list[AnyModel]]:
    """The same for model instances, with their annotations but with no related objects."""
    sample = query(*range(_FIRST_ID, _FIRST_ID + len(signature(query).parameters)))  # type: ignore[call-arg]
    fields, annotations = (
        [field.attname for field in sample.model._meta.concrete_fields],
        sample.query.annotations,
    )

    @compiled
    def rows(*ids: Ids.args, **_none: Ids.kwargs) -> QuerySet[Any, Any]:
        return query(*ids, **_none).values_list(*fields, *annotations)

    @wraps(query)
    def fetch(*ids: Ids.args, **_none: Ids.kwargs) -> list[AnyModel]:
        instances = []
        for row in rows(*ids, **_none):
            instances.append(instance := sample.model.from_db(connection.alias, fields, row[: len(fields)]))
            vars(instance).update(zip(annotations, row[len(fields) :], strict=True))
        return instances

    return fetch
