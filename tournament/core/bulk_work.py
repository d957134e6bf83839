"""Lets a referee's save run quickly beside a long computation in the same process, such as a large import.

A save gives up the interpreter's lock at each row that it reads, then waits a whole switch interval to get it
back. And each full garbage collection walks all the computation's objects while every thread stands still.
"""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_SWITCH_SECONDS = 0.00002
_first = Lock()


@contextmanager
def bulk_work() -> Iterator[None]:
    """Shortens the interval and pauses the collector. Of several at once, the first decides."""
    if not _first.acquire(blocking=False):
        yield
        return
    interval = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        sys.setswitchinterval(interval)
        _first.release()
