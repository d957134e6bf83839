"""The base of this project's commands."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, InterfaceError, OperationalError
from django.utils import translation

from tournament.core.language import say, user_language
from tournament.core.refusal import Phrase, Refusal
from tournament.models import Event
from tournament.storage.schema import migrate_if_needed

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class RefusingCommand(BaseCommand):
    """Turns a refusal into one line on standard error and a non-zero exit."""

    help: "StrOrPromise"  # type: ignore[assignment]
    requires_system_checks = []
    needs_database = True

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        # argparse cannot wrap a lazy translation.
        parser.description = str(self.help)
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        with translation.override(user_language()):
            super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return self._execute_or_explain(*args, **options)
        except CommandError as error:
            if not getattr(self, "_called_from_command_line", False) or options["traceback"]:
                raise
            # Django would put "CommandError:" in front.
            self.stderr.write(" ".join(line.strip() for line in str(error).splitlines()))
            sys.exit(error.returncode)

    def _execute_or_explain(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.needs_database:
                migrate_if_needed()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(say(refusal)) from None
        except (DatabaseError, InterfaceError) as error:
            # A damaged SQLite file raises the base class. The other subclasses mean a bug, so they stay loud.
            if type(error) not in (DatabaseError, InterfaceError, OperationalError):
                raise
            raise CommandError(say(Phrase("The database cannot be used: %(cause)s", cause=error))) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            raise CommandError(say(Phrase("The system refused: %(cause)s", cause=error))) from error


def named_event(slug: str) -> Event:
    event = Event.objects.filter(slug=slug).first()
    if event is None:
        raise Refusal("There is no event “%(slug)s”.", slug=slug)
    return event


def file_content(name: str, limit: int) -> bytes:
    """One byte more than `limit` at most, so that the reader can refuse a huge file at once."""
    try:
        with Path(name).open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        raise Refusal("%(file)s: there is no such file.", file=name) from None
    except OSError as error:
        raise Refusal(
            "%(file)s: this file cannot be read (%(cause)s).", file=name, cause=error.strerror
        ) from None
