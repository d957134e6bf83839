"""A full room on a laptop: waitress, with the 500 connections that Windows allows it."""

import asyncio
from collections.abc import Iterator
from functools import partial
from statistics import quantiles

from scripts.benchmarks.crowd import Crowd, Endpoint
from scripts.benchmarks.stage import (
    MOST_MEGABYTES,
    peak_megabytes,
    played_final,
    processor_seconds,
    size,
    usual_teams,
)
from scripts.benchmarks.targets import at_most
from tests.servers import Server, Visitor, carded_referee, first_administrator, open_tables
from tournament.project.servers.open_files import allowed_connections

_ISSUE_LINKS = """
from tournament.models import Team
from tournament.registration.sign_up import new_link
print(*(f"/links/team/{new_link(team)}/" for team in Team.objects.all()))
"""


def seconds() -> int:
    return size(40, quick=5)


def judged(
    name: str, server: Server, crowd: Crowd, *, showing_seconds: int, desk: Visitor | None = None
) -> Iterator[str]:
    """Plays the room, with 50 referees at most. A caller that brings its `desk` keeps the last table."""
    assert allowed_connections(crowd.phones + 500, threads=0) > crowd.phones, "Raise `ulimit -n`."
    shared = slice(-1 if desk else None)
    desk = desk or first_administrator(server, (crowd.upstream or crowd.endpoint).headers)
    tables = open_tables(desk, "final")[shared][:50]
    referees = [(carded_referee(desk, "final", f"Arbitre {each['table']}").cookies, each) for each in tables]
    cores = asyncio.run(crowd.run(referees, partial(processor_seconds, server))) / crowd.seconds
    yield (
        f"{name}: {sum(map(len, crowd.polls))} timed polls, and {len(crowd.save_times)} saves with a 95th "
        f"percentile of {saves_p95(crowd):.0f} ms, for {cores:.2f} of a core"
    )
    yield from (f"{count} × {failure}" for failure, count in (+crowd.failures).items())
    yield at_most(f"{name}, failures", crowd.failures.total(), 0)
    yield at_most(f"{name}, from any save to any phone", crowd.slowest_showing(), showing_seconds, "s")
    yield at_most(f"{name}, peak memory", peak_megabytes(server), MOST_MEGABYTES, "MB")


def saves_p95(crowd: Crowd) -> float:
    return quantiles(crowd.save_times, n=20)[-1] * 1000


def measure() -> Iterator[str]:
    with played_final(usual_teams()) as server:
        crowd = Crowd(Endpoint(server.port), size(400, quick=20), seconds(), stalled=4)
        name = f"{crowd.phones} phones and {crowd.stalled} stalled"
        yield from judged(name, server, crowd, showing_seconds=3)
        yield at_most(f"{name}, a save's 95th percentile", saves_p95(crowd), 250, "ms")
    with played_final(usual_teams()) as server:
        links = server.run("shell", "--no-imports", "-c", _ISSUE_LINKS).stdout.split()
        crowd = Crowd(Endpoint(server.port), size(400, quick=20), seconds(), links=links)
        name = f"{crowd.phones} phones on My page"
        yield from judged(name, server, crowd, showing_seconds=3)
        yield at_most(f"{name}, a save's 95th percentile", saves_p95(crowd), 250, "ms")
        yield f"{name}: the games' details follow the total by {max(crowd.page_times):.1f} s at most"
    with played_final(usual_teams()) as server:
        crowd = Crowd(Endpoint(server.port), size(1000, quick=50), seconds())
        yield from judged(f"{crowd.phones} phones", server, crowd, showing_seconds=3)
