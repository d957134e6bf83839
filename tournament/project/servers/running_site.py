"""Tells other processes whether a site is running on a data folder, and on which port.

A file lock says that it runs, since the system releases one however its holder ends. A JSON file says where.
"""

import json
import socket
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout

from tournament.web.network import EVERY_INTERFACE, LOOPBACK

_LOCK, _RECORD, _LAST_PORT = "running.lock", "running.json", "last-port"
# Longer than `find` ever holds the lock.
_CLAIM_SECONDS = 0.3


@dataclass(frozen=True)
class Site:
    host: str
    port: int
    build: str

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self.port}"

    def is_listening(self) -> bool:
        """Only a refusal means no: a site that is slow to answer is still there."""
        try:
            socket.create_connection((self.host, self.port), timeout=10).close()
        except OSError as error:
            return not isinstance(error, ConnectionRefusedError)
        return True


@cache
def _our_lock() -> BaseFileLock:
    """Kept until the process ends, since a lock that is garbage-collected is released."""
    return FileLock(settings.DATA_DIR / _LOCK, thread_local=False)


def claim() -> bool:
    """Marks our data folder as served until this process ends. False if another process serves it."""
    try:
        _our_lock().acquire(timeout=_CLAIM_SECONDS)
    except Timeout:
        return False
    (settings.DATA_DIR / _RECORD).unlink(missing_ok=True)
    return True


def announce() -> Site:
    """Records where we listen. A full disk must not stop the start, so a failure is ignored."""
    host = LOOPBACK if settings.SERVE_HOST == EVERY_INTERFACE else settings.SERVE_HOST
    site = Site(host, settings.SERVE_PORT, settings.BUILD)
    with suppress(OSError):
        (settings.DATA_DIR / _RECORD).write_text(json.dumps(asdict(site)), encoding="utf-8")
    return site


def find(folder: Path) -> Site | None:
    """The site that serves this data folder. None if there is none, or if it is still starting."""
    try:
        with FileLock(folder / _LOCK, timeout=0):
            # Left by a site that has ended.
            (folder / _RECORD).unlink(missing_ok=True)
    except Timeout:
        with suppress(OSError, ValueError, TypeError):
            return Site(**json.loads((folder / _RECORD).read_text(encoding="utf-8")))
    return None


def last_port() -> int | None:
    with suppress(OSError, ValueError):
        return int((settings.DATA_DIR / _LAST_PORT).read_text(encoding="utf-8"))
    return None


def remember_port() -> None:
    with suppress(OSError):
        (settings.DATA_DIR / _LAST_PORT).write_text(str(settings.SERVE_PORT), encoding="utf-8")
