"""Absolute URLs inside cached responses, which are rendered without a request."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest

from scoring.standings.shapes import EventResult

_origin = ContextVar("origin", default="")


def origin_of(request: HttpRequest) -> str:
    """The site's scheme and host. Being in the cache key, a forged Host header misleads nobody else."""
    return str(settings.SITE_URL or f"{request.scheme}://{request.get_host()}")


@contextmanager
def served_from(origin: str) -> Iterator[None]:
    token = _origin.set(origin)
    try:
        yield
    finally:
        _origin.reset(token)


def absolute(path: str) -> str:
    return _origin.get() + path if path else ""


def map_link(event: EventResult) -> str:
    """A search on OpenStreetMap. It finds a street address better without the venue's name."""
    if not (event.address or event.town):
        return ""
    place = event.street_and_town if event.address else event.location
    return f"https://www.openstreetmap.org/search?{urlencode({'query': place})}"
