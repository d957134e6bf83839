"""Starts gunicorn, with a master process that can add a listening socket and stop on SIGHUP."""

import socket
from collections.abc import Callable
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.sock import TCPSocket

from tournament.project.servers import sockets
from tournament.web import network


def run_gunicorn(
    load: Callable[[], Any], listener: socket.socket, options: dict[str, Any], *, stop_on_hangup: bool
) -> None:
    options = options | {"bind": f"fd://{listener.detach()}"}

    class Application(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            # Another version of gunicorn may lack one of these settings.
            for name in options.keys() & self.cfg.settings.keys():
                self.cfg.set(name, options[name])

        def load(self) -> Any:
            return load()

    master = _Master(Application())
    master.stop_on_hangup = stop_on_hangup
    master.run()


class _Master(Arbiter):  # type: ignore[misc]
    stop_on_hangup = False
    LISTENERS: list[Any]

    def handle_hup(self) -> None:
        """Closing a terminal sends SIGHUP, which gunicorn takes as an order to reload."""
        if self.stop_on_hangup:
            self.handle_int()
        super().handle_hup()

    def manage_workers(self) -> None:
        """gunicorn calls this every second. It retires the oldest workers, once their requests are done."""
        if network.state.is_wanted != network.state.is_open and self._switch_listeners():
            # A worker has the sockets that it was forked with.
            for _ in range(self.num_workers):
                self.spawn_worker()
            network.state.is_open = len(self.LISTENERS) > 1
        super().manage_workers()

    def _switch_listeners(self) -> bool:
        if network.state.is_open:
            self.LISTENERS.pop().close()
            return True
        added = sockets.listen_to_phones(self.LISTENERS[0].sock)
        if added:
            self.LISTENERS.append(TCPSocket(added.getsockname(), self.cfg, self.log, fd=added.detach()))
        return added is not None
