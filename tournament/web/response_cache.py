"""WSGI middleware that keeps whole public responses in this process's memory.

A room's phones send the same request hundreds of times a second. A hit costs the one query that checks its
ETag, and none of the work of building a request and passing it through Django's middleware.

A request that waited in the server's queue may have any response that was current after it arrived. So
when sheets come faster than pages are rendered, one rendering serves the whole queue.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from threading import Lock
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication

from cachetools import LRUCache
from django import db
from django.http import Http404, HttpResponse

# A server may say, in this key of the environment, when the request arrived by `perf_counter`.
ARRIVED_AT = "hanabi.arrived_at"
# All of a request that a public response can depend on, but for the ETags that it quotes.
_CACHE_KEY = (
    "REQUEST_METHOD",
    "wsgi.url_scheme",
    "HTTP_X_FORWARDED_PROTO",
    "HTTP_HOST",
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_ACCEPT_ENCODING",
)
_CAPACITY_BYTES = 4 * 1024 * 1024
_ENTRY_OVERHEAD_BYTES = 2000


def allow_caching(response: HttpResponse, current_etag: Callable[[], str]) -> None:
    """Lets the cache serve this response, if it ends up public, while `current_etag()` gives its ETag."""
    response.current_etag = current_etag  # type: ignore[attr-defined]


@dataclass(slots=True)
class _Entry:
    status: str
    headers: list[tuple[str, str]]
    body: bytes
    etag: str
    current_etag: Callable[[], str]
    size: int
    # It was current at this time, or later.
    current_at: float

    def is_fresh(self, since: float) -> bool:
        if self.current_at <= since:
            now = perf_counter()
            try:
                if self.current_etag() != self.etag:
                    return False
            except (Http404, db.Error):  # The view will meet this too, and answer it.
                return False
            self.current_at = now
        return True


class ResponseCache:
    def __init__(self, application: WSGIApplication, capacity_bytes: int = _CAPACITY_BYTES) -> None:
        self._application = application
        self._entries: LRUCache[tuple[str, ...], _Entry] = LRUCache(capacity_bytes, lambda entry: entry.size)
        self._lock = Lock()

    def __call__(self, environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
        key = tuple([environ.get(name, "") for name in _CACHE_KEY])
        quoted, now = environ.get("HTTP_IF_NONE_MATCH", ""), perf_counter()
        with self._lock:
            entry = self._entries.get((*key, ""))
            if not entry or entry.etag.removeprefix("W/") in quoted or quoted == "*":
                entry = self._entries.get((*key, quoted))
        if entry and entry.is_fresh(since=environ.get(ARRIVED_AT, now)):
            start_response(entry.status, list(entry.headers))
            return [entry.body]
        response = self._application(environ, start_response)
        if _is_cacheable(response):
            self._store(key, quoted, response, now)
        return response

    def _store(self, key: tuple[str, ...], quoted: str, response: Any, current_at: float) -> None:
        """A whole page suits whoever lacks it, and a 304 only those who quote the same tags."""
        key = (*key, quoted if response.status_code == HTTPStatus.NOT_MODIFIED else "")
        entry = _Entry(
            status=f"{response.status_code} {response.reason_phrase}",
            headers=list(response.items()),
            body=response.content,
            etag=response["ETag"],
            current_etag=response.current_etag,
            size=len(response.content) + sum(map(len, key)) + _ENTRY_OVERHEAD_BYTES,
            current_at=current_at,
        )
        # cachetools refuses an entry that is larger than the whole cache.
        with self._lock, suppress(ValueError):
            self._entries[key] = entry


def _is_cacheable(response: Any) -> bool:
    return (
        hasattr(response, "current_etag") and "public" in response["Cache-Control"] and not response.cookies
    )
