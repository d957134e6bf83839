"""The `hanabi-tournament` command: Django's `manage.py`, with our own `--help` and `--version`."""

import io
import os
import sys
from typing import NoReturn

import django
from django.conf import settings
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.utils import translation
from django.utils.translation import gettext as _

from tournament.core.language import say, user_language
from tournament.core.refusal import Phrase, Refusal
from tournament.project.installation import assets_dir, version

_PROGRAM = "hanabi-tournament"
_APPS = ("tournament", "games", "scoring")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournament.project.settings")
    # The demo has a data folder of its own, and settings are read before any command sees its options.
    if sys.argv[1:2] in (["serve"], ["launch"]) and "--demo" in sys.argv:
        os.environ["HANABI_DEMO"] = "1"
    # An exported file must not depend on the code page of the shell that redirected it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        _run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)


def _run(arguments: list[str]) -> None:
    if arguments in (["--version"], ["version"]):
        print(version())
        return
    _load_settings()
    if arguments not in ([], ["help"], ["--help"], ["-h"]):
        execute_from_command_line([_PROGRAM, *arguments])
        return
    django.setup()
    with translation.override(user_language()):
        print(_help())


def _help() -> str:
    """Lists this project's commands, with the first sentence of each one's help."""
    ours = {name: app for name, app in sorted(get_commands().items()) if app in _APPS}
    width = max(map(len, ours))
    lines = [
        f"  {name:{width}}  {str(load_command_class(app, name).help).partition('. ')[0].rstrip('.')}."
        for name, app in ours.items()
    ]
    return "\n".join(
        [
            _("Usage: hanabi-tournament COMMAND [options]"),
            "",
            *lines,
            "",
            _("“hanabi-tournament COMMAND --help” describes one, and “--version” gives the version."),
            _("Django’s own commands work too: “hanabi-tournament help --commands” names them."),
        ]
    )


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
    """Exits with a translated message. The real settings failed to load, so minimal ones stand in."""
    settings.configure(LOCALE_PATHS=[assets_dir() / "locale"], LANGUAGE_CODE=user_language())
    django.setup()
    sys.exit(say(cause))
