"""How long the largest valid event file keeps a referee of another event waiting."""

import json
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from time import monotonic, sleep
from typing import Any

from scripts.benchmarks.stage import ENTRIES, played_final
from scripts.benchmarks.targets import at_most
from tests.servers import Reply, Visitor, carded_referee, first_administrator, open_tables

_REPLACE = "/events/large/desk/files/replace/"


def largest_file() -> bytes:
    """Every list is at the limit that docs/event-file.md states, but for deals and recordings."""
    teams = [
        {"name": f"Équipe {n}", "players": [f"Joueur {n}-{p}" for p in range(4)]}
        | ({"status": "waiting"} if n >= 500 else {})
        for n in range(1000)
    ]
    entry = {"at": "2027-04-10T14:00:00+02:00", "authority": "referee", "code": "sheet.recorded"}
    file = {
        "format": 1,
        "slug": "large",
        "name": "Large",
        "phase": "regional",
        "date": "2027-04-10",
        "teams": teams,
        "parties": [{"players": [f"Seul {n}"]} for n in range(2000)],
        "staff": [{"id": n, "name": f"Arbitre {n}"} for n in range(2400)],
        "rounds": [_round() for _ in range(20)],
        "tie_decisions": [{"order": [1, 2], "method": "lots"}] * 500,
        "journal": [entry | {"author_id": 1, "facts": {"round": 1, "table": 1, "score": 20}}] * 25_000,
    }
    return json.dumps(file).encode()


def _round() -> dict[str, Any]:
    sheet = {"referee": "Arbitre 1", "score": 20, "stacks": dict.fromkeys("KRBYG", 4), "author_id": 2}
    conflict = {"kind": "sheet", "cause": "closed", "round": 1, "table": 1, "values": {"score": 3}}
    incidents = {"penalties": [{"offence": "sign", "sanction": "red"}], "conflicts": [conflict]}
    tables = [
        {"number": n + 1, "pairs": [{"team": f"Équipe {n}", "pair": letter} for letter in "AB"]}
        for n in range(500)
    ]
    return {
        "seating": "teams",
        "variant": "five-colours",
        "voided": [table | {"void_reason": "Paquet mal monté"} for table in tables[:50]],
        "tables": [
            table | ({"sheet": sheet | {"earlier": [sheet]}} | incidents if n % 2 else {"sheet": sheet})
            for n, table in enumerate(tables)
        ],
    }


def _hidden(page: Reply, *names: str) -> dict[str, str]:
    return {name: re.findall(rf'name="{name}"\s+value="([^"]*)"', page.text)[0] for name in names}


class _Referee:
    def __init__(self, phone: Visitor, table: dict[str, str]) -> None:
        self.phone, self.table, self.versions = phone, table, count(int(table["amends"]))
        self.lines: list[str] = []

    def saving_during(self, step: str, request: Callable[[], Reply]) -> Reply:
        """Corrects a sheet ten times a second until the request is answered."""
        began, longest = monotonic(), 0.0
        with ThreadPoolExecutor(1) as pool:
            answer = pool.submit(request)
            while not answer.done():
                version, start = next(self.versions), monotonic()
                sheet = self.table | {"key": f"k{version}", "amends": version, "reason": "x"}
                assert json.loads(self.phone.post(ENTRIES, score=version % 30, **sheet).text)["counts"]
                longest = max(longest, monotonic() - start)
                sleep(0.1)
        assert answer.result().status in (200, 302), step
        self.lines.append(
            at_most(f"slowest save during the {step} ({monotonic() - began:.0f} s)", longest, 2, "s")
        )
        return answer.result()


def measure() -> Iterator[str]:
    file = largest_file()
    # One worker, as on Windows, so that the saves always share their process with the import.
    with played_final(teams=8, HANABI_WORKERS="1") as server:
        desk = first_administrator(server)
        referee = _Referee(carded_referee(desk, "final", "Rémi"), open_tables(desk, "final")[0])
        for step, path, slug in (("import", "/new/upload/", ""), ("replace", _REPLACE, "large")):
            _upload(referee, desk, file, step, path, slug)
        referee.saving_during("deletion", lambda: desk.post("/events/large/desk/delete/", name="Large"))
        deletion = _hidden(desk.get("/account/deleted/"), "deletion")
        referee.saving_during("undoing of the deletion", lambda: desk.post("/account/deleted/", **deletion))
        statuses = [Path(f"/proc/{pid}/status").read_text() for pid in server.workers()]
    peak = max(int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) for status in statuses)
    yield f"a file of {len(file) / 2**20:.1f} MB; a worker's memory peaks at {peak / 1024:.0f} MB"
    yield from referee.lines


def _upload(referee: _Referee, desk: Visitor, file: bytes, step: str, path: str, slug: str) -> None:
    page = referee.saving_during(f"preview of the {step}", lambda: desk.upload(path, "large.json", file))
    fields = _hidden(page, "carried", "revision")
    assert referee.saving_during(step, lambda: desk.post(path, confirm=slug, **fields)).status == 302
