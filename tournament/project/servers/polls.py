"""Answers a crowd's polls of public pages in batches, from one thread.

A request costs a web server far more than its cached answer does. So the server hands each poll of a page
that `RepeatingHandler` has cached to this lane, which asks the handler once for all the polls that are
alike. It asks after they have all arrived, so no answer is stale.
"""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from io import BytesIO
from queue import SimpleQueue
from threading import Thread
from typing import Any

from django.utils.http import http_date

from tournament.project.servers.handler import QUESTION, Answer, RepeatingHandler

# It fits a socket's buffer, so sending it never waits for a phone.
_LARGEST_BODY = 64 * 1024
# While sheets pour in, a crowd's page is rendered this often at most, and not for each sheet.
_GATHERING_SECONDS = 0.4
_LULL_SECONDS = 0.04
# A request with one of these has a body, or comes through a proxy, which absorbs polls itself.
_UNUSUAL = {"HTTP_CONTENT_LENGTH", "HTTP_TRANSFER_ENCODING", "HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_PROTO"}

_logger = logging.getLogger(__name__)

# Called in the lane's thread with clients and their answer. None means: serve them the ordinary way.
Deliver = Callable[[list[Any], Answer | None], None]


def as_bytes(answer: Answer, *more_headers: tuple[str, str]) -> bytes:
    status, headers, body = answer
    every = [("Date", http_date()), *headers, *more_headers]
    lines = "".join(f"{name}: {value}\r\n" for name, value in every)
    return f"HTTP/1.1 {status}\r\n{lines}\r\n".encode("latin-1") + body


class PollLane:
    def __init__(self, handler: RepeatingHandler, deliver: Deliver) -> None:
        self._handler, self._deliver = handler, deliver
        self._waiting: SimpleQueue[tuple[tuple[Any, ...], str, Any]] = SimpleQueue()
        Thread(target=self._serve, daemon=True).start()

    def takes(self, client: object, path: str, query: str, headers: Mapping[str, str]) -> bool:
        """Queues a GET if it is such a poll. `headers` are named as in WSGI."""
        known = headers.get("HTTP_IF_NONE_MATCH")
        if known is None or not _UNUSUAL.isdisjoint(headers):
            return False
        request = {
            "REQUEST_METHOD": "GET",
            "wsgi.url_scheme": "http",
            "PATH_INFO": path,
            "QUERY_STRING": query,
        }
        question = tuple(map({**headers, **request}.get, QUESTION))
        if question not in self._handler.versions:
            return False
        self._waiting.put((question, known, client))
        return True

    def _serve(self) -> None:
        while True:
            alike: dict[tuple[Any, ...], list[Any]] = defaultdict(list)
            while not (alike and self._waiting.empty()):
                question, known, client = self._waiting.get()
                alike[question, known].append(client)
            renders = self._handler.renders
            for (question, known), clients in alike.items():
                self._deliver(clients, self._answer(question, known))
            if self._handler.renders != renders:
                self._gather()

    def _gather(self) -> None:
        """Waits while polls keep coming. A small room sends too few to be kept waiting."""
        end, seen = time.monotonic() + _GATHERING_SECONDS, 1
        while seen < (seen := self._waiting.qsize()) and time.monotonic() < end:
            time.sleep(_LULL_SECONDS)

    def _answer(self, question: tuple[Any, ...], known: str) -> Answer | None:
        environ = {name: value for name, value in zip(QUESTION, question, strict=True) if value is not None}
        environ |= {"HTTP_IF_NONE_MATCH": known, "wsgi.input": BytesIO()}
        started: list[Any] = []
        try:
            response = self._handler(environ, lambda *head: started.extend(head))
            body = b"".join(response)
            getattr(response, "close", list)()
        except Exception:
            _logger.exception("A poll could not be answered with its batch.")
            return None
        status, headers = started
        named = dict(headers)
        is_framed = "Content-Length" in named or not body
        if "public" in named.get("Cache-Control", "") and is_framed and len(body) <= _LARGEST_BODY:
            return status, headers, body
        return None
