"""Remembers which view each path leads to. Django would try the routes in turn at every request."""

from functools import lru_cache

from django.conf import settings
from django.urls import Resolver404, ResolverMatch, resolve

_LONGEST_PATH = 200


def route_of(path: str) -> ResolverMatch | None:
    """None for a path that leads nowhere, or that is too long to be worth keeping."""
    return _resolved(path, settings.ROOT_URLCONF) if len(path) <= _LONGEST_PATH else None


@lru_cache(maxsize=1024)
def _resolved(path: str, routes: str) -> ResolverMatch | None:
    try:
        return resolve(path, routes)
    except Resolver404:
        return None
