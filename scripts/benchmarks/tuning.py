"""What the switch interval and `mallopt` of `tournament/project/servers/running.py` gain."""

import json
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count
from statistics import median

from scripts.benchmarks.stage import ENTRIES, milliseconds, passes, peak_megabytes, played_final
from scripts.benchmarks.targets import at_most
from tests.servers import COMMAND, ROOT, Server, Visitor, first_administrator, open_tables

_LARGE = [f"/events/final/desk/{page}" for page in ("files/event.json", "paper/rounds/4/sheets/", "teams/")]


def _without(function: str) -> list[str]:
    """The command, with one function of `running` doing nothing."""
    lines = [
        f"import sys; sys.path.insert(0, {str(ROOT)!r})",
        "from tournament.project import cli",
        "from tournament.project.servers import running",
        f"assert running.{function}; running.{function} = lambda: None",
        "cli.main()",
    ]
    return [sys.executable, "-c", "\n".join(lines)]


def _sheets(table: dict[str, str]) -> Iterator[dict[str, object]]:
    for version in count(int(table["amends"])):
        yield table | {"key": f"k{version}", "amends": version, "score": version % 30, "reason": "x"}


def _under_large_pages(server: Server, desk: Visitor, sheets: Iterator[dict]) -> tuple[float, float]:
    """The median save while large pages are rendered, one at a time, and the memory afterwards."""
    saves = []

    def save() -> None:
        assert json.loads(desk.post(ENTRIES, **next(sheets)).text)["counts"]

    with server, ThreadPoolExecutor(4) as pool:
        # At once, so that the worker starts all its threads.
        list(pool.map(desk.arrive, ["/events/final/desk/settings/"] * 8))
        for page in _LARGE * len(passes(3)):
            rendering = pool.submit(desk.arrive, page)
            while wait([rendering], timeout=0.1).not_done:
                saves.append(milliseconds(save))
            rendering.result()
        return median(saves), peak_megabytes(server)


def measure() -> Iterator[str]:
    figures = []
    with played_final(500, HANABI_WORKERS="1") as server:
        desk = first_administrator(server)
        sheets = _sheets(open_tables(desk, "final")[0])
        server.stop()
        for command in (COMMAND, _without("_shorten_switch_interval"), _without("_share_one_heap")):
            server.command = command
            figures.append(_under_large_pages(server, desk, sheets))
    (save, memory), (slow_save, _), (_, wide_memory) = figures
    yield f"a save during a long render: {save:.0f} ms, and {slow_save:.0f} with Python's own switch interval"
    yield at_most("the short switch interval", save / slow_save, 0.9, "× the time without it")
    yield f"a worker's peak at 500 teams: {memory:.0f} MB, and {wide_memory:.0f} without mallopt"
    yield at_most("mallopt", memory / wide_memory, 0.9, "× the memory without it")
