"""Requests a second against the floor, and the weight of the board's first load."""

import gzip
import re
import subprocess
from collections.abc import Iterator
from statistics import median

from scripts.benchmarks.stage import BOARD, GZIP, floor_beside, played_final
from tests.servers import Server

PASSES = 7
SECONDS = 3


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
        targets = {
            "floor": (floor.url + "/", GZIP),
            "poll with nothing new": (
                server.url + BOARD,
                GZIP | {"If-None-Match": server.get(BOARD).headers["ETag"]},
            ),
            "whole board, gzipped": (server.url + BOARD, GZIP),
        }
        passes = [{name: rate(*target) for name, target in targets.items()} for _ in range(PASSES)]
        medians = {name: median(each[name] for each in passes) for name in targets}
        for name, value in medians.items():
            yield f"{name}: {value:.0f} requests/s, {value / medians['floor']:.2f} × floor"
        yield f"first load, gzipped: {first_load(server) / 1000:.1f} KB"
