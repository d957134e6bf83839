"""Gives saves priority over pages in one process.

Python's threads take turns. A save holds the database's write lock and gives up its turn at each query, so
among eight renders it would take eight times longer, and so would every save behind it.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition

# Pages wait no longer than this, and not at all for a request that has already lasted as long.
_SECONDS = 0.25


class SavesFirst:
    def __init__(self) -> None:
        self._began: list[float] = []
        self._changed = Condition()

    @contextmanager
    def saving(self) -> Iterator[None]:
        with self._changed:
            self._began.append(began := time.monotonic())
        try:
            yield
        finally:
            with self._changed:
                self._began.remove(began)
                self._changed.notify_all()

    def give_way(self) -> None:
        """Waits for the saves that are under way."""
        if self._began:
            with self._changed:
                self._changed.wait_for(self._is_clear, _SECONDS)

    def _is_clear(self) -> bool:
        return not self._began or self._began[-1] < time.monotonic() - _SECONDS
