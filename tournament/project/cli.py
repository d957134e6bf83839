"""The `hanabi-tournament` command."""

import io
import os
import sys
from typing import NoReturn

import django
from django.conf import settings
from django.core.management import execute_from_command_line

from tournament.core.language import say, user_language
from tournament.core.refusal import Phrase, Refusal
from tournament.project.installation import assets_dir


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
    try:
        settings.INSTALLED_APPS  # noqa: B018
    except Refusal as refusal:
        _stop(refusal.phrase)
    except OSError as error:
        _stop(
            Phrase(
                "Cannot use “%(path)s”: %(cause)s. Set HANABI_DATA_DIR to a writable folder.",
                path=error.filename,
                cause=error.strerror,
            )
        )


def _stop(cause: Phrase) -> NoReturn:
    """The real settings failed to load, so just enough of them is made up to translate."""
    settings.configure(LOCALE_PATHS=[assets_dir() / "locale"], LANGUAGE_CODE=user_language())
    django.setup()
    sys.exit(say(cause))
