"""Backs up and restores every event and account.

A backup is a SQLite file, even when the site runs on PostgreSQL. So it is restored on either, automatic
snapshots are restored the same way, and the ordinary migrations bring an old one up to date.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from django.conf import settings
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.utils import timezone

from tournament.backups import backup_files
from tournament.backups.copies import copies_folder, mark_as_newest
from tournament.backups.integrity import find_damage
from tournament.backups.recovery import recover
from tournament.backups.restored_access import Access, access_report, end_sessions_and_links
from tournament.backups.schema import migrate_if_needed
from tournament.backups.snapshots import take_snapshot
from tournament.core.reading import snapshot_transaction
from tournament.core.refusal import Phrase, Refusal
from tournament.models import Event, User
from tournament.tokens import new_token


def backup_name() -> str:
    return f"hanabi-backup-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


def write_backup(path: Path | None = None) -> Path:
    """Writes a backup, by default in the data folder. Sessions and the secret key are left out."""
    if path is None:
        copies_folder().mkdir(exist_ok=True)
        path = copies_folder()
    if path.is_dir():
        path /= backup_name()
    if path.exists():
        raise Refusal("“%(file)s” already exists. Choose another name.", file=path)
    draft = path.with_name(f"{path.name}.{new_token()}.part")
    os.close(os.open(draft, os.O_WRONLY | os.O_CREAT, 0o600))
    try:
        with backup_files.created(draft) as backup, snapshot_transaction(), transaction.atomic(backup):
            backup_files.copy_rows(DEFAULT_DB_ALIAS, backup)
        mark_as_newest(draft)
        backup_files.flush_to_disk(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return path


def backup_content() -> bytes:
    """A backup made in memory, so that it can be downloaded even when the disk is full."""
    with backup_files.created(backup_files.IN_MEMORY) as backup:
        with snapshot_transaction(), transaction.atomic(backup):
            backup_files.copy_rows(DEFAULT_DB_ALIAS, backup)
        return backup_files.content_in_memory(backup)


def write_backup_of_file(database: Path, path: Path) -> Path:
    """Backs up a SQLite file that is on a full or read-only disk, through a copy of it beside `path`.

    SQLite cannot even read it where it is, since it must first create the index of its write-ahead log.
    """
    with (
        TemporaryDirectory(dir=path if path.is_dir() else path.parent) as folder,
        backup_files.opened(backup_files.checked_copy(database, Path(folder))) as source,
        backup_files.as_default(source),
    ):
        return write_backup(path)


class Restored(NamedTuple):
    # The file that keeps what was replaced, if anything was: a new backup, or the damaged database.
    kept: Path | None
    access_report: list[Phrase]


def restore_backup(path: Path, *, replace: bool = False) -> Restored:
    """Restores a backup, entirely or not at all."""
    if damage := find_damage():
        if damage.may_hold_data and not replace:
            raise Refusal(
                "%(problem)s Add --replace to set it aside and restore the backup.", problem=damage.problem
            )
        return Restored(recover(path), access_report(None))
    migrate_if_needed()
    in_use = Event._base_manager.exists() or User.objects.exists()
    if in_use and not replace:
        raise Refusal("This installation has data. Add --replace to swap it for the backup’s.")
    with (
        TemporaryDirectory(dir=settings.DATA_DIR) as folder,
        backup_files.opened(backup_files.checked_copy(path, Path(folder))) as backup,
    ):
        kept, before = (write_backup(), Access.read()) if in_use else (None, None)
        _replace_rows(backup)
    # A recovery proposes the newest copy, which would otherwise hold the data just replaced.
    take_snapshot("restored")
    return Restored(kept, access_report(before))


@transaction.atomic
def _replace_rows(backup: str) -> None:
    models = backup_files.stored_models()
    tables = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    backup_files.copy_rows(backup, DEFAULT_DB_ALIAS)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    backup_files.renew_revisions(DEFAULT_DB_ALIAS)
    end_sessions_and_links(DEFAULT_DB_ALIAS)
