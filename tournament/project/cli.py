"""The `hanabi-tournament` command."""

import io
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournament.project.settings")
    # The demo has a data folder of its own, and settings are read before any command sees its options.
    if sys.argv[1:2] == ["serve"] and "--demo" in sys.argv:
        os.environ["HANABI_DEMO"] = "1"
    # An exported file must not depend on the code page of the shell that redirected it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    _load_settings()
    try:
        execute_from_command_line(sys.argv)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)


def _load_settings() -> None:
    """Translations need the settings, so these messages exist in English only."""
    try:
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(
            f"Cannot use “{error.filename}”: {error.strerror}. Set HANABI_DATA_DIR to a writable folder."
        )
