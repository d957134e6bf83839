"""One-time links that prove that a browser was opened by the launcher.

A ticket is an empty file in the data folder, named after the hash of the link's secret. Only someone who
can write to that folder can make one. A loopback address proves nothing: a proxy's requests have one too.
"""

import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.urls import reverse

from tournament.tokens import hashed, new_secret

_FOLDER = "tickets"
_LIFETIME_SECONDS = 3600


def issue(data_dir: Path) -> str:
    """The path of a new link to the site of this data folder. On a full disk, that of the home page."""
    secret, folder = new_secret(), data_dir / _FOLDER
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        for old in folder.iterdir():
            if not _is_fresh(old):
                old.unlink(missing_ok=True)
        (folder / hashed(secret)).touch()
    except OSError:
        return reverse("home")
    return reverse("launcher-link", args=[secret])


def redeem(secret: str) -> bool:
    ticket = settings.DATA_DIR / _FOLDER / hashed(secret)
    with suppress(OSError):
        was_fresh = _is_fresh(ticket)
        # Of two requests, only one removes the file.
        ticket.unlink()
        return was_fresh
    return False


def _is_fresh(ticket: Path) -> bool:
    return ticket.exists() and abs(time.time() - ticket.stat().st_mtime) < _LIFETIME_SECONDS
