"""Runs the demo beside the real site, as a second process with its own port and data folder."""

import os
import subprocess
import sys
import time
from pathlib import Path

from django.conf import settings

from tournament.laptop import tickets
from tournament.project.installation import data_dir
from tournament.project.servers import running_site
from tournament.web.network import LOOPBACK

_REAL_SITE_ONLY = ("HANABI_HOST", "HANABI_PORT")


def start() -> None:
    """Returns at once. If the demo is running or starting already, the new process sees so and ends."""
    variables = {name: value for name, value in os.environ.items() if name not in _REAL_SITE_ONLY}
    variables |= {"HANABI_SERVER": "waitress", "HANABI_DATA_DIR": str(settings.DATA_DIR)}
    options = ["--demo", "--no-browser", "--beside", str(settings.SERVE_PORT)]
    subprocess.Popen(
        [sys.executable, "-m", "tournament", "launch", *options],
        env=variables,
        # Where `-m` finds this same copy of the code, installed or not.
        cwd=Path(__file__).resolve().parents[2],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
    )


def entry_link() -> str | None:
    """A one-time link that signs in to the demo. None until it is ready."""
    folder = data_dir(demo=True)
    site = running_site.find(folder)
    return site.url + tickets.issue(folder) if site else None


def stop_with_site(port: int) -> None:
    """A thread of the demo: ends its process once the real site has stopped listening."""
    real_site = running_site.Site(LOOPBACK, port, settings.BUILD)
    while real_site.is_listening():
        time.sleep(1)
    os._exit(0)
