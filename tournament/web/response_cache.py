"""WSGI middleware that keeps whole public responses in this process's memory.

A room's phones send the same request hundreds of times a second. A hit costs the one query that checks its
ETag, and none of the work of building a request and passing it through Django's middleware.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication

from cachetools import LRUCache
from django import db
from django.http import Http404, HttpResponse

# All of a request that a public response can depend on.
_CACHE_KEY = (
    "REQUEST_METHOD",
    "wsgi.url_scheme",
    "HTTP_X_FORWARDED_PROTO",
    "HTTP_HOST",
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_ACCEPT_ENCODING",
    "HTTP_IF_NONE_MATCH",
)
_CAPACITY_BYTES = 4 * 1024 * 1024
_ENTRY_OVERHEAD_BYTES = 2000


def allow_caching(response: HttpResponse, current_etag: Callable[[], str]) -> None:
    """Lets the cache serve this response, if it ends up public, while `current_etag()` gives its ETag."""
    response.current_etag = current_etag  # type: ignore[attr-defined]


@dataclass(frozen=True, slots=True)
class _Entry:
    status: str
    headers: list[tuple[str, str]]
    body: bytes
    etag: str
    current_etag: Callable[[], str]
    size: int

    def is_fresh(self) -> bool:
        try:
            return self.current_etag() == self.etag
        except (Http404, db.Error):  # The view will meet this too, and answer it.
            return False


class ResponseCache:
    def __init__(self, application: WSGIApplication, capacity_bytes: int = _CAPACITY_BYTES) -> None:
        self._application = application
        self._entries: LRUCache[tuple[str, ...], _Entry] = LRUCache(capacity_bytes, lambda entry: entry.size)
        self._lock = Lock()

    def __call__(self, environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
        key = tuple([environ.get(name, "") for name in _CACHE_KEY])
        with self._lock:
            entry = self._entries.get(key)
        if entry and entry.is_fresh():
            start_response(entry.status, list(entry.headers))
            return [entry.body]
        response = self._application(environ, start_response)
        if _is_cacheable(response):
            self._store(key, response)
        return response

    def _store(self, key: tuple[str, ...], response: Any) -> None:
        entry = _Entry(
            status=f"{response.status_code} {response.reason_phrase}",
            headers=list(response.items()),
            body=response.content,
            etag=response["ETag"],
            current_etag=response.current_etag,
            size=len(response.content) + sum(map(len, key)) + _ENTRY_OVERHEAD_BYTES,
        )
        # cachetools refuses an entry that is larger than the whole cache.
        with self._lock, suppress(ValueError):
            self._entries[key] = entry


def _is_cacheable(response: Any) -> bool:
    return (
        hasattr(response, "current_etag") and "public" in response["Cache-Control"] and not response.cookies
    )
