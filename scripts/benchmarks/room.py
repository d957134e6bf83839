"""A full room under the default server, and its CPU time against another checkout's."""

import asyncio
from collections.abc import Generator, Iterator
from functools import partial
from statistics import median, quantiles

from scripts.benchmarks.crowd import Crowd, Door
from scripts.benchmarks.stage import options, other_checkout, played_final, processor_seconds
from scripts.benchmarks.targets import at_most
from tests.servers import Server, carded_referee, first_administrator, open_tables
from tournament.project.servers.open_files import allowed_connections

PHONES, _REFEREES = 1000, 50


def seconds() -> int:
    return 10 if options.quick else 40


def fill(server: Server, crowd: Crowd) -> float:
    """Plays the room, and gives the share of one core that the server used."""
    assert allowed_connections(crowd.phones + 500, threads=0) > crowd.phones, "Raise `ulimit -n`."
    desk = first_administrator(server, (crowd.behind or crowd.door).headers)
    cookies = [carded_referee(desk, "final", f"Arbitre {n}").cookies for n in range(_REFEREES)]
    referees = list(zip(cookies, open_tables(desk, "final")[:_REFEREES], strict=True))
    return asyncio.run(crowd.run(referees, partial(processor_seconds, server))) / crowd.seconds


def judged(name: str, server: Server, crowd: Crowd, showing_seconds: int = 3) -> Generator[str, None, float]:
    cores = fill(server, crowd)
    saves = [each * 1000 for each in crowd.save_times]
    yield f"{sum(map(len, crowd.polls))} polls of {crowd.phones} phones, and {len(saves)} saves"
    yield f"the server uses {cores:.2f} of a core; the median save takes {median(saves):.0f} ms"
    yield from (f"{count} × {failure}" for failure, count in (+crowd.failures).items())
    yield at_most(f"{name}, failures", crowd.failures.total(), 0)
    yield at_most(f"{name}, a save's 95th percentile", quantiles(saves, n=20)[-1], 250, "ms")
    yield at_most(f"{name}, from any save to any phone", crowd.slowest_showing(), showing_seconds, "s")
    return cores


def measure() -> Iterator[str]:
    with played_final() as server:
        ours = yield from judged("full room", server, Crowd(Door(server.port), PHONES, seconds()))
    if not options.against:
        yield "not judged: the CPU time, which needs --against"
        return
    with played_final(command=other_checkout()) as server:
        theirs = fill(server, crowd := Crowd(Door(server.port), PHONES, seconds()))
    yield f"the other checkout uses {theirs:.2f} of a core, for {sum(map(len, crowd.polls))} polls"
    yield at_most("full room, the server's CPU", ours / theirs, 0.5, "× the other checkout's")
