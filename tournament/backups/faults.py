"""Tells a damaged database, a full disk and a read-only disk from other errors."""

import errno
import os
import sqlite3
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings
from django.db import DatabaseError, connection

from tournament.core.refusal import Phrase

# About what one save writes.
PROBE_BYTES = 64 * 1024


class Fault(StrEnum):
    DAMAGED = "damaged"
    DISK_FULL = "disk-full"
    READ_ONLY = "read-only"


DISK_FAULTS = (Fault.DISK_FULL, Fault.READ_ONLY)

_BY_ERRNO = {
    errno.ENOSPC: Fault.DISK_FULL,
    errno.EDQUOT: Fault.DISK_FULL,
    errno.EFBIG: Fault.DISK_FULL,
    errno.EROFS: Fault.READ_ONLY,
}
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_CORRUPT: Fault.DAMAGED,
    sqlite3.SQLITE_NOTADB: Fault.DAMAGED,
    sqlite3.SQLITE_FULL: Fault.DISK_FULL,
    sqlite3.SQLITE_READONLY: Fault.READ_ONLY,
}
_BY_POSTGRESQL_STATE = {
    "XX001": Fault.DAMAGED,
    "XX002": Fault.DAMAGED,
    "53100": Fault.DISK_FULL,
    "25006": Fault.READ_ONLY,
}


def database_file() -> Path | None:
    """The SQLite file, which may not exist yet. None on PostgreSQL, or in memory."""
    name = str(connection.settings_dict["NAME"])
    return Path(name).absolute() if connection.vendor == "sqlite" and "memory:" not in name else None


def database_folder() -> Path:
    file = database_file()
    return file.parent if file else settings.DATA_DIR


def fault_behind(error: BaseException, folder: Path | None = None) -> Fault | None:
    """The fault that `error` or one of its causes reports.

    `folder` is where the error arose: by default, the database's folder.
    """
    if isinstance(error, OSError) and error.errno in _BY_ERRNO:
        return _BY_ERRNO[error.errno]
    if isinstance(error, PermissionError):
        folder = folder or database_folder()
        return disk_fault(folder) if Path(str(error.filename)).absolute().is_relative_to(folder) else None
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        # SQLite says "disk I/O error" or "unable to open database file", and not why.
        if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
            return disk_fault(folder or database_folder())
        return _BY_SQLITE_CODE.get(code)
    if fault := _BY_POSTGRESQL_STATE.get(getattr(error, "sqlstate", "")):
        return fault
    # Django raises some database errors while handling the real one, without naming it as their cause.
    cause = error.__cause__ or (error.__context__ if isinstance(error, DatabaseError) else None)
    return fault_behind(cause, folder) if cause else None


def disk_fault(folder: Path) -> Fault | None:
    """Writes a small temporary file in the folder, to learn whether that is possible."""
    try:
        with TemporaryFile(dir=folder) as probe:
            # Random, since a disk that compresses always has room for zeros.
            probe.write(os.urandom(PROBE_BYTES))
    except PermissionError:
        return Fault.READ_ONLY
    except OSError as error:
        return _BY_ERRNO.get(error.errno or 0)
    return None


def disk_problem(fault: Fault, folder: Path) -> Phrase:
    """The message for a full or read-only disk."""
    if fault is Fault.DISK_FULL:
        return Phrase("The disk that holds “%(folder)s” is full. Free some space on it.", folder=folder)
    return Phrase(
        "“%(folder)s” is read-only: its disk or its permissions let nothing be written.", folder=folder
    )
