"""Looks up an event's revision, and caches its public results in memory until the revision changes."""

from collections.abc import Iterable

from django.db import connection
from django.http import Http404

from scoring.board.stages import version_of
from scoring.board.store import Cached, Store
from scoring.results import Results, public_results, public_results_by_event
from tournament.models import Event

# Every poll runs this, and the ORM takes several times longer to write it than the database to answer.
_REVISION = f"SELECT id, revision FROM {Event._meta.db_table} WHERE slug = %s"
# About what one team's place in one round weighs in memory, with its share of the tables.
_BYTES_A_CELL = 600

_results: Store[Results] = Store(capacity=16 * 1024 * 1024)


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
    pk, revision = row
    return _results.get(pk, revision, lambda: _read(pk)).value


def results_of_events(revisions: Iterable[tuple[int, str]]) -> list[Results]:
    """The public results of these (primary key, revision) pairs. Those not cached are loaded together."""

    def read(missing: list[int]) -> dict[int, Cached[Results]]:
        found = public_results_by_event(Event(pk=pk) for pk in missing)
        return {pk: _sized(results) for pk, results in found.items()}

    return [made.value for made in _results.get_many(dict(revisions), read)]


def _read(pk: int) -> Cached[Results]:
    try:
        return _sized(public_results(Event(pk=pk)))
    except Event.DoesNotExist:
        raise Http404 from None


def _sized(results: Results) -> Cached[Results]:
    event = results.event
    cells = (len(results.standings) + 2) * (len(results.rounds) + 2)
    return Cached(event.revision, results, cells * _BYTES_A_CELL + len(event.description + event.programme))
