"""The real server with a played final on it, the floor beside it, and the ways to time them."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import clock_gettime, perf_counter

from tests.servers import ROOT, Server, load_event, scratch_database

BOARD = "/events/final/?lang=fr"
ENTRIES = "/events/final/referee/entries/"
GZIP = {"Accept-Encoding": "gzip"}
# For whatever is compared with the floor. Of two workers, one often accepts every connection, at random.
ONE_WORKER = {"HANABI_SERVER": "gunicorn", "HANABI_WORKERS": "1"}
MOST_MEGABYTES = 160

# The command line fills these in.
options = Namespace(quick=False)


def size(full: int, *, quick: int) -> int:
    return quick if options.quick else full


def usual_teams() -> int:
    return size(88, quick=8)


def most_teams() -> int:
    return size(500, quick=16)


@contextmanager
def played_final(teams: int, **variables: str) -> Iterator[Server]:
    """Every sheet of four rounds is in. The last round is still open, so that referees can correct it.

    It is on PostgreSQL when DATABASE_URL says so, in a database of its own.
    """
    with TemporaryDirectory() as folder, scratch_database() as url:
        server, random = Server(folder, DATABASE_URL=url, **variables), Random(1)
        load_event(server, teams)
        event = json.loads(server.run("export_event", "final").stdout)
        for round in event["rounds"]:
            for table in round["tables"]:
                table["sheet"] = {"referee": "Margot", "score": random.randint(14, 25)}
        event["rounds"][-1]["state"] = "playing"
        (file := server.folder / "played.json").write_text(json.dumps(event))
        server.run("import_event", file, "--replace")
        with server:
            yield server


def floor_beside(server: Server) -> Server:
    command = [sys.executable, "-m", "scripts.benchmarks.floor"]
    return Server(server.folder / "floor", command=command, PYTHONPATH=str(ROOT), **ONE_WORKER)


@contextmanager
def on_one_core() -> Iterator[None]:
    """Keeps this process, and those that it starts, on one core.

    A virtual machine's cores can differ in speed by two times, for seconds on end. A ratio of two waits means
    something only if both were served by the same core.
    """
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def milliseconds(action: Callable[[], object]) -> float:
    start = perf_counter()
    action()
    return (perf_counter() - start) * 1000


def floor_milliseconds(floor: Server) -> float:
    """One floor request, now: the median of 25 on one connection. Take it next to what it measures."""
    with closing(HTTPConnection("127.0.0.1", floor.port)) as connection:

        def request() -> None:
            connection.request("GET", "/")
            assert connection.getresponse().read()

        return median(milliseconds(request) for _ in range(25))


def processor_seconds(server: Server) -> float:
    """The CPU time that the server's processes have used so far."""
    # This is how Linux numbers the CPU clock of a process.
    return sum(clock_gettime(~pid << 3 | 2) for pid in (server.process.pid, *server.workers()))


def peak_megabytes(server: Server) -> float:
    """The most memory that a process that serves has had."""
    statuses = [Path(f"/proc/{pid}/status").read_text() for pid in server.workers() or [server.process.pid]]
    return max(int(status.partition("VmHWM:")[2].split()[0]) for status in statuses) / 1024
