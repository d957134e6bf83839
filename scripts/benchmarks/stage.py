"""The real server with a played final on it, and the floor beside it."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from tempfile import TemporaryDirectory

from tests.servers import ROOT, Server, load_event

BOARD = "/events/final/?lang=fr"
ENTRIES = "/events/final/referee/entries/"
GZIP = {"Accept-Encoding": "gzip"}


@contextmanager
def played_final(teams: int = 88, **variables: str) -> Iterator[Server]:
    """Every sheet of four rounds is in. The last round is still open, so that referees can correct it."""
    with TemporaryDirectory() as folder:
        server, random = Server(folder, **variables), Random(1)
        load_event(server, teams)
        event = json.loads(server.run("export_event", "final").stdout)
        for round in event["rounds"]:
            for table in round["tables"]:
                table["sheet"] = {"referee": "Margot", "score": random.randint(14, 25)}
        event["rounds"][-1]["state"] = "playing"
        (file := server.folder / "played.json").write_text(json.dumps(event))
        server.run("import_event", file, "--replace")
        with server:
            yield server


def floor_beside(server: Server, **variables: str) -> Server:
    command = [sys.executable, "-m", "scripts.benchmarks.floor"]
    return Server(server.folder, command=command, PYTHONPATH=str(ROOT), **variables)
