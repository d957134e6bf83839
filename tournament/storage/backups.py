"""Backing up and restoring a whole installation.

A backup is a SQLite database whichever database made it. So it is restored on either, automatic snapshots
are restored the same way, and the ordinary migrations bring an old one up to date.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.utils import timezone

from tournament.core.reading import one_moment
from tournament.core.refusal import Refusal
from tournament.models import Event, User
from tournament.tokens import new_token

_APPS = ("tournament", "games", "scoring")
_BATCH = 2000


def backup_name() -> str:
    return f"hanabi-backup-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


def write_backup(path: Path | None = None) -> Path:
    """Sessions and the secret key are left out. By default it goes in the data folder."""
    if path is None:
        (settings.DATA_DIR / "backups").mkdir(exist_ok=True)
        path = settings.DATA_DIR / "backups" / backup_name()
    if path.exists():
        raise Refusal("“%(file)s” already exists. Choose another name.", file=path)
    draft = path.with_name(f"{path.name}.{new_token()}.part")
    os.close(os.open(draft, os.O_WRONLY | os.O_CREAT, 0o600))
    try:
        with _opened(draft) as backup, one_moment(), transaction.atomic(backup):
            _copy_rows(DEFAULT_DB_ALIAS, backup)
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return path


def restore_backup(path: Path, *, replace: bool = False) -> Path | None:
    """All or nothing. Returns the backup that it made of whatever it replaced."""
    in_use = Event.objects.exists() or User.objects.exists()
    if in_use and not replace:
        raise Refusal("This installation has data. Add --replace to swap it for the backup’s.")
    with (
        TemporaryDirectory(dir=settings.DATA_DIR) as folder,
        _opened(_checked_copy(path, Path(folder))) as backup,
    ):
        kept = write_backup() if in_use else None
        with transaction.atomic():
            tables = [model._meta.db_table for model in _models()]
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
            _copy_rows(backup, DEFAULT_DB_ALIAS)
            with connection.cursor() as cursor:
                for statement in connection.ops.sequence_reset_sql(no_style(), _models()):
                    cursor.execute(statement)
            for pk in list(Event.objects.values_list("pk", flat=True)):
                Event.objects.filter(pk=pk).update(revision=new_token())
    return kept


def _models() -> list[type[Model]]:
    return [model for app in _APPS for model in apps.get_app_config(app).get_models()]


def _copy_rows(source: str, target: str) -> None:
    """In any order: both databases check foreign keys only at the commit."""
    for model in _models():
        rows = iter(model._base_manager.using(source).order_by("pk"))
        while batch := list(islice(rows, _BATCH)):
            model._base_manager.using(target).bulk_create(batch)


def _checked_copy(path: Path, folder: Path) -> Path:
    if not path.is_file():
        raise Refusal("%(file)s: there is no such file.", file=path)
    copy = folder / "backup.sqlite3"
    shutil.copyfile(path, copy)
    # The database of a server that was killed has its last commits in this log.
    if (log := Path(f"{path}-wal")).is_file():
        shutil.copyfile(log, f"{copy}-wal")
    try:
        with closing(sqlite3.connect(copy)) as database:
            database.execute("SELECT 1 FROM django_migrations, tournament_event LIMIT 1")
            sound = database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            sound = sound and not database.execute("PRAGMA foreign_key_check").fetchone()
    except (sqlite3.Error, UnicodeDecodeError):
        sound = False
    if not sound:
        raise Refusal("“%(file)s” is damaged, or is not a backup of this program.", file=path)
    return copy


@contextmanager
def _opened(path: Path) -> Iterator[str]:
    """Gives the file an alias among this thread's databases, and this release's schema."""
    alias = new_token()
    options = {"NAME": str(path), "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"}}
    database = DatabaseWrapper(
        {**connection.settings_dict, **options, "ENGINE": "django.db.backends.sqlite3"}, alias
    )
    connections[alias] = database
    try:
        executor = MigrationExecutor(database)
        graph = executor.loader.graph
        if any(key[0] in _APPS and key not in graph.nodes for key in executor.loader.applied_migrations):
            raise Refusal("This backup comes from a later release. Upgrade to restore it.")
        try:
            executor.migrate([leaf for leaf in graph.leaf_nodes() if leaf[0] in _APPS])
        except DatabaseError as error:
            raise Refusal("The backup could not be opened: %(cause)s", cause=error) from error
        yield alias
    finally:
        database.close()
        del connections[alias]
