"""A cache in this process's memory, bounded by size, in which each key holds only its latest version."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from itertools import count
from threading import Lock
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Cached(Generic[Value]):
    version: str
    value: Value
    size: int


class Store(Generic[Value]):
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.size = 0
        # Least recently used first, each with the ticket taken when its making began.
        self._entries: OrderedDict[Hashable, tuple[int, Cached[Value]]] = OrderedDict()
        self._makers: WeakValueDictionary[Hashable, Lock] = WeakValueDictionary()
        self._tickets = count()
        self._lock = Lock()

    def get(self, key: Hashable, version: str, make: Callable[[], Cached[Value]]) -> Cached[Value]:
        """The cached value of that version or a later one. On a miss one thread calls `make`; others wait.

        `make` must read the database afresh, and say which version it found there.
        """
        arrival = self._ticket()
        if made := self._find(key, version, arrival):
            return made
        with self._maker(key):
            if made := self._find(key, version, arrival):
                return made
            start = self._ticket()
            made = make()
            self._keep(key, start, made)
            return made

    def get_many(
        self, versions: Mapping[Key, str], make: Callable[[list[Key]], dict[Key, Cached[Value]]]
    ) -> list[Cached[Value]]:
        """Like `get` for each key in turn, with one call of `make` for all the misses. It may omit some."""
        start = self._ticket()
        found = {key: self._find(key, version, start) for key, version in versions.items()}
        if missing := [key for key, made in found.items() if made is None]:
            for key, made in make(missing).items():
                self._keep(key, start, made)
                found[key] = made
        return list(filter(None, found.values()))

    def _ticket(self) -> int:
        with self._lock:
            return next(self._tickets)

    def _maker(self, key: Hashable) -> Lock:
        with self._lock:
            return self._makers.setdefault(key, Lock())

    def _find(self, key: Hashable, version: str, arrival: int) -> Cached[Value] | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            start, made = self._entries[key]
        # Versions have no order, but whatever was read after this caller arrived is recent enough for it.
        return made if made.version == version or start > arrival else None

    def _keep(self, key: Hashable, start: int, made: Cached[Value]) -> None:
        with self._lock:
            if replaced := self._entries.pop(key, None):
                self.size -= replaced[1].size
            self._entries[key] = start, made
            self.size += made.size
            while self.size > self.capacity:
                _, (_, dropped) = self._entries.popitem(last=False)
                self.size -= dropped.size
