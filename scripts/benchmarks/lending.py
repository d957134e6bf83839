"""A full room on a laptop that has borrowed its final, and a site to which twelve regionals send at once."""

import gzip
import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from random import Random
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic
from urllib.parse import urlencode

from scripts.benchmarks.crowd import Crowd, Endpoint
from scripts.benchmarks.room import judged, saves_p95, seconds
from scripts.benchmarks.stage import ENTRIES, played_final, size, usual_teams
from scripts.benchmarks.targets import at_least, at_most
from tests.lending.proxy import Proxy
from tests.servers import Server, Visitor, eventually, fetch, first_administrator, link_in, open_tables

_REGIONALS = 12
_REGIONAL_TEAMS = 24
# As a laptop's standing job.
_PAUSE_SECONDS = (2, 4)


def measure() -> Iterator[str]:
    yield from _borrowed_room()
    yield from _busy_site()


def _borrowed_room() -> Iterator[str]:
    with (
        played_final(usual_teams(), HANABI_SERVER="gunicorn") as site,
        TemporaryDirectory() as folder,
        Server(folder) as laptop,
        Proxy(site.port) as proxy,
    ):
        laptop.run("borrow_event", proxy.through(site.run("lend_event", "final").stdout))
        desk = first_administrator(laptop)
        crowd = Crowd(Endpoint(laptop.port), size(400, quick=20), seconds())
        name = f"{crowd.phones} phones on a borrowed final"
        # The room's referees have the first tables, and `_save` the last.
        with ThreadPoolExecutor() as pool:
            done = Event()
            waits = pool.submit(_waits_until, done, desk, site)
            try:
                yield from judged(name, laptop, crowd, showing_seconds=3, desk=desk)
            finally:
                done.set()
        yield at_most(f"{name}, a save's 95th percentile", saves_p95(crowd), 250, "ms")
        yield at_most(f"{name}, from a save to the site", max(waits.result()), 10, "s")
        proxy.is_down = True
        has_arrived = _save(desk, site)
        eventually(lambda: "not up to date" in desk.get("/events/final/desk/").text)
        proxy.is_down = False
        yield at_most("from the end of an outage to the site", _seconds_until(has_arrived), 60, "s")
        yield at_most("the largest update on the wire", max(proxy.sizes) / 1000, 100, "KB")


def _waits_until(done: Event, desk: Visitor, site: Server) -> list[float]:
    waits = []
    while not done.wait(1):
        waits.append(_seconds_until(_save(desk, site)))
    return waits


def _save(desk: Visitor, site: Server) -> Callable[[], bool]:
    """Corrects the last table's sheet on the laptop. Gives the test of whether the site shows it."""
    table = open_tables(desk, "final")[-1]
    score, key = int(table["amends"]) % 14, f"timed-{table['amends']}"
    assert json.loads(desk.post(ENTRIES, **table, key=key, score=score, reason="x").text)["counts"]
    return lambda: json.loads(site.get("/api/v1/events/final/sheets").text)[-1]["score"] == score


def _seconds_until(condition: Callable[[], bool]) -> float:
    start = monotonic()
    eventually(condition)
    return monotonic() - start


def _busy_site() -> Iterator[str]:
    with (
        played_final(usual_teams(), HANABI_SERVER="gunicorn") as site,
        ThreadPoolExecutor(_REGIONALS) as pool,
    ):
        release, done = site.run("--version").stdout.strip(), Event()
        lent = [_lent_regional(site, f"regional-{n}") for n in range(size(_REGIONALS, quick=2))]
        crowd = Crowd(Endpoint(site.port), size(400, quick=20), seconds())
        name = f"{crowd.phones} phones on a site to which {len(lent)} regionals send"
        taken = [pool.submit(_send_until, done, site, release, *each) for each in lent]
        try:
            yield from judged(name, site, crowd, showing_seconds=3)
        finally:
            done.set()
        # An update is an import, and has the same target.
        yield at_most(f"{name}, the slowest save", max(crowd.save_times), 2, "s")
        yield at_least(f"{name}, fewest updates taken from one", min(each.result() for each in taken), 1)


def _lent_regional(site: Server, slug: str) -> tuple[str, bytes]:
    """Its link's path, and an update in which every sheet is in."""
    teams = [{"name": f"Équipe {n}", "players": list("ABCD")} for n in range(_REGIONAL_TEAMS)]
    tables = [
        {"pairs": [{"team": team["name"], "pair": pair} for pair in "AB"], "sheet": {"score": 20}}
        for team in teams
    ]
    event = {"format": 1, "slug": slug, "name": slug, "phase": "regional", "date": "2027-04-10"}
    rounds = [{"seating": "teams", "variant": "five-colours", "tables": tables}] * 3
    (file := site.folder / "regional.json").write_text(json.dumps(event | {"teams": teams, "rounds": rounds}))
    site.run("import_event", file)
    path = link_in(site.run("lend_event", slug).stdout)
    return path, gzip.compress(site.run("export_event", slug).stdout.encode())


def _send_until(done: Event, site: Server, release: str, path: str, body: bytes) -> int:
    """Plays a laptop that always has something new. Gives how many updates the site took."""
    updates, random = 0, Random(path)
    while not done.wait(random.uniform(*_PAUSE_SECONDS)):
        query = urlencode({"release": release, "action": "update", "laptop": "a", "updates": updates})
        reply = fetch(site.port, f"{path}?{query}", {"Content-Type": "application/gzip"}, "POST", body)
        assert reply.status == 200, reply.text
        updates = json.loads(reply.text)["updates"]
    return updates
