"""Runs the WSGI application: under gunicorn, or under waitress where gunicorn cannot run."""

import ctypes
import gc
import platform
import socket
import sys
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connections

from tournament.project import environment

# Each phone in the room keeps a connection open between polls.
CONNECTIONS = 2000
# select(), which waitress uses on Windows, takes 512 sockets at most.
WINDOWS_CONNECTIONS = 500
KEEP_ALIVE_SECONDS = 5
_M_ARENA_MAX = -8


def gunicorn_options() -> dict[str, Any]:
    return {
        "worker_class": "tournament.project.servers.worker.Worker",
        "workers": settings.WORKERS,
        "threads": settings.THREADS,
        "worker_connections": CONNECTIONS,
        "keepalive": KEEP_ALIVE_SECONDS,
        "graceful_timeout": 5,
        "logconfig_dict": settings.LOGGING,
        "control_socket_disable": True,
        "preload_app": True,
    }


def run(listener: socket.socket) -> None:
    # gunicorn leaves an inherited socket as it is, and a small page would then wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    application = get_internal_wsgi_application()
    # A connection must not be shared with the processes forked from this one.
    connections.close_all()
    _tune_interpreter()
    default = ("waitress", "gunicorn") if sys.platform == "win32" else ("gunicorn", "waitress")
    if environment.choice("HANABI_SERVER", *default) == "waitress":
        _run_waitress(application, listener)
    else:
        _run_gunicorn(application, listener)


def _tune_interpreter() -> None:
    # What is loaded by now lives for ever: the collector need not walk it again, nor each worker copy it.
    gc.freeze()
    # A save gives way at each of its queries. By default it would wait 5 ms each time behind a long render.
    sys.setswitchinterval(0.001)
    # Otherwise each thread keeps a heap as large as the largest page that it ever made.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _run_gunicorn(application: Any, listener: socket.socket) -> None:
    from gunicorn.app.base import BaseApplication

    options = gunicorn_options() | {"bind": f"fd://{listener.detach()}"}

    class Gunicorn(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            return application

    Gunicorn().run()


def _run_waitress(application: Any, listener: socket.socket) -> None:
    import waitress

    waitress.serve(
        application,
        sockets=[listener],
        threads=settings.WORKERS * settings.THREADS * 2,  # As many as gunicorn has, in its two lanes.
        connection_limit=WINDOWS_CONNECTIONS if sys.platform == "win32" else CONNECTIONS,
        asyncore_use_poll=True,
        channel_timeout=30,
        max_request_body_size=settings.LARGEST_REQUEST,
        # Django reads the proxy's headers itself.
        clear_untrusted_proxy_headers=False,
    )
