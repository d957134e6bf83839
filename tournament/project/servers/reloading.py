"""`serve --reload`: Django's debug pages, and a restart whenever a source file changes."""

import os
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import autoreload

from tournament.core.refusal import Refusal
from tournament.web.network import LOOPBACK


def serve_with_reloader(listen: Callable[[], socket.socket], serve: Callable[[socket.socket], None]) -> None:
    """The first process only supervises. It starts the one that serves, again after each change."""
    if settings.SITE_URL or settings.SERVE_HOST not in (LOOPBACK, "localhost"):
        raise Refusal(
            "--reload shows tracebacks, so it serves this machine only. "
            "Leave out --lan, HANABI_HOST and HANABI_URL."
        )
    settings.DEBUG = True
    settings.ALLOWED_HOSTS = [LOOPBACK, ".localhost"]
    # gunicorn needs the main thread, which the reloader keeps.
    os.environ["HANABI_SERVER"] = "waitress"
    autoreload.autoreload_started.connect(_watch_assets)
    autoreload.file_changed.connect(_restart)
    # Here, a busy port is still refused in one line.
    listener = listen()
    if not os.environ.get(autoreload.DJANGO_AUTORELOAD_ENV):
        listener.close()
    autoreload.run_with_reloader(serve, listener)


def _watch_assets(sender: Any, **details: Any) -> None:
    sender.watch_dir(settings.ASSETS_DIR / "static", "**/*")


def _restart(file_path: Path, **details: Any) -> None:
    """Django reloads templates and translations in place, which would leave our cached pages stale."""
    autoreload.trigger_reload(str(file_path))
