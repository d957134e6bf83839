"""Starts stock gunicorn, for a site behind a proxy, which takes in slow phones' requests for it."""

import signal
import socket
import sys
from collections.abc import Callable
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from gunicorn.app.base import BaseApplication

from tournament.project.servers.open_files import allowed_connections

_CONNECTIONS = 2000
# docs/nginx.conf gives up an idle connection sooner.
_KEEP_ALIVE_SECONDS = 5


def run_gunicorn(
    load: Callable[[], WSGIApplication],
    listener: socket.socket,
    *,
    in_each_worker: Callable[[], None],
    stop_on_hangup: bool,
) -> None:
    options: dict[str, Any] = {
        "bind": f"fd://{listener.detach()}",
        "worker_class": "gthread",
        "workers": settings.WORKERS,
        "threads": settings.THREADS,
        "worker_connections": allowed_connections(_CONNECTIONS, threads=settings.THREADS),
        "keepalive": _KEEP_ALIVE_SECONDS,
        "graceful_timeout": 5,
        "logconfig_dict": settings.LOGGING,
        "control_socket_disable": True,
        # macOS's system libraries may crash in a process forked after they were used.
        "preload_app": sys.platform != "darwin",
        "post_worker_init": lambda worker: in_each_worker(),
    }
    if stop_on_hangup:
        # Closing a terminal sends SIGHUP, which gunicorn takes as an order to reload.
        options["on_reload"] = lambda arbiter: signal.raise_signal(signal.SIGTERM)

    # This is how gunicorn's manual embeds it.
    class Application(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> WSGIApplication:
            return load()

    Application().run()
