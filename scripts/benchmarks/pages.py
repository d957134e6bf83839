"""Every page, rendered afresh after a change, in floor requests, at 88 teams and at 500."""

import json
from collections.abc import Iterator
from operator import truediv
from statistics import median

from scripts.benchmarks.stage import (
    ENTRIES,
    GZIP,
    floor_beside,
    floor_milliseconds,
    milliseconds,
    on_one_core,
    passes,
    peak_megabytes,
    played_final,
    processor_seconds,
)
from scripts.benchmarks.targets import at_most
from tests.servers import ROOT, Server, Visitor, carded_referee, first_administrator, open_tables

_DESK, _REFEREE = "/events/final/desk/", "/events/final/referee/"
_LIST_ADDRESSES = "from scripts.benchmarks.season import print_addresses; print_addresses()"
_PASSES = 11
# At 500 teams, only the desk and the referee's page have a target. Pages under this many go unlisted.
_WORTH_LISTING = 25


def _is_page(desk: Visitor, address: str | None) -> bool:
    """Leaves out buttons, downloads and paper. It also warms the page's templates."""
    if address is None or "/paper/" in address.removesuffix("/paper/"):
        return False
    reply = desk.get(address)
    return reply.status == 200 and reply.headers.get_content_type() == "text/html"


def _cost(server: Server, floor: Server, desk: Visitor, reader: Visitor, address: str) -> tuple[float, float]:
    """The wait in floor requests, and the server's CPU time in milliseconds."""
    times, floors, spent = [], [], []
    announcement = f"/events/{'regional-1' if 'regional-1' in address else 'final'}/desk/announcement/"
    for n in passes(_PASSES):
        # A new revision, so that no cache of whole pages answers.
        assert desk.post(announcement, text=f"{n} {address}"[:200]).status == 302
        before = processor_seconds(server)
        times.append(milliseconds(lambda: reader.arrive(address)))
        spent.append(processor_seconds(server) - before)
        floors.append(floor_milliseconds(floor))
    # Each pass has its own ratio, since a virtual machine's speed changes from one second to the next.
    return median(map(truediv, times, floors)), median(spent) * 1000


def _costs(server: Server, floor: Server) -> Iterator[tuple[str, float, float]]:
    desk = first_administrator(server)
    phone = carded_referee(desk, "final", "Margot")
    tables = open_tables(desk, "final")
    addresses = json.loads(server.run("shell", "--no-imports", "-c", _LIST_ADDRESSES).stdout)
    desk.headers = phone.headers = GZIP
    # A regional's desk also checks its finalist against the standings.
    candidates = dict.fromkeys([*addresses.values(), "/events/regional-1/desk/"])
    for address in [each for each in candidates if _is_page(desk, each)]:
        yield address, *_cost(server, floor, desk, phone if address == _REFEREE else desk, address)
    for table in tables:
        reply = phone.post(ENTRIES, **table | {"key": f"late-{table['game']}", "amends": 0, "score": 3})
        assert not json.loads(reply.text)["counts"]
    for address, reader in ((_DESK, desk), (_REFEREE, phone)):
        yield f"{address} with an entry set aside at each table", *_cost(server, floor, desk, reader, address)


def measure() -> Iterator[str]:
    for teams in (88, 500):
        with (
            on_one_core(),
            played_final(teams, HANABI_WORKERS="1", PYTHONPATH=str(ROOT)) as server,
            floor_beside(server) as floor,
        ):
            for page, cost, time in _costs(server, floor):
                what, unit = f"{teams} teams, {page}", f"floor requests, {time:.0f} ms of CPU"
                if teams == 88 or page.split()[0] in (_DESK, _REFEREE):
                    yield at_most(what, cost, 25 if teams == 88 else 100, unit)
                elif cost > _WORTH_LISTING:
                    yield f"       {what}: {cost:.0f} {unit}"
            yield at_most(f"{teams} teams, the worker's peak memory", peak_megabytes(server), 120, "MB")
