"""Looks up an event's revision, and caches its public results in memory until the revision changes."""

from django.db import connection
from django.http import Http404

from scoring.board.store import Cached, Store
from scoring.results import Results, public_results
from tournament.models import Event

# Every poll runs this, and the ORM takes several times longer to write it than the database to answer.
_REVISION = f"SELECT id, revision FROM {Event._meta.db_table} WHERE slug = %s"
# About what one team's place in one round weighs in memory, with its share of the tables.
_BYTES_A_CELL = 600

_results: Store[Results] = Store(capacity=12 * 1024 * 1024)


def revision_of(slug: str) -> str:
    return _look_up(slug)[1]


def results_of(slug: str) -> Results:
    """The event's public results, loaded once a revision for every page and language."""
    pk, revision = _look_up(slug)
    return _results.get(pk, revision, lambda: _read(pk)).value


def _look_up(slug: str) -> tuple[int, str]:
    with connection.cursor() as cursor:
        cursor.execute(_REVISION, [slug])
        row = cursor.fetchone()
    if row is None:
        raise Http404
    return row[0], row[1]


def _read(pk: int) -> Cached[Results]:
    try:
        results = public_results(Event(pk=pk))
    except Event.DoesNotExist:
        raise Http404 from None
    cells = (len(results.standings) + 2) * (len(results.rounds) + 2)
    return Cached(results.event.revision, results, cells * _BYTES_A_CELL)
