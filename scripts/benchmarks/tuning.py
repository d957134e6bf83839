"""What the switch interval and `mallopt` of `tournament/project/servers/running.py` gain."""

import json
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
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


def _save(desk: Visitor, table: dict[str, str]) -> None:
    assert json.loads(desk.post(ENTRIES, key=table["game"], score=30, reason="x", **table).text)["counts"]


def _under_large_pages(
    server: Server, desk: Visitor, tables: Iterator[dict[str, str]]
) -> tuple[float, float]:
    """The median save while large pages are rendered, one at a time, and the memory afterwards."""
    saves = []
    with server, ThreadPoolExecutor(4) as pool:
        # At once, so that the worker starts all its threads.
        list(pool.map(desk.arrive, ["/events/final/desk/settings/"] * 8))
        for page in _LARGE * len(passes(4)):
            rendering = pool.submit(desk.arrive, page)
            while not rendering.done():
                saves.append(milliseconds(lambda: _save(desk, next(tables))))
            rendering.result()
        return median(saves), peak_megabytes(server)


def measure() -> Iterator[str]:
    figures = []
    for command in (COMMAND, _without("_shorten_switch_interval"), _without("_share_one_heap")):
        with played_final(500, HANABI_WORKERS="1") as server:
            desk = first_administrator(server)
            tables = iter(open_tables(desk, "final"))
            server.stop()
            server.command = command
            figures.append(_under_large_pages(server, desk, tables))
    (save, memory), (slow_save, _), (_, wide_memory) = figures
    yield f"a save during a long render: {save:.0f} ms, and {slow_save:.0f} with Python's own switch interval"
    yield at_most("the short switch interval", save / slow_save, 0.9, "× the time without it")
    yield f"a worker's peak at 500 teams: {memory:.0f} MB, and {wide_memory:.0f} without mallopt"
    yield at_most("mallopt", memory / wide_memory, 0.9, "× the memory without it")
