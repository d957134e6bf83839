"""Reads that span several queries."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection


@contextmanager
def snapshot_transaction() -> Iterator[None]:
    """A read-only transaction: its queries see one snapshot, and no writer waits. Do not nest or write.

    `transaction.atomic` will not do: on SQLite it takes the write lock, and on PostgreSQL each statement
    would still see newer commits.
    """
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        sqlite = connection.vendor == "sqlite"
        cursor.execute("BEGIN DEFERRED" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
