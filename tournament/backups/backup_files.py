"""Opens a SQLite file beside the site's own database, and copies rows between the two."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from tournament.backups.faults import fault_behind
from tournament.backups.integrity import is_good_copy, with_its_log
from tournament.core.refusal import Refusal
from tournament.models import EncryptedValue, Event, Job
from tournament.tokens import new_token

IN_MEMORY = Path(":memory:")

_APPS = ("tournament", "games", "scoring")
_BATCH = 2000


def stored_models() -> list[type[Model]]:
    """One model for each table of this project's apps, many-to-many tables included."""
    models = (model for app in _APPS for model in apps.get_app_config(app).get_models(True))
    return [model for model in models if not model._meta.proxy]


def copy_rows(source: str, target: str) -> None:
    """Copies every row, in any order: both databases check foreign keys only at the commit.

    It is plain SQL because `bulk_create` would give `auto_now` fields the present time.
    """
    database = connections[target]
    quote = database.ops.quote_name
    # These may hold a private link, and only this site's secret key or one browser can decrypt them.
    for model in (each for each in stored_models() if each not in (EncryptedValue, Job)):
        fields = [field for field in model._meta.concrete_fields if not field.generated]
        columns = ", ".join(quote(str(field.column)) for field in fields)
        marks = ", ".join(["%s"] * len(fields))
        insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"
        stored = model._base_manager.using(source).order_by("pk")
        rows = (
            [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
            for row in stored.values_list(*(field.attname for field in fields))
        )
        with database.cursor() as cursor:
            while batch := list(islice(rows, _BATCH)):
                cursor.executemany(insert, batch)


def renew_revisions(alias: str) -> None:
    """Gives each restored event a new revision, so that no cached page passes for current."""
    events = Event._base_manager.using(alias)
    for pk in list(events.values_list("pk", flat=True)):
        events.filter(pk=pk).update(revision=new_token())


def checked_copy(path: Path, folder: Path) -> Path:
    """Copies a backup into the folder, where it can be migrated, and refuses it unless it is sound."""
    if not path.is_file():
        raise Refusal("%(file)s: there is no such file.", file=path)
    copy = folder / "backup.sqlite3"
    # The database of a server that was killed has its last commits in its log.
    for source, target in zip(with_its_log(path)[:2], with_its_log(copy), strict=False):
        if source.is_file():
            shutil.copyfile(source, target)
    if is_good_copy(copy):
        with closing(sqlite3.connect(copy)) as database:
            # Leaves one self-contained file.
            database.execute("PRAGMA journal_mode=DELETE")
            if not database.execute("PRAGMA foreign_key_check").fetchone():
                return copy
    raise Refusal("“%(file)s” is damaged, or is not a backup of this program.", file=path)


def flush_to_disk(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


@contextmanager
def opened(path: Path, *, every_app: bool = False) -> Iterator[str]:
    """Migrates the file to this release, and gives its alias among this thread's databases."""
    with _connected(path) as database:
        with as_default(database.alias):
            _migrate(database, every_app)
        yield database.alias


@contextmanager
def created(path: Path) -> Iterator[str]:
    """Like `opened`, for a new backup, which gets this release's empty tables."""
    with _connected(path) as database:
        with database.wrap_database_errors, closing(sqlite3.connect(":memory:")) as empty:
            empty.deserialize(_empty_backup())
            database.ensure_connection()
            empty.backup(database.connection)
        yield database.alias


def content_in_memory(alias: str) -> bytes:
    """Ends a database in memory, which Django itself never closes, and gives it as a file."""
    with closing(connections[alias].connection) as database:
        content: bytes = database.serialize()
    return content


@cache
def _empty_backup() -> bytes:
    """The migrations take seconds, so a process runs them once."""
    with opened(IN_MEMORY) as alias:
        return content_in_memory(alias)


@contextmanager
def _connected(path: Path) -> Iterator[DatabaseWrapper]:
    alias = new_token()
    options = {"NAME": str(path), "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"}}
    database = DatabaseWrapper(
        {**connection.settings_dict, **options, "ENGINE": "django.db.backends.sqlite3"}, alias
    )
    connections[alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[alias]


@contextmanager
def as_default(alias: str) -> Iterator[None]:
    """Sends this thread's default queries to another database: a data migration's, for example."""
    own = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = connections[alias]
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = own


def _migrate(database: DatabaseWrapper, every_app: bool) -> None:
    executor = MigrationExecutor(database)
    graph = executor.loader.graph
    if any(key[0] in _APPS and key not in graph.nodes for key in executor.loader.applied_migrations):
        raise Refusal("This backup comes from a later release. Upgrade to restore it.")
    try:
        executor.migrate([leaf for leaf in graph.leaf_nodes() if every_app or leaf[0] in _APPS])
    except DatabaseError as error:
        if fault_behind(error, Path(database.settings_dict["NAME"]).parent):
            raise
        raise Refusal("The backup could not be opened: %(cause)s", cause=error) from error
