"""The snapshots and backups in the data folder, in the order in which they were made.

A laptop's clock can be set back, so the date in a file's name does not give that order. Each copy holds a
serial number instead, as SQLite's `user_version`. Those of release 1.0.0 have 0, and come first.
"""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings

SNAPSHOTS, BACKUPS = "snapshot-*.sqlite3", "hanabi-backup-*.sqlite3"

_SQLITE_HEADER = b"SQLite format 3\0"
_USER_VERSION = slice(60, 64)


def copies_folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    return folder


def saved_copies(*patterns: str) -> list[Path]:
    """Oldest first. By default, both snapshots and backups."""
    paths = [path for each in patterns or (SNAPSHOTS, BACKUPS) for path in copies_folder().glob(each)]
    return sorted(paths, key=lambda path: (_serial(path), re.sub(r"^\D+", "", path.name)))


def mark_as_newest(path: Path) -> None:
    newest = max(map(_serial, saved_copies()), default=0)
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {newest + 1}")


def _serial(path: Path) -> int:
    try:
        with path.open("rb") as file:
            header = file.read(_USER_VERSION.stop)
    except OSError:
        return 0
    return int.from_bytes(header[_USER_VERSION], signed=True) if header.startswith(_SQLITE_HEADER) else 0
