"""How long an import keeps a referee of another event waiting, on a laptop."""

import json
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from html import unescape
from time import monotonic, sleep
from typing import Any

from scripts.benchmarks.stage import ENTRIES, most_teams, peak_megabytes, played_final, size
from scripts.benchmarks.targets import at_most
from tests.servers import PATIENCE, Reply, Server, Visitor, carded_referee, first_administrator, open_tables

_HIDDEN_FIELD = re.compile(r'type="hidden"\s+name="(\w+)"\s+value="([^"]*)"')


def played_file() -> bytes:
    with played_final(most_teams()) as server:
        return json.dumps(json.loads(server.run("export_event", "final").stdout) | {"slug": "large"}).encode()


def largest_file() -> bytes:
    """Every list is at the limit that docs/event-file.md states, but for deals and recordings."""
    count = most_teams()
    teams = [
        {"name": f"Équipe {n}", "players": [f"Joueur {n}-{p}" for p in range(4)]}
        | ({"status": "waiting"} if n >= count else {})
        for n in range(2 * count)
    ]
    entry = {"at": "2027-04-10T14:00:00+02:00", "authority": "referee", "code": "sheet.recorded"}
    file = {
        "format": 1,
        "slug": "large",
        "name": "Large",
        "phase": "regional",
        "date": "2027-04-10",
        "teams": teams,
        "parties": [{"players": [f"Seul {n}"]} for n in range(4 * count)],
        "staff": [{"id": n, "name": f"Arbitre {n}"} for n in range(size(2400, quick=10))],
        "rounds": [_round(count) for _ in range(20)],
        "tie_decisions": [{"order": [1, 2], "method": "lots"}] * 500,
        "journal": [entry | {"author_id": 1, "facts": {"round": 1, "table": 1, "score": 20}}]
        * size(25_000, quick=100),
    }
    return json.dumps(file).encode()


def _round(teams: int) -> dict[str, Any]:
    sheet = {"referee": "Arbitre 1", "score": 20, "stacks": dict.fromkeys("KRBYG", 4), "author_id": 2}
    conflict = {"kind": "sheet", "cause": "closed", "round": 1, "table": 1, "values": {"score": 3}}
    incidents = {"penalties": [{"offence": "sign", "sanction": "red"}], "conflicts": [conflict]}
    tables = [
        {"number": n + 1, "pairs": [{"team": f"Équipe {n}", "pair": letter} for letter in "AB"]}
        for n in range(teams)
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


class _Referee:
    """Corrects one sheet ten times a second. As a phone does, it sends an entry until it is answered."""

    def __init__(self, desk: Visitor) -> None:
        self.phone, self.table = carded_referee(desk, "final", "Rémi"), open_tables(desk, "final")[0]
        self.keys: list[str] = []
        self.longest_wait = 0.0

    def saving_during(self, request: Callable[[], Reply]) -> Reply:
        with ThreadPoolExecutor(1) as pool:
            answer = pool.submit(request)
            while not answer.done():
                self._save()
                sleep(0.1)
        return answer.result()

    def _save(self) -> None:
        version, start = int(self.table["amends"]) + len(self.keys), monotonic()
        sheet = self.table | {"key": f"k{version}", "amends": version, "reason": "x", "score": version % 30}
        while (reply := self.phone.post(ENTRIES, **sheet)).status == 503 and monotonic() < start + PATIENCE:
            sleep(1)
        assert json.loads(reply.text)["counts"]
        self.keys.append(sheet["key"])
        self.longest_wait = max(self.longest_wait, monotonic() - start)


def _imported_twice(server: Server, file: bytes) -> _Referee:
    """Previews and imports the file, then does the same to replace the event with it."""
    desk = first_administrator(server)
    referee = _Referee(desk)
    for path, slug in (("/new/upload/", ""), ("/events/large/desk/files/replace/", "large")):
        preview = referee.saving_during(partial(desk.upload, path, "large.json", file))
        fields = {name: unescape(value) for name, value in _HIDDEN_FIELD.findall(preview.text)}
        fields |= {"confirm": slug, "csrfmiddlewaretoken": ""}
        assert referee.saving_during(partial(desk.post, path, **fields)).status == 302, path
    return referee


def measure() -> Iterator[str]:
    for name, file, limit in (
        (f"{most_teams()} teams and four rounds", played_file(), 2),
        ("a file at every limit", largest_file(), None),
    ):
        with played_final(8) as server:
            referee = _imported_twice(server, file)
            yield (
                f"{name}: {len(file) / 2**20:.1f} MB; the slowest of {len(referee.keys)} saves takes "
                f"{referee.longest_wait:.1f} s, and memory peaks at {peak_megabytes(server):.0f} MB"
            )
            stored = server.run("export_event", "final").stdout
        if limit:
            yield at_most(f"{name}, the slowest save", referee.longest_wait, limit, "s")
        yield at_most(f"{name}, saves lost", sum(f'"{key}"' not in stored for key in referee.keys), 0)
