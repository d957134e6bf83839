"""Requests a second against the floor, and the weight of the board's first load."""

import gzip
import re
import subprocess
from collections.abc import Iterator
from statistics import median

from scripts.benchmarks.stage import BOARD, GZIP, floor_beside, passes, played_final
from scripts.benchmarks.targets import at_least, at_most
from tests.servers import Server

PASSES = 5
SECONDS = 2


def rate(url: str, headers: dict[str, str]) -> float:
    options = [part for name, value in headers.items() for part in ("-H", f"{name}: {value}")]
    report = subprocess.check_output(["wrk", "-t1", "-c32", f"-d{SECONDS}s", *options, url], text=True)
    assert "Non-2xx" not in report, report
    return float(report.partition("Requests/sec:")[2].split()[0])


def first_load(server: Server) -> int:
    """The page, what it links, and what its styles load. The full font is for the projector only."""
    waiting, sizes = [BOARD], {}
    for path in waiting:
        reply = server.get(path, GZIP)
        assert reply.status == 200, path
        sizes[path] = len(reply.body)
        if reply.headers.get_content_type() in ("text/html", "text/css"):
            text = (gzip.decompress(reply.body) if reply.headers["Content-Encoding"] else reply.body).decode()
            found = re.findall(r'"(?:/static|\.\.)(/[^"]+)"', text)
            waiting += {f"/static{name}" for name in found if "inter-latin" not in name} - set(waiting)
    return sum(sizes.values())


def measure() -> Iterator[str]:
    # With two workers, one often accepts every connection of a pass, which halves that pass at random.
    with played_final(HANABI_WORKERS="1") as server, floor_beside(server, HANABI_WORKERS="1") as floor:
        known = {"If-None-Match": server.get(BOARD).headers["ETag"]}
        asked = [(f"{floor.url}/", GZIP), (server.url + BOARD, GZIP | known), (server.url + BOARD, GZIP)]
        rates = [[rate(*each) for each in asked] for _ in passes(PASSES)]
        bare, poll, board = map(median, zip(*rates, strict=True))
        yield f"requests a second: {bare:.0f} for the floor, {poll:.0f} polls, {board:.0f} whole boards"
        yield at_least("a poll with nothing new", poll / bare, 0.9, "× floor")
        yield at_least("the whole board, gzipped", board / bare, 0.8, "× floor")
        yield at_most("the board's first load, gzipped", first_load(server) / 1000, 45, "KB")
