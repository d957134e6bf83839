"""Replaces a damaged, empty or missing SQLite database with a backup, and keeps the damaged file aside."""

import errno
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import connection
from django.utils import timezone

from tournament.backups.backup_files import checked_copy, flush_to_disk, opened, renew_revisions
from tournament.backups.faults import database_file
from tournament.backups.integrity import with_its_log
from tournament.backups.restored_access import end_sessions_and_links
from tournament.backups.schema import migration_lock
from tournament.backups.snapshots import take_snapshot
from tournament.core.refusal import Refusal


def recover(copy: Path | None) -> Path | None:
    """Restores `copy`, or with None starts with no data. Returns where the damaged file now is, if any.

    The new database is finished beside the old one first, so a failure leaves everything as it was.
    """
    file = database_file()
    assert file, "Only a SQLite file can be set aside."
    connection.close()
    with migration_lock(), TemporaryDirectory(dir=file.parent) as folder:
        new = checked_copy(copy, Path(folder)) if copy else Path(folder) / file.name
        with opened(new, every_app=True) as alias:
            renew_revisions(alias)
            end_sessions_and_links(alias)
        new.chmod(0o600)
        flush_to_disk(new)
        aside = _set_aside(file)
        new.replace(file)
    if copy:
        take_snapshot("restored")
    return aside


def _set_aside(file: Path) -> Path | None:
    aside = file.with_name(f"damaged-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
    moves = [pair for pair in zip(with_its_log(file), with_its_log(aside), strict=True) if pair[0].exists()]
    if any(_is_in_use(path) for path, _ in moves):
        raise Refusal("Hanabi is still running on this data file. Stop it, then try again.")
    for path, target in moves:
        path.rename(target)
    return aside if aside.exists() else None


def _is_in_use(path: Path) -> bool:
    """Whether another process has the database open: it would go on saving into the file set aside."""
    try:
        if sys.platform == "win32":
            # Windows refuses to rename an open file, even to its own name.
            path.rename(path)
        else:
            import fcntl

            # In WAL mode, each connection holds a shared lock for as long as it is open.
            with path.open("r+b") as file:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        if error.errno in (errno.EACCES, errno.EAGAIN):
            return True
        raise
    return False
