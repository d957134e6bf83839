"""Starts waitress, for a room that has more phones than Windows lets it have sockets.

waitress has no setting for that, so this extends three of its classes, and pyproject.toml holds it to one
major version.
"""

import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher, WSGITask

from tournament.project.servers import sockets
from tournament.project.servers.open_files import allowed_connections
from tournament.web import network
from tournament.web.response_cache import ARRIVED_AT

# select(), which waitress uses on Windows, takes 512 sockets at most. Every platform gets the same cap.
MOST_CONNECTIONS = 500
# waitress visits every connection at each turn of its loop. Past this many, reconnecting costs less.
_KEPT_ALIVE = 64
# A connection that has just been accepted gets this long to send its request, even when the room is full.
_GRACE_SECONDS = 0.5
_ACCEPTS_A_TURN = 32
_TURN_SECONDS = 0.25
# With many connections, a turn costs more than its requests: a pause lets each turn find several.
_CROWDED_PAUSE_SECONDS = 0.005


def run_waitress(application: WSGIApplication, listener: socket.socket) -> None:
    # For each of the two pools. In one process, more threads only take turns more often.
    threads = max(1, settings.THREADS // 2)
    adjustments = Adjustments(
        # A connection may also hold the static file that it is being sent.
        connection_limit=allowed_connections(MOST_CONNECTIONS, threads=threads * 2, files_each=2),
        backlog=sockets.BACKLOG,
        channel_timeout=30,
        cleanup_interval=5,
        max_request_body_size=settings.LARGEST_REQUEST,
        # Bodies wait in memory, so that on a full disk an upload is told so, and a backup downloads.
        inbuf_overflow=sys.maxsize,
        outbuf_overflow=sys.maxsize,
        # Django reads the proxy's headers itself.
        clear_untrusted_proxy_headers=False,
        # A phone that walks away is no error.
        log_socket_errors=False,
    )
    channels: dict[int, Any] = {}
    pools = _ThreadPools(threads)

    def accept_on(listening: socket.socket) -> _Server:
        shared = {"map": channels, "dispatcher": pools, "adj": adjustments}
        about = (listening.family, listening.type, listening.proto, listening.getsockname())
        return _Server(application, _sock=listening, sockinfo=about, bind_socket=False, **shared)

    local = accept_on(listener)
    phones: _Server | None = None
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with suppress(SystemExit, KeyboardInterrupt):
        while True:
            local.make_room()
            if len(channels) > _KEPT_ALIVE:
                time.sleep(_CROWDED_PAUSE_SECONDS)
            wasyncore.loop(_TURN_SECONDS, use_poll=True, map=channels, count=1)
            if network.state.is_wanted and not phones:
                added = sockets.listen_to_phones(listener)
                phones = accept_on(added) if added else None
            elif phones and not network.state.is_wanted:
                phones.hand_over_to(local)
                phones = None
            network.state.is_open = phones is not None
    pools.shutdown()


class _ThreadPools:
    """One pool for saving and one for reading, so that a sheet never queues behind a crowd's polls."""

    def __init__(self, threads: int) -> None:
        self.reading, self.saving = ThreadedTaskDispatcher(), ThreadedTaskDispatcher()
        self.reading.set_thread_count(threads)
        self.saving.set_thread_count(threads)

    def add_task(self, channel: Any) -> None:
        channel.queued_at = time.perf_counter()
        method = getattr(channel.requests[0], "command", "")
        (self.saving if method == "POST" else self.reading).add_task(channel)

    def shutdown(self) -> None:
        """Lets the saves that have begun finish."""
        self.saving.shutdown()


class _Task(WSGITask):  # type: ignore[misc]
    def get_environment(self) -> Any:
        environ = super().get_environment()
        environ[ARRIVED_AT] = self.channel.queued_at
        return environ

    def build_response_header(self) -> Any:
        """In a crowd, closes each connection after its response. WSGI lets no application ask for it."""
        is_crowded = len(self.channel._map) > min(_KEPT_ALIVE, self.channel.adj.connection_limit // 2)
        if is_crowded or self.channel.is_last_response:
            self.set_close_on_finish()
        return super().build_response_header()


class _Channel(HTTPChannel):  # type: ignore[misc]
    task_class = _Task
    is_last_response = False


class _Server(TcpWSGIServer):  # type: ignore[misc]
    """Makes room for a newcomer by closing the quietest connection, where waitress would make it wait."""

    channel_class = _Channel

    def set_reuse_addr(self) -> None:
        """The socket comes with its options. On Windows this one would undo SO_EXCLUSIVEADDRUSE."""

    def readable(self) -> bool:
        now = time.time()
        if now >= self.next_channel_cleanup:
            self.next_channel_cleanup: float = now + self.adj.cleanup_interval
            self.maintenance(now)
        return not self._is_full()

    def handle_accept(self) -> None:
        for _ in range(_ACCEPTS_A_TURN):
            before = len(self._map)
            if not self._is_full():
                super().handle_accept()
            if len(self._map) == before:
                return

    def hand_over_to(self, other: "_Server") -> None:
        """Stops listening, and closes this socket's connections, except those that await an answer."""
        for channel in list(self.active_channels.values()):
            if channel.requests:
                channel.server, channel.is_last_response = other, True
                other.active_channels[channel._fileno] = channel
            else:
                channel.handle_close()
        self.close()

    def _is_full(self) -> bool:
        return bool(len(self._map) >= self.adj.connection_limit)

    def make_room(self) -> None:
        """Call it between two turns of the loop, which must not find a socket closed that it has listed."""
        if not self._is_full():
            return
        before = time.time() - _GRACE_SECONDS
        quiet = [
            each
            for each in self._map.values()
            if isinstance(each, _Channel) and not each.requests and each.last_activity < before
        ]
        for channel in sorted(quiet, key=lambda each: each.last_activity)[:_ACCEPTS_A_TURN]:
            channel.handle_close()
