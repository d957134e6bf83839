"""Runs the WSGI application: under waitress where phones reach it directly, and gunicorn behind a proxy."""

import gc
import socket
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from threading import Thread
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connections
from django.urls import get_resolver

from tournament.core.refusal import Refusal
from tournament.project import environment
from tournament.project.servers.with_waitress import run_waitress
from tournament.web import network


def chosen_server() -> str:
    """waitress gives a request no thread until it is whole, so a phone that stalls holds nobody back.

    gunicorn uses several cores, but needs a proxy to do that for it, and a system that forks safely.
    """
    suits_gunicorn = settings.PROXIES and sys.platform not in ("win32", "darwin")
    order = ("gunicorn", "waitress") if suits_gunicorn else ("waitress", "gunicorn")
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
        is_local = listener.getsockname()[0] == network.LOOPBACK
        network.state.has_switch = is_local and not (settings.SITE_URL or settings.DEBUG)
        application = _load_application()
        start_threads()
        run_waitress(application, listener)
    else:
        # Windows and the bundles have no gunicorn to import.
        from tournament.project.servers.with_gunicorn import run_gunicorn

        # A connection must not be shared with the processes forked from this one.
        connections.close_all()
        run_gunicorn(_load_application, listener, in_each_worker=start_threads, stop_on_hangup=stop_on_hangup)


def _load_application() -> WSGIApplication:
    application: WSGIApplication = get_internal_wsgi_application()
    # Imports every view, which Django would leave to each worker's first request.
    get_resolver().reverse_dict  # noqa: B018
    connections.close_all()
    # What is loaded by now lives for ever: the collector need not walk it again, nor each worker copy it.
    gc.freeze()
    # A save releases the GIL at each query. By default it then waits 5 ms behind a long render.
    sys.setswitchinterval(0.001)
    return application
