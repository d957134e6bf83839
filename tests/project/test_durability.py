"""No acknowledged sheet is lost or doubled, on whichever database the run uses."""

import contextlib
import http.client
import json
import random
import resource
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.servers import (
    PATIENCE,
    Server,
    carded_referee,
    eventually,
    first_administrator,
    load_event,
    no_room_to_write,
    open_tables,
    scratch_database,
    with_final,
)

ENTRIES = "/events/final/referee/entries/"
REFEREES, KILLS = 50, 20
CUT_OFF = (OSError, http.client.HTTPException)

pytestmark = pytest.mark.slow


def site(folder, url, **variables):
    """A hosted site's server on PostgreSQL, and a laptop's on SQLite."""
    return Server(folder, DATABASE_URL=url, HANABI_SERVER="gunicorn" if url else "waitress", **variables)


class Room:
    def __init__(self, server):
        self.desk = first_administrator(server)
        self.phones = [carded_referee(self.desk, "final", f"Arbitre {n}") for n in range(REFEREES)]
        self.tables = {round: open_tables(self.desk, "final", round) for round in range(1, 5)}
        self.round = 1
        self.acknowledged = {}
        self.cut_off = 0
        self.over = threading.Event()

    def referee(self, seed):
        rng = random.Random(seed)
        while not self.over.is_set():
            sheet = {"key": uuid.uuid4().hex, "score": rng.randint(0, 25), "reason": "Recompté"}
            self.deliver(self.phones[seed], sheet | rng.choice(self.tables[self.round]))

    def deliver(self, phone, sheet):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                reply = phone.post(ENTRIES, **sheet)
            except CUT_OFF as error:
                self.cut_off += not isinstance(error, ConnectionRefusedError)
                time.sleep(0.3)
                continue
            assert reply.status == 200, reply.text
            self.acknowledged[json.loads(reply.text)["key"]] = sheet["score"]
            return
        raise AssertionError("The server never came back.")

    def organise(self):
        """Redraws each round as it opens, under the referees' feet, and closes and reopens it."""
        while not self.over.is_set():
            with contextlib.suppress(*CUT_OFF):
                page, following = f"/events/final/desk/rounds/{self.round}/", self.round % 4 + 1
                self.tables[self.round] = tables = (
                    open_tables(self.desk, "final", self.round) or self.tables[self.round]
                )
                if all(table["amends"] != "0" for table in tables):
                    self.desk.post(f"/events/final/desk/rounds/{following}/redraw/")
                    self.desk.post(f"/events/final/desk/rounds/{following}/reopen/", reason="Encore")
                    self.desk.post(page + "close/")
                    self.round = following
            time.sleep(0.1)

    def wait_for_more(self, count):
        wanted = len(self.acknowledged) + count
        eventually(lambda: len(self.acknowledged) >= wanted)


def stored_scores(node):
    """Every sheet, version and conflict of an export, as (key, score)."""
    if isinstance(node, dict) and "key" in node:
        yield node["key"], node.get("values", node)["score"]
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from stored_scores(child)


def test_fifty_referees_and_twenty_kills_lose_and_double_nothing(tmp_path):
    with scratch_database() as url, site(tmp_path, url) as server:
        load_event(server, 8)
        room = Room(server)
        with ThreadPoolExecutor(REFEREES + 1) as pool:
            work = [pool.submit(room.organise), *(pool.submit(room.referee, n) for n in range(REFEREES))]
            try:
                eventually(lambda: room.round > 1)
                for _ in range(KILLS):
                    room.wait_for_more(10)
                    server.kill()
                    server.start()
            finally:
                room.over.set()
            for each in work:
                each.result()
        export = json.loads(server.run("export_event", "final").stdout)
    assert Counter(stored_scores(export)) == Counter(room.acknowledged.items())
    assert room.cut_off >= KILLS
    happened = {entry["code"] for entry in export["journal"]}
    assert happened >= {
        "round.closed",
        "round.redrawn",
        "sheet.recorded",
        "sheet.corrected",
        "conflict.raised",
    }


@contextlib.contextmanager
def database_away(url):
    cluster, name = url.rsplit("/", 1)
    with psycopg.connect(f"{cluster}/postgres", autocommit=True) as connection:
        connection.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        connection.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name]
        )
        yield
        connection.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="It needs Linux.")
def test_a_failed_write_is_an_error_and_never_a_false_saved(tmp_path):
    with scratch_database() as url, with_final(site(tmp_path, url, HANABI_WORKERS="1")) as server:
        phone = carded_referee(first_administrator(server), "final", "Rémi")
        sheet = {"key": "only", "score": 21, **open_tables(phone, "final")[0]}
        with database_away(url) if url else no_room_to_write(server):
            reply = phone.post(ENTRIES, **sheet)
        assert reply.status == 503
        assert ("Its database is not answering" if url else "The disk is full") in reply.text
        assert list(stored_scores(json.loads(server.run("export_event", "final").stdout))) == []
        assert json.loads(phone.post(ENTRIES, **sheet).text)["key"] == "only"
        assert list(stored_scores(json.loads(server.run("export_event", "final").stdout))) == [("only", 21)]
