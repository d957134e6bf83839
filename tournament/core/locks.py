"""Named locks that hold across threads and processes, for what no event's own lock covers."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error, connection, transaction
from filelock import FileLock

# Names share this many lock files, which are never deleted.
_FILES = 512


@contextmanager
def exclusive(name: str) -> Iterator[None]:
    """A transaction that no other of that name overlaps: to check that something is free, then take it."""
    with transaction.atomic():
        # On SQLite every transaction already holds the only write lock.
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_number(name)])
        yield


@contextmanager
def one_at_a_time(name: str) -> Iterator[None]:
    """A lock with no transaction, so that slow work under it keeps no writer waiting. A crash releases it."""
    if connection.vendor != "postgresql":
        folder = settings.DATA_DIR / "locks"
        folder.mkdir(exist_ok=True)
        with FileLock(folder / str(_number(name) % _FILES)):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_number(name)])
    try:
        yield
    finally:
        # A lost connection has released it already.
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_number(name)])


def _number(name: str) -> int:
    return zlib.crc32(name.encode())
