"""The state of the SQLite file and its disk while the site runs, for `/health/`.

Anyone can ask, so each process keeps its verdict on the file for a minute, or until the file changes or a
request meets damage.
"""

import os
import shutil
import threading
import time
from functools import lru_cache
from pathlib import Path

from tournament.backups.faults import PROBE_BYTES, Fault, database_file, disk_fault
from tournament.backups.integrity import sound_tables

_VERDICT_SECONDS = 60
_one_check_at_a_time = threading.Lock()


def present_fault() -> Fault | None:
    """The present fault of the SQLite file or its disk. None on PostgreSQL, which watches its own files."""
    file = database_file()
    if file is None:
        return None
    if not file.is_file() or not (stat := file.stat()).st_size:
        return Fault.DAMAGED
    with _one_check_at_a_time:
        if not _is_sound(file, (stat.st_mtime_ns, stat.st_size, time.monotonic() // _VERDICT_SECONDS)):
            return Fault.DAMAGED
    seems_writable = os.access(file.parent, os.W_OK) and shutil.disk_usage(file.parent).free > PROBE_BYTES
    return None if seems_writable else disk_fault(file.parent)


def check_again() -> None:
    _is_sound.cache_clear()


@lru_cache(maxsize=1)
def _is_sound(file: Path, cache_key: object) -> bool:
    return bool(sound_tables(file))
