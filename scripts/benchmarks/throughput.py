"""Requests a second against the floor, and the weight of the board's first load."""

import gzip
import re
import subprocess
from collections.abc import Iterator
from statistics import median

from scripts.benchmarks.stage import BOARD, GZIP, floor_beside, floor_milliseconds, passes, played_final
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


def _against_floor(floor: Server, *asked: tuple[str, dict[str, str]]) -> list[float]:
    rates = [[rate(*each) for each in ((f"{floor.url}/", GZIP), *asked)] for _ in passes(PASSES)]
    bare, *ours = map(median, zip(*rates, strict=True))
    return [each / bare for each in ours]


def measure() -> Iterator[str]:
    # With two workers, one often accepts every connection of a pass, which halves that pass at random.
    with played_final(HANABI_WORKERS="1") as server, floor_beside(server, HANABI_WORKERS="1") as floor:
        url, known = server.url + BOARD, {"If-None-Match": server.get(BOARD).headers["ETag"]}
        poll, board, bare = _against_floor(floor, (url, GZIP | known), (url, GZIP), (url.split("?")[0], GZIP))
        yield at_least("a poll with nothing new", poll, 0.9, "× floor")
        yield at_least("the whole board, gzipped", board, 0.8, "× floor")
        yield at_most("the board's first load, gzipped", first_load(server) / 1000, 45, "KB")
        yield f"the whole board at the address without ?lang=: {bare:.2f} × floor"
    with played_final() as server, floor_beside(server) as floor:
        [board] = _against_floor(floor, (server.url + BOARD, GZIP))
        yield f"the whole board with two workers: {board:.2f} × floor"
        yield f"one floor request: {floor_milliseconds(floor):.2f} ms"
