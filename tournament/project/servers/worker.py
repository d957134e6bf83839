"""gunicorn's threaded worker, fitted to a crowded room on bad Wi-Fi.

It leans on gunicorn's insides, so pyproject.toml holds gunicorn to one major version.
"""

import socket
import struct
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from gunicorn.workers.gthread import _DEFER, ThreadWorker

# A phone that leaves the network in mid-request never says so, and would keep its thread for ever.
STALL_SECONDS = 10
# With room for a whole page, a thread need not wait for a slow phone to take it.
SEND_BUFFER = 512 * 1024


class Worker(ThreadWorker):  # type: ignore[misc]
    """Has a lane of threads for saving, so that a sheet never waits behind the polls of a crowd."""

    def init_process(self) -> None:
        self.saving_lane = self.get_thread_pool()
        super().init_process()

    def enqueue_req(self, conn: Any) -> None:
        start = _peek(conn.sock)
        if not conn.initialized:
            _limit_waits(conn.sock)
            if start is None and not conn.data_ready:
                self._park(conn)
                return
        lane: ThreadPoolExecutor = self.saving_lane if start == b"POST " else self.tpool
        handled = lane.submit(self.handle, conn)
        handled.add_done_callback(lambda _: self.method_queue.defer(self.finish_request, conn, handled))

    def _park(self, conn: Any) -> None:
        """Browsers open connections ahead of need. The main loop can watch those, without a thread."""
        silent: Future[object] = Future()
        silent.set_result(_DEFER)
        self.finish_request(conn, silent)


def _peek(connection: socket.socket) -> bytes | None:
    """How the request begins, or None if nothing has come yet."""
    try:
        return connection.recv(len(b"POST "), socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except OSError:
        return None


def _limit_waits(connection: socket.socket) -> None:
    # gunicorn resets Python's own timeout for each request, so these are the kernel's.
    stall = struct.pack("ll", STALL_SECONDS, 0)
    # Some systems refuse options on a connection that the other end has already reset.
    with suppress(OSError):
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, stall)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, stall)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
