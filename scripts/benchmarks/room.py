"""A full room: phones that poll the board while referees save sheets."""

import asyncio
import json
import resource
from bisect import bisect_left
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from math import inf
from random import Random
from statistics import median, quantiles
from time import monotonic

from scripts.benchmarks.stage import BOARD, ENTRIES, played_final
from tests.servers import Visitor, carded_referee, first_administrator, open_tables

TABLES = "/events/final/referee/?lang=fr"
PHONES, REFEREES = 1000, 50
SECONDS, POLL_SECONDS, REFEREE_POLL_SECONDS, SAVE_SECONDS = 40, 2, 4, 10


class Room:
    def __init__(self, port: int) -> None:
        self.port, self.end = port, monotonic() + SECONDS
        self.saving_until = inf
        self.failures = 0
        self.save_times: list[float] = []
        self.saved_at: list[float] = []
        # For each phone, when each poll left and when it was answered.
        self.polls: list[list[tuple[float, float]]] = []

    async def watch(self, path: str, random: Random, cookie: str = "") -> None:
        period = REFEREE_POLL_SECONDS if cookie else POLL_SECONDS
        await asyncio.sleep(random.uniform(0, period))
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        polls: list[tuple[float, float]] = []
        tag = '""'
        # Until one poll has left after the last save.
        while not polls or polls[-1][0] < self.saving_until:
            sent = monotonic()
            request = (
                f"GET {path} HTTP/1.1\r\nHost: venue\r\nAccept-Encoding: gzip\r\nIf-None-Match: {tag}\r\n"
            )
            writer.write(f"{request}Cookie: {cookie}\r\n\r\n".encode())
            status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = dict(line.split(": ", 1) for line in lines)
            if status.split()[1] == "200":
                await reader.readexactly(int(headers["Content-Length"]))
                tag = headers["ETag"]
            self.failures += status.split()[1] not in ("200", "304")
            polls.append((sent, monotonic()))
            await asyncio.sleep(sent + period - monotonic())
        writer.close()
        self.polls += [] if cookie else [polls]

    async def referee(self, phone: Visitor, table: dict[str, str], random: Random) -> None:
        await asyncio.sleep(POLL_SECONDS + random.uniform(0, SAVE_SECONDS))
        version = int(table["amends"])
        while (start := monotonic()) < self.end:
            sheet = table | {"key": f"{table['game']}-{version}", "amends": version, "reason": "x"}
            reply = await asyncio.to_thread(phone.post, ENTRIES, score=random.randint(0, 30), **sheet)
            self.failures += reply.status != 200 or not json.loads(reply.text)["counts"]
            self.saved_at.append(monotonic())
            self.save_times.append(monotonic() - start)
            version += 1
            await asyncio.sleep(min(start + SAVE_SECONDS, self.end) - monotonic())

    async def run(self, referees: list[tuple[Visitor, dict[str, str]]]) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(REFEREES))
        watching = asyncio.gather(
            *(self.watch(BOARD, Random(n)) for n in range(PHONES)),
            *(
                self.watch(TABLES, Random(-n), f"sessionid={phone.cookies['sessionid']}")
                for n, (phone, _) in enumerate(referees)
            ),
            return_exceptions=True,
        )
        saving = (self.referee(phone, table, Random(n)) for n, (phone, table) in enumerate(referees))
        outcomes = await asyncio.gather(*saving, return_exceptions=True)
        self.saving_until = monotonic()
        outcomes += await watching
        self.failures += sum(outcome is not None for outcome in outcomes)

    def slowest_showing(self) -> float:
        """A poll that leaves after a save is answered with it, since the server's board is never stale."""
        return max(
            polls[bisect_left(polls, (saved,))][1] - saved for polls in self.polls for saved in self.saved_at
        )


def measure() -> Iterator[str]:
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (min(8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]),) * 2
    )
    with played_final() as server:
        desk = first_administrator(server)
        phones = [carded_referee(desk, "final", f"Arbitre {n}") for n in range(REFEREES)]
        room = Room(server.port)
        asyncio.run(room.run(list(zip(phones, open_tables(desk, "final"), strict=False))))
    polls, saves = sum(map(len, room.polls)), [seconds * 1000 for seconds in room.save_times]
    yield f"{polls} polls of {PHONES} phones, {len(saves)} saves, {room.failures} failures"
    yield f"save: median {median(saves):.0f} ms, p95 {quantiles(saves, n=20)[-1]:.0f} ms"
    yield f"slowest from a save to a phone: {room.slowest_showing():.2f} s"
