"""Automatic copies of a SQLite database, taken at the moments one would want to go back to."""

import logging
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.text import slugify

KEPT_SNAPSHOTS = 50

logger = logging.getLogger(__name__)


def take_snapshot(label: str) -> Path | None:
    """Copies what is committed, so call it after the transaction. A failure is logged and stops nothing."""
    try:
        return write_snapshot(label)
    except (OSError, sqlite3.Error) as error:
        logger.error("The snapshot “%s” could not be written: %s", label, error)
        return None


def write_snapshot(label: str) -> Path | None:
    """None where there is no file to copy: on PostgreSQL, or in memory."""
    database = Path(connection.settings_dict["NAME"])
    if connection.vendor != "sqlite" or not database.is_file():
        return None
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"snapshot-{timezone.now():%Y%m%d-%H%M%S-%f}-{slugify(label)[:80]}.sqlite3"
    draft = path.with_suffix(".part")
    try:
        _copy(database, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    for old in sorted(folder.glob("snapshot-*.sqlite3"))[:-KEPT_SNAPSHOTS]:
        old.unlink(missing_ok=True)
    return path


def _copy(database: Path, target: Path) -> None:
    os.close(os.open(target, os.O_WRONLY | os.O_CREAT, 0o600))
    # A connection of its own: SQLite waits for ever to back up one that is in the middle of a write.
    with closing(sqlite3.connect(database, timeout=20)) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
        # Leaves one self-contained file, with no write-ahead log beside it.
        copy.execute("PRAGMA journal_mode=DELETE")
