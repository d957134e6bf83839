"""Every GET route, in a small world and in one with many more teams, events and journal entries."""

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from tests.builders import client_of
from tests.world import build_world

SMALL, LARGE = 2, 11


def costs(organiser, administrator, crowd):
    """By route, its number of queries and of bytes. The final's pages are also read for the regional."""
    found = {}
    with transaction.atomic():
        world, client = build_world(organiser, crowd), client_of(administrator)
        for pattern, url in list(world.routes()):
            for slug in ("final", "regional") if "/events/final/" in url else ("final",):
                with CaptureQueriesContext(connection) as queries:
                    response = client.get(url.replace("/events/final/", f"/events/{slug}/"))
                found[pattern.name, str(pattern.pattern), slug] = len(queries), len(response.getvalue())
        transaction.set_rollback(True)
    return found


def test_queries_stay_equal_and_bytes_grow_no_faster_than_the_world(organiser, administrator):
    small, large = (costs(organiser, administrator, crowd) for crowd in (SMALL, LARGE))
    assert len(small) > 250
    more_queries = {key: (small[key][0], large[key][0]) for key in small if small[key][0] != large[key][0]}
    assert more_queries == {}
    most = LARGE / SMALL
    assert {
        key: (small[key][1], large[key][1]) for key in small if large[key][1] > most * small[key][1]
    } == {}
