"""Each kind of page, rendered afresh, as the event grows; and what its worker then weighs."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

from scripts.benchmarks.stage import played_final
from tests.servers import first_administrator

SIZES = (20, 200, 500)
PASSES = 3
PAGES = [
    *(f"/events/final/{page}" for page in ("", "draw/", "teams/1/", "projector/", "referee/")),
    *(f"/api/v1/events/final/{part}" for part in ("standings", "draws")),
    *(
        f"/events/final/desk/{page}"
        for page in ("", "teams/", "rounds/1/", "rounds/4/swap/", "rounds/4/referees/")
    ),
    *(
        f"/events/final/desk/{page}"
        for page in ("settings/privacy/", "journal/", "files/event.json", "files/all.xlsx")
    ),
    *(
        f"/events/final/desk/paper/{page}"
        for page in ("rounds/4/sheets/", "rounds/1/draw/", "signs/", "standings/")
    ),
]


def measure() -> Iterator[str]:
    times: dict[str, list[float]] = {page: [] for page in PAGES}
    peaks = []
    for teams in SIZES:
        with played_final(teams, HANABI_WORKERS="1") as server:
            desk = first_administrator(server)
            for page in PAGES:
                passes = []
                for n in range(PASSES):
                    desk.post("/events/final/desk/announcement/", text=n)
                    start = perf_counter()
                    assert desk.get(page).status == 200, page
                    passes.append((perf_counter() - start) * 1000)
                times[page].append(median(passes))
            [worker] = server.workers()
            status = Path(f"/proc/{worker}/status").read_text()
            peaks.append(int(status.partition("VmHWM:")[2].split()[0]) / 1024)
    yield f"{'teams':48}" + "".join(f"{teams:8}" for teams in SIZES)
    for name, figures in (
        *((f"{page} (ms)", each) for page, each in times.items()),
        ("worker's peak (MB)", peaks),
    ):
        yield f"{name:48}" + "".join(f"{figure:8.0f}" for figure in figures)
