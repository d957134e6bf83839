"""gunicorn's threaded worker, adapted to a crowded room on bad Wi-Fi.

It overrides private parts of gunicorn, so `running.py` uses it with one major version only.
"""

import logging
import re
import selectors
import socket
import struct
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from gunicorn.workers.gthread import _DEFER, ThreadWorker

from tournament.project.servers.handler import Answer
from tournament.project.servers.polls import PollLane, as_bytes

# A phone that leaves the network in mid-request never says so, and would keep its thread for ever.
STALL_SECONDS = 10
# With room for a whole page, a thread need not wait for a slow phone to take it.
SEND_BUFFER = 512 * 1024
# Closing a socket that has unread data resets it, and the phone may lose the end of its answer.
_LINGER_SECONDS = 2
# A connection that has just been accepted gets this long to send its request, even when the room is full.
_GRACE_SECONDS = 0.5
_WHOLE_GET = re.compile(r"GET (/[-\w/.]*)(?:\?([!-~]*))? HTTP/1\.1\r\n((?:[-A-Za-z\d]+: [ -~]*\r\n)*)\r\n")
_LONGEST_POLL = 4096
# What gunicorn's thread would report of a connection that has sent nothing.
_SILENT: Future[object] = Future()
_SILENT.set_result(_DEFER)


class Worker(ThreadWorker):  # type: ignore[misc]
    """Has a lane of threads for saving, so that a sheet never waits behind the polls of a crowd."""

    def init_process(self) -> None:
        self.saving_lane = self.get_thread_pool()
        # For each connection that is being closed, when to stop waiting for the other end.
        self.lingering: dict[Any, float] = {}
        # The other half of the connections stays free for newcomers.
        self.max_keepalived = self.worker_connections // 2
        logging.getLogger("gunicorn.error").addFilter(_is_not_a_stall)
        super().init_process()

    def run(self) -> None:
        # The lane's answers would be missing from a log of every request.
        has_lane = hasattr(self.wsgi, "handler") and not self.log.access_log.isEnabledFor(logging.INFO)
        deliver = partial(self.method_queue.defer, self._send_to_all)
        self.polls = PollLane(self.wsgi.handler, deliver) if has_lane else None
        for listener in self.sockets:
            # Each connection inherits it.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        super().run()

    def enqueue_req(self, conn: Any) -> None:
        # The parser may have read ahead, and then the socket no longer shows how the request begins.
        start = (conn.parser and conn.parser.unreader.buf.getvalue()[:5]) or _peek(conn.sock)
        if start is None and not conn.data_ready:
            self._park(conn)
        elif not (start and self._is_taken_as_poll(conn, start)):
            self._give_thread(conn, start)

    def _is_taken_as_poll(self, conn: Any, start: bytes) -> bool:
        request = _plain_get(start)
        return bool(request and self.alive and self.polls and self.polls.takes((conn, start), *request))

    def _send_to_all(self, clients: list[tuple[Any, bytes]], answer: Answer | None) -> None:
        if answer is None:
            for conn, request in clients:
                self._give_thread(conn, request)
            return
        whole = as_bytes(answer)
        for conn, request in clients:
            if _exchanged(conn.sock, request, whole):
                self._park(conn)
            else:
                self.nr_conns -= 1
                conn.close()

    def _give_thread(self, conn: Any, start: bytes | None) -> None:
        conn.data_ready = True
        if not conn.initialized:
            _limit_waits(conn.sock)
        lane: ThreadPoolExecutor = self.saving_lane if start and start.startswith(b"POST ") else self.tpool
        handled = lane.submit(self.handle, conn)
        handled.add_done_callback(lambda _: self.method_queue.defer(self.finish_request, conn, handled))

    def _park(self, conn: Any) -> None:
        """Has the main loop wait for a request, with no thread. Browsers connect ahead of need."""
        conn.data_ready = False
        super().finish_request(conn, _SILENT)

    def finish_request(self, conn: Any, fs: Future[object]) -> None:
        """Closes without blocking. gunicorn would stop its main loop for 2 s to wait for a silent phone."""
        if fs.cancelled() or fs.exception() or fs.result():
            super().finish_request(conn, fs)
            return
        try:
            conn.sock.setblocking(False)
            conn.sock.shutdown(socket.SHUT_WR)
            self.poller.register(conn.sock, selectors.EVENT_READ, partial(self._drain, conn))
        except (OSError, ValueError):
            self.nr_conns -= 1
            conn.close()
        else:
            self.lingering[conn] = time.monotonic() + _LINGER_SECONDS

    def _drain(self, conn: Any, connection: socket.socket) -> None:
        with suppress(OSError):
            if connection.recv(64 * 1024):
                return
        self._close(conn)

    def _close(self, conn: Any) -> None:
        del self.lingering[conn]
        self.poller.unregister(conn.sock)
        self.nr_conns -= 1
        conn.close()

    def murder_pending(self) -> None:
        """gunicorn calls this at each turn of its loop. When full, it also makes room for a newcomer."""
        now = time.monotonic()
        while self.lingering:
            conn, deadline = next(iter(self.lingering.items()))
            if deadline > now and not self._is_full():
                break
            self._close(conn)
        if self._is_full() and self.pending_conns:
            oldest = self.pending_conns[0]
            if oldest.timeout - self.cfg.keepalive + _GRACE_SECONDS < now:
                oldest.timeout = now
        super().murder_pending()

    def _is_full(self) -> bool:
        return bool(self.nr_conns >= self.worker_connections)


def _is_not_a_stall(record: logging.LogRecord) -> bool:
    """gunicorn logs a traceback when one of the timeouts of `_limit_waits` passes."""
    return not (record.exc_info and isinstance(record.exc_info[1], BlockingIOError))


def _peek(connection: socket.socket) -> bytes | None:
    """How the request begins, or None if nothing has come yet."""
    try:
        return connection.recv(_LONGEST_POLL, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except OSError:
        return None


def _plain_get(start: bytes) -> tuple[str, str, dict[str, str]] | None:
    """The path, query and headers of one whole, ordinary GET. Anything else is for gunicorn's parser."""
    found = _WHOLE_GET.fullmatch(start.decode("ascii", "replace"))
    if not found:
        return None
    path, query, lines = found.groups("")
    fields = [line.partition(": ") for line in lines.splitlines()]
    headers = {f"HTTP_{name.upper().replace('-', '_')}": value for name, _, value in fields}
    stays_open = headers.get("HTTP_CONNECTION", "keep-alive").lower() == "keep-alive"
    return (path, query, headers) if stays_open and len(headers) == len(fields) else None


def _exchanged(connection: socket.socket, request: bytes, answer: bytes) -> bool:
    """Takes off the socket a request that was only peeked at, and sends its answer, without waiting."""
    try:
        connection.recv(len(request))
        return connection.send(answer) == len(answer)
    except OSError:
        return False


def _limit_waits(connection: socket.socket) -> None:
    # gunicorn resets Python's own timeout for each request, so these are the kernel's.
    stall = struct.pack("ll", STALL_SECONDS, 0)
    # Some systems refuse options on a connection that the other end has already reset.
    with suppress(OSError):
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, stall)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, stall)
