"""Requests a second against the floor, and the weight of the board's first load."""

import gzip
import re
import subprocess
from collections.abc import Iterator
from statistics import median

from scripts.benchmarks.stage import BOARD, GZIP, ONE_WORKER, floor_beside, played_final, size, usual_teams
from scripts.benchmarks.targets import at_least, at_most
from tests.servers import Server


def rate(url: str) -> float:
    command = ["wrk", "-t1", "-c32", "-d2s", "-H", "Accept-Encoding: gzip", url]
    report = subprocess.check_output(command, text=True)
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
    with played_final(usual_teams(), **ONE_WORKER) as server, floor_beside(server) as floor:
        yield at_most("the board's first load, gzipped", first_load(server) / 1000, 45, "KB")
        passes = [(rate(server.url + BOARD), rate(f"{floor.url}/")) for _ in range(size(5, quick=1))]
    yield f"the floor serves {median(bare for _, bare in passes):.0f} requests a second"
    yield at_least("the whole board, gzipped", median(board / bare for board, bare in passes), 1, "× floor")
