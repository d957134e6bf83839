"""Looks up an event's revision, and caches its public results in memory until the revision changes."""

from collections.abc import Iterable
from contextlib import suppress
from threading import Condition

from cachetools import LRUCache, cached
from django.db import connection
from django.http import Http404

from scoring.board.stages import version_of
from scoring.standings import Results, public_results, public_results_by_event
from tournament.models import Event

# Every poll runs this, and the ORM takes several times longer to write it than the database to answer.
_REVISION = f"SELECT id, revision FROM {Event._meta.db_table} WHERE slug = %s"
# About what one team's place in one round weighs in memory, with its share of the tables.
_BYTES_A_CELL = 600
_CAPACITY_BYTES = 8 * 1024 * 1024


def _weight(results: Results) -> int:
    cells = (len(results.standings) + 2) * (len(results.rounds) + 2)
    return cells * _BYTES_A_CELL + len(results.event.description + results.event.programme)


# By the event's primary key and revision.
_cache: LRUCache[tuple[int, str], Results] = LRUCache(_CAPACITY_BYTES, _weight)
_guard = Condition()


def revision_of(slug: str) -> str:
    """The version of the event's public pages: see `version_of`."""
    return version_of(results_of(slug))


def results_of(slug: str) -> Results:
    """The event's public results, loaded once a revision for every page and language."""
    with connection.cursor() as cursor:
        cursor.execute(_REVISION, [slug])
        row = cursor.fetchone()
    if row is None:
        raise Http404
    return _load(*row)


def results_of_events(revisions: Iterable[tuple[int, str]]) -> list[Results]:
    """The public results of these (primary key, revision) pairs. Those not cached are loaded together."""
    with _guard:
        found = {pk: _cache.get((pk, revision)) for pk, revision in revisions}
    if missing := [Event(pk=pk) for pk, results in found.items() if results is None]:
        for pk, results in public_results_by_event(missing).items():
            found[pk] = results
            # cachetools refuses an entry that is larger than the whole cache.
            with _guard, suppress(ValueError):
                _cache[pk, results.event.revision] = results
    return list(filter(None, found.values()))


@cached(_cache, condition=_guard)
def _load(pk: int, revision: str) -> Results:
    """The results at that revision or a later one. One thread loads them while the others wait."""
    try:
        return public_results(Event(pk=pk))
    except Event.DoesNotExist:
        raise Http404 from None
