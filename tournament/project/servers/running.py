"""Runs the WSGI application: under gunicorn on Linux, and under waitress on Windows and macOS."""

import ctypes
import gc
import platform
import socket
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connections
from django.urls import get_resolver

from tournament.core.refusal import Refusal
from tournament.project import environment
from tournament.project.servers.open_files import allowed_connections
from tournament.web import network

# Each phone in the room keeps a connection open between polls.
CONNECTIONS = 2000
# select(), which waitress uses on Windows, takes 512 sockets at most. Every platform gets the same cap.
WINDOWS_CONNECTIONS = 500
KEEP_ALIVE_SECONDS = 5
_GUNICORN_OF_OUR_WORKER = 27
_M_ARENA_MAX = -8


def gunicorn_options() -> dict[str, Any]:
    return {
        "worker_class": "tournament.project.servers.worker.Worker" if _our_worker_fits() else "gthread",
        "workers": settings.WORKERS,
        "threads": settings.THREADS,
        "worker_connections": allowed_connections(CONNECTIONS, threads=settings.THREADS * 2),
        "keepalive": KEEP_ALIVE_SECONDS,
        "graceful_timeout": 5,
        "logconfig_dict": settings.LOGGING,
        "control_socket_disable": True,
        # macOS's system libraries may crash in a process forked after they were used.
        "preload_app": sys.platform != "darwin",
    }


def _our_worker_fits() -> bool:
    """Our worker overrides private parts of gunicorn's. With another version, the stock one serves."""
    try:
        import gunicorn

        import tournament.project.servers.worker  # noqa: F401
    except ImportError:
        return False
    return bool(gunicorn.version_info[0] == _GUNICORN_OF_OUR_WORKER)


def chosen_server() -> str:
    """waitress is the default where gunicorn cannot run, and on macOS, since it never forks."""
    forks_safely = sys.platform not in ("win32", "darwin") and find_spec("gunicorn")
    order = ("gunicorn", "waitress") if forks_safely else ("waitress", "gunicorn")
    name = environment.choice("HANABI_SERVER", *order)
    if not find_spec(name):
        raise Refusal("HANABI_SERVER names %(name)s, which is not installed.", name=name)
    return name


def run(
    listener: socket.socket, *, background: Sequence[Callable[[], None]] = (), stop_on_hangup: bool = False
) -> None:
    """Serves until stopped. Each `background` function gets a daemon thread in each process that serves."""

    def start_threads() -> None:
        for task in background:
            Thread(target=task, daemon=True).start()

    network.state.is_running = True
    if chosen_server() == "waitress":
        from tournament.project.servers.with_waitress import run_waitress

        application = _load_application()
        start_threads()
        run_waitress(application, listener, WINDOWS_CONNECTIONS)
    else:
        from tournament.project.servers.with_gunicorn import run_gunicorn

        # A connection must not be shared with the processes forked from this one.
        connections.close_all()
        options = gunicorn_options() | {"post_worker_init": lambda worker: start_threads()}
        run_gunicorn(_load_application, listener, options, stop_on_hangup=stop_on_hangup)


def _load_application() -> Any:
    application = get_internal_wsgi_application()
    # Imports every view, which Django would leave to each worker's first request.
    get_resolver().reverse_dict  # noqa: B018
    connections.close_all()
    # What is loaded by now lives for ever: the collector need not walk it again, nor each worker copy it.
    gc.freeze()
    _shorten_switch_interval()
    _share_one_heap()
    return application


def _shorten_switch_interval() -> None:
    """A save releases the GIL at each query. By default it then waits 5 ms behind a long render."""
    sys.setswitchinterval(0.001)


def _share_one_heap() -> None:
    """Limits glibc to one malloc arena. Otherwise each thread keeps one as large as its largest page."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
