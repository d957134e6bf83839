"""Every GET route, in a small world and in one with many more teams, events and journal entries."""

from collections import namedtuple

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from tests.builders import client_of
from tests.world import build_world
from tournament.models import Event
from tournament.tokens import new_token

SMALL, LARGE = 2, 11
Cost = namedtuple("Cost", ["queries", "bytes"])


def costs(organiser, administrator, crowd):
    """By route, its number of queries and of bytes. The final's pages are also read for the regional."""
    found = {}
    with transaction.atomic():
        world, client = build_world(organiser, crowd), client_of(administrator)
        for pattern, url in list(world.routes()):
            for slug in ("final", "regional") if "/events/final/" in url else ("final",):
                # As after a change, so that no cached page answers.
                Event.objects.update(revision=new_token())
                with CaptureQueriesContext(connection) as queries:
                    response = client.get(url.replace("/events/final/", f"/events/{slug}/"))
                found[f"{pattern.name} ({pattern.pattern}, {slug})"] = Cost(
                    len(queries), len(response.getvalue())
                )
        transaction.set_rollback(True)
    return found


@pytest.mark.slow
def test_queries_stay_equal_and_bytes_grow_no_faster_than_the_world(organiser, administrator):
    small, large = (costs(organiser, administrator, crowd) for crowd in (SMALL, LARGE))
    assert len(small) > 250
    faults = [
        f"{url}: {small[url]} became {large[url]}"
        for url in small
        if large[url].queries != small[url].queries or large[url].bytes > small[url].bytes * LARGE / SMALL
    ]
    assert not faults, "\n".join(faults)
