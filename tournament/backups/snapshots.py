"""Automatic copies of a SQLite database, taken when a round closes, before migrating and after restoring."""

import logging
import os
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

from django.utils import timezone
from django.utils.text import slugify

from tournament.backups.copies import SNAPSHOTS, copies_folder, mark_as_newest, saved_copies
from tournament.backups.faults import database_file
from tournament.backups.integrity import is_good_copy, sound_tables

KEPT_SNAPSHOTS = 50

logger = logging.getLogger(__name__)


def take_snapshot(label: str) -> Path | None:
    """Writes a snapshot, and only logs a failure. It copies what is committed: call it after the commit."""
    try:
        return write_snapshot(label)
    except (OSError, sqlite3.Error) as error:
        logger.error("The snapshot “%s” could not be written: %s", label, error)
        return None


def write_snapshot(label: str) -> Path | None:
    """Writes a snapshot and prunes the oldest. None on PostgreSQL, where there is no file to copy."""
    database = database_file()
    if database is None or not database.is_file():
        return None
    folder = copies_folder()
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"snapshot-{timezone.now():%Y%m%d-%H%M%S-%f}-{slugify(label)[:80]}.sqlite3"
    draft = path.with_suffix(".part")
    try:
        _copy(database, draft)
        # Copies of a damaged database would push the good ones out.
        if (tables := sound_tables(draft)) is None:
            raise sqlite3.DatabaseError("the database is damaged")
        if "django_session" in tables:  # A backup that was moved into place has none yet.
            _drop_sessions(draft)
        mark_as_newest(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    for old in saved_copies(SNAPSHOTS)[:-KEPT_SNAPSHOTS]:
        old.unlink(missing_ok=True)
    return path


def delete_snapshots_before(day: date) -> None:
    """The newest good snapshot stays, however old it is."""
    snapshots = saved_copies(SNAPSHOTS)
    if expired := [path for path in snapshots if path.name < f"snapshot-{day:%Y%m%d}"]:
        newest_good = next(filter(is_good_copy, reversed(snapshots)), None)
        for path in expired:
            if path != newest_good:
                path.unlink(missing_ok=True)


def _copy(database: Path, target: Path) -> None:
    os.close(os.open(target, os.O_WRONLY | os.O_CREAT, 0o600))
    # Use a new connection: SQLite waits for ever to back up one that is in the middle of a write.
    with closing(sqlite3.connect(database, timeout=20)) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
        # Leaves one self-contained file, with no write-ahead log beside it.
        copy.execute("PRAGMA journal_mode=DELETE")


def _drop_sessions(copy: Path) -> None:
    """A session's key is all that it takes to be signed in. VACUUM also clears the keys in free pages."""
    with closing(sqlite3.connect(copy)) as database:
        database.executescript("DELETE FROM django_session; VACUUM;")
