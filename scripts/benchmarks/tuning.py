"""What each setting of the interpreter in `tournament/project/servers/running.py` gains, at 500 teams."""

import json
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count
from statistics import median
from typing import NamedTuple

from scripts.benchmarks.stage import ENTRIES, milliseconds, passes, peak_megabytes, played_final
from scripts.benchmarks.targets import at_most
from tests.servers import COMMAND, ROOT, Server, Visitor, first_administrator, open_tables

_LARGE = [f"/events/final/desk/{page}" for page in ("files/event.json", "paper/rounds/4/sheets/", "teams/")]
# For each function of `running`, the figure that it should lower.
_SETTINGS = {
    "_shorten_switch_interval": ("save", "a save while a large page is rendered, in ms"),
    "_share_one_heap": ("memory", "a worker's peak memory, in MB"),
}


class _Figures(NamedTuple):
    save: float
    memory: float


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


def _sheets(tables: list[dict[str, str]]) -> Iterator[dict[str, object]]:
    """Corrects each table in turn: one game with a thousand versions would slow the later runs down."""
    for turn in count():
        for table in tables:
            amends = int(table["amends"]) + turn
            yield table | {"key": f"{table['game']}-{turn}", "amends": amends, "score": turn, "reason": "x"}


def _under_large_pages(server: Server, desk: Visitor, sheets: Iterator[dict]) -> _Figures:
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
        return _Figures(median(saves), peak_megabytes(server))


def measure() -> Iterator[str]:
    runs: dict[str, list[_Figures]] = {function: [] for function in ("", *_SETTINGS)}
    with played_final(500, HANABI_WORKERS="1") as server:
        desk = first_administrator(server)
        sheets = _sheets(open_tables(desk, "final"))
        server.stop()
        for _ in passes(5):
            for function, figures in runs.items():
                server.command = _without(function) if function else COMMAND
                figures.append(_under_large_pages(server, desk, sheets))
    for function, (figure, what) in _SETTINGS.items():
        tuned, plain = (median(getattr(run, figure) for run in runs[each]) for each in ("", function))
        yield f"{what}: {tuned:.0f} with {function}, and {plain:.0f} without"
        yield at_most(function, tuned / plain, 0.9, "× the figure without it")
