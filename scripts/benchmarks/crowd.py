"""The load of a full room: phones on the board or on their own page, while referees save sheets."""

import asyncio
import gzip
import json
import re
import ssl
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from math import inf
from random import Random
from time import monotonic
from urllib.parse import urlencode

from scripts.benchmarks.stage import BOARD, ENTRIES

_TABLES = "/events/final/referee/?lang=fr"
_STAMPS = "/events/final/teams/stamps/?lang=fr"
# As in static/js/team.js.
_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 0.04, 300
# As the board and the referee's page ask, at 88 tables.
_POLL_SECONDS, _REFEREE_POLL_SECONDS = 2, 8
_SAVE_SECONDS = 10
# As static/js/request.js does, a phone then gives up.
_TIMEOUT_SECONDS = 6
_BROKEN = (OSError, asyncio.IncompleteReadError)
_UNFINISHED = (
    f"GET {BOARD} HTTP/1.1\r\nHost: venue\r\n",
    f"POST {ENTRIES} HTTP/1.1\r\nHost: venue\r\nContent-Length: 100\r\n\r\nscore=2",
)


@dataclass(frozen=True)
class Endpoint:
    """A port of the loopback address, and the headers that every request to it carries."""

    port: int
    headers: dict[str, str] = field(default_factory=lambda: {"Host": "venue"})
    tls: ssl.SSLContext | None = None


class _Connection:
    """Kept alive as a browser does: if the server has closed it meanwhile, the request goes on a new one."""

    def __init__(self, endpoint: Endpoint, cookies: dict[str, str] | None = None) -> None:
        self.endpoint, self.streams = endpoint, None
        self.headers = endpoint.headers | {"Accept-Encoding": "gzip"}
        if cookies:
            self.headers["Cookie"] = "; ".join(
                f"{name}={cookies[name]}" for name in ("sessionid", "csrftoken")
            )
            self.headers["X-CSRFToken"] = cookies["csrftoken"]

    async def ask(self, path: str, headers: dict[str, str], body: str = "") -> tuple[int, dict, bytes]:
        lines = "".join(f"{name}: {value}\r\n" for name, value in (self.headers | headers).items())
        request = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\n{lines}\r\n{body}".encode()
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            if self.streams:
                try:
                    return await self._exchange(request)
                except _BROKEN:
                    self.close()
            self.streams = await asyncio.open_connection(
                "127.0.0.1", self.endpoint.port, ssl=self.endpoint.tls
            )
            return await self._exchange(request)

    async def _exchange(self, request: bytes) -> tuple[int, dict, bytes]:
        reader, writer = self.streams
        writer.write(request)
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        status = int(first.split()[1])
        headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
        body = b"" if status == 304 else await reader.readexactly(int(headers["content-length"]))
        if headers.get("connection") == "close":
            self.close()
        return status, headers, body

    def close(self) -> None:
        if self.streams:
            self.streams[1].transport.abort()
        self.streams = None


@dataclass
class Crowd:
    endpoint: Endpoint
    phones: int
    seconds: float
    # Further phones, whose Wi-Fi drops in the middle of each request.
    stalled: int = 0
    # The application itself, when `endpoint` is a proxy that may answer from its cache.
    upstream: Endpoint | None = None
    # Each team's private link, from team 1. With them, the phones are on My page in place of the board.
    links: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.failures: Counter[str] = Counter()
        self.save_times: list[float] = []
        # On My page a poll brings the total and the place. The rest of the page comes this much later.
        self.page_times: list[float] = []
        # For each phone's polls: when it left, the tag that it got, and when it was answered.
        self.polls: list[list[tuple[float, str, float]]] = []
        self._saved_at: list[float] = []
        # For each tag, the last moment at which it is known to have been current.
        self._current_at: dict[str, float] = {}
        self._watch_until = inf

    async def run(self, referees: list[tuple[dict, dict]], processor_seconds: Callable[[], float]) -> float:
        """`referees` are cookies and a table for each. Gives the server's CPU seconds while they save."""
        watchers = [self._watch(_STAMPS if self.links else BOARD, Random(n)) for n in range(self.phones)]
        watchers += [self._watch(_TABLES, Random(-n), cookies) for n, (cookies, _) in enumerate(referees)]
        watching = asyncio.gather(*watchers)
        stalling = [asyncio.create_task(self._stall(_UNFINISHED[n % 2])) for n in range(self.stalled)]
        await asyncio.sleep(_REFEREE_POLL_SECONDS)
        before, end = processor_seconds(), monotonic() + self.seconds
        await asyncio.gather(*(self._save(*each, Random(n), end) for n, each in enumerate(referees)))
        spent = processor_seconds() - before
        self._watch_until = monotonic() + (3 if self.upstream else 0)
        await watching
        for task in stalling:
            assert task.cancel(), task.exception()
        return spent

    def slowest_showing(self) -> float:
        """The longest wait from any save to any phone. A poll to the application itself is never stale."""
        saves = sorted(self._saved_at)
        longest = 0.0 if saves else inf
        for polls in self.polls:
            waiting = 0
            for sent, tag, answered in polls:
                shows_until = self._current_at.get(tag, 0) if self.upstream else sent
                while waiting < len(saves) and saves[waiting] <= shows_until:
                    longest = max(longest, answered - saves[waiting])
                    waiting += 1
            if waiting < len(saves):
                return inf
        return longest

    async def _tried(self, what: str, connection: _Connection, asking: Awaitable[tuple]) -> tuple | None:
        try:
            answer = await asking
        except _BROKEN as error:
            self.failures[f"{what}: {type(error).__name__}"] += 1
            connection.close()
            return None
        if answer[0] not in (200, 304):
            self.failures[f"{what}: {answer[0]}"] += 1
            return None
        return answer

    async def _stall(self, request: str) -> None:
        """Sends half a request, and another whenever the server hangs up."""
        while True:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.endpoint.port)
            with closing(writer), suppress(ConnectionError):
                writer.write(request.encode())
                await reader.read()

    async def _watch(self, path: str, random: Random, cookies: dict[str, str] | None = None) -> None:
        period = _REFEREE_POLL_SECONDS if cookies else _POLL_SECONDS
        await asyncio.sleep(random.uniform(0, period))
        connection, polls, tag, sent = _Connection(self.endpoint, cookies), [], '""', 0.0
        my_page = self._my_page(connection, random) if path == _STAMPS else None
        while sent < self._watch_until:
            await asyncio.sleep(sent + period - monotonic())
            sent = monotonic()
            if answer := await self._tried("poll", connection, connection.ask(path, {"If-None-Match": tag})):
                tag = answer[1]["etag"]
                polls.append((sent, tag, monotonic()))
                if my_page and answer[0] == 200:
                    await my_page(gzip.decompress(answer[2]))
                    self.page_times.append(monotonic() - polls[-1][2])
        connection.close()
        self.polls += [] if cookies else [polls]

    def _my_page(self, connection: _Connection, random: Random) -> Callable[[bytes], Awaitable[None]]:
        """What one team's phone does with each new list of stamps. Its page was opened a while ago."""
        team = random.randint(1, len(self.links))
        wait = min(len(self.links) ** 2 * _WAIT_SECONDS, _LONGEST_WAIT_SECONDS)
        shown, fetched_at = b"", monotonic() - random.uniform(0, wait)

        async def follow(stamps: bytes) -> None:
            nonlocal shown, fetched_at
            [stamp] = re.findall(rb'"stamp-%d"\s+data-stamp="(\w+)"' % team, stamps)
            if monotonic() - fetched_at >= wait:
                fetched_at = monotonic()
                await self._tried("page", connection, connection.ask(f"{self.links[team - 1]}?lang=fr", {}))
            elif shown and stamp != shown:
                await self._tried(
                    "page", connection, connection.ask(f"/events/final/teams/{team}/?stamped=&lang=fr", {})
                )
            shown = stamp

        return follow

    async def _save(self, cookies: dict[str, str], table: dict[str, str], random: Random, end: float) -> None:
        await asyncio.sleep(random.uniform(0, min(_SAVE_SECONDS, self.seconds)))
        connection, version = _Connection(self.endpoint, cookies), int(table["amends"])
        while (start := monotonic()) < end:
            sheet = {"key": f"{table['game']}-{version}", "amends": version, "reason": "x"}
            body = urlencode(table | sheet | {"score": random.randint(0, 30)})
            form = {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": len(body)}
            if answer := await self._tried("save", connection, connection.ask(ENTRIES, form, body)):
                self.failures["save: conflict"] += not json.loads(answer[2])["counts"]
                self._saved_at.append(monotonic())
                version += 1
            self.save_times.append(monotonic() - start)
            if self.upstream:
                await self._note_current_tag()
            await asyncio.sleep(min(start + _SAVE_SECONDS, end) - monotonic())
        connection.close()

    async def _note_current_tag(self) -> None:
        connection, sent = _Connection(self.upstream), monotonic()
        if answer := await self._tried("check", connection, connection.ask(BOARD, {})):
            self._current_at[answer[1]["etag"]] = max(sent, self._current_at.get(answer[1]["etag"], 0))
        connection.close()
