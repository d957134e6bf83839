"""Every page, rendered afresh after a change: its cost in floor requests, its queries, and the memory."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import truediv
from statistics import median

from scripts.benchmarks.stage import (
    ENTRIES,
    GZIP,
    MOST_MEGABYTES,
    ONE_WORKER,
    floor_beside,
    floor_milliseconds,
    milliseconds,
    most_teams,
    on_one_core,
    peak_megabytes,
    played_final,
    size,
    usual_teams,
)
from scripts.benchmarks.targets import at_most
from tests.servers import ROOT, Server, Visitor, carded_referee, first_administrator, open_tables

_DESK, _REFEREE = "/events/final/desk/", "/events/final/referee/"
_SURVEY = "from scripts.benchmarks.season import print_survey; print_survey()"
_LISTED = 8


class _Site:
    """The played final in its season, with an organiser and a referee."""

    def __init__(self, server: Server, floor: Server) -> None:
        self.floor = floor
        self.desk = first_administrator(server)
        self.phone = carded_referee(self.desk, "final", "Margot")
        self.tables = open_tables(self.desk, "final")
        survey = json.loads(server.run("shell", "--no-imports", "-c", _SURVEY).stdout)
        self.addresses: list[str] = survey["addresses"]
        self.queries: dict[str, int] = survey["queries"]
        self.desk.headers = self.phone.headers = GZIP

    def cost(self, address: str) -> float:
        """The wait for a page just after a change, in floor requests."""
        reader: Visitor = self.phone if address == _REFEREE else self.desk
        announcement = f"/events/{'regional-1' if 'regional-1' in address else 'final'}/desk/announcement/"
        reader.arrive(address)
        times, floors = [], []
        for n in range(size(7, quick=1)):
            assert self.desk.post(announcement, text=f"{n} {address}"[:200]).status == 302
            times.append(milliseconds(lambda: reader.arrive(address)))
            floors.append(floor_milliseconds(self.floor))
        # Each pass has its own ratio, since a virtual machine's speed changes from one second to the next.
        return median(map(truediv, times, floors))

    def costs(self, addresses: Iterable[str]) -> dict[str, float]:
        """Those pages, then the two busiest with a late entry in conflict at each table."""
        costs = {address: self.cost(address) for address in addresses}
        for table in self.tables:
            late = table | {"key": f"late-{table['game']}", "amends": 0, "score": 3}
            assert not json.loads(self.phone.post(ENTRIES, **late).text)["counts"]
        return costs | {
            f"{each} with a conflict at each table": self.cost(each) for each in (_DESK, _REFEREE)
        }


@contextmanager
def _site(teams: int) -> Iterator[tuple[Server, _Site]]:
    with (
        on_one_core(),
        played_final(teams, PYTHONPATH=str(ROOT), **ONE_WORKER) as server,
        floor_beside(server) as floor,
    ):
        yield server, _Site(server, floor)


def measure() -> Iterator[str]:
    teams = usual_teams()
    with _site(teams) as (server, usual):
        for address in usual.addresses:
            usual.desk.get(address)
        costs = usual.costs(usual.queries)
        limit = 100 if server.environment["DATABASE_URL"] else 60
        yield f"{len(costs)} pages at {teams} teams: the slowest, the board, the desk and the referee's page"
        for place, page in enumerate(sorted(costs, key=costs.get, reverse=True)):
            if place < _LISTED or costs[page] > limit or page in ("/events/final/", _DESK, _REFEREE):
                yield at_most(f"{teams} teams, {page}", costs[page], limit, "floor requests")
        what = f"{teams} teams, peak memory after every page, paper and download"
        yield at_most(what, peak_megabytes(server), MOST_MEGABYTES, "MB")
    teams = most_teams()
    with _site(teams) as (server, large):
        for page, cost in large.costs([_DESK, _REFEREE]).items():
            yield at_most(f"{teams} teams, {page}", cost, 200, "floor requests")
    grown = [page for page, count in usual.queries.items() if large.queries.get(page, 0) > count]
    yield from (f"{page}: {usual.queries[page]} queries, then {large.queries[page]}" for page in grown)
    yield at_most(f"pages that ask more queries at {teams} teams", len(grown), 0)
