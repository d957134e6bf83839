"""Runs the migrations that the database lacks, after a check and a snapshot."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from tournament.backups.integrity import check_database
from tournament.backups.snapshots import write_snapshot
from tournament.core.refusal import Refusal

# Any number will do, so long as every process uses the same.
_ADVISORY_LOCK = 0x48414E41


def migrate_if_needed() -> None:
    """Migrates if needed. Refuses an unreadable, empty or missing database, which would give a blank site."""
    with migration_lock():
        check_database(every_page=False)
        if _is_outdated(MigrationExecutor(connection)):
            call_command("migrate", interactive=False, verbosity=0)


def snapshot_before_migrating(*, to_named_target: bool) -> None:
    executor = MigrationExecutor(connection)
    if executor.loader.applied_migrations and (to_named_target or _is_outdated(executor)):
        check_database()
        try:
            write_snapshot("before-migration")
        except (OSError, sqlite3.Error) as error:
            raise Refusal(
                "The database was not upgraded, because no copy of it could be made first: %(cause)s",
                cause=error,
            ) from error


def _is_outdated(executor: MigrationExecutor) -> bool:
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def migration_lock() -> Iterator[None]:
    """Holds a lock, so that of several processes that start together, one migrates and the others wait."""
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
