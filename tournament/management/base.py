"""The base class of this project's management commands, and what several of them share."""

import argparse
import sqlite3
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.utils import translation

from tournament.backups.faults import (
    DISK_FAULTS,
    Fault,
    database_file,
    database_folder,
    disk_problem,
    fault_behind,
)
from tournament.backups.integrity import command_line, find_damage
from tournament.backups.schema import migrate_if_needed
from tournament.core.language import say, user_language
from tournament.core.refusal import Phrase, Refusal
from tournament.models import Event
from tournament.project.installation import version

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class RefusingCommand(BaseCommand):
    """A command that migrates first, and shows a refusal or a failed disk as a message, not a traceback."""

    help: "StrOrPromise"  # type: ignore[assignment]
    requires_system_checks = []
    needs_database = True

    def get_version(self) -> str:
        return version()

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, add_help=False, **kwargs)
        parser.add_argument("-h", "--help", action="help", help=translation.gettext("show this help"))
        # argparse cannot wrap a lazy translation.
        parser.description = str(self.help)
        return parser

    def add_base_argument(self, parser: CommandParser, *args: Any, **kwargs: Any) -> None:
        """Accepts one of Django's stock options, such as --settings, and leaves it out of the help."""
        kwargs["help"] = argparse.SUPPRESS
        parser.add_argument(*args, **kwargs)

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
            self.stderr.write(str(error))
            sys.exit(error.returncode)

    def _execute_or_explain(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.needs_database:
                migrate_if_needed()
            return super().execute(*args, **options)
        except BrokenPipeError:
            raise
        except (Refusal, DatabaseError, InterfaceError, sqlite3.Error, OSError) as error:
            if (explanation := _explanation(error)) is None:
                raise
            raise CommandError(explanation) from error


def _explanation(error: Exception) -> str | None:
    """None for a database error that means a bug, such as a broken constraint: it keeps its traceback."""
    fault = fault_behind(error)
    if fault and fault in DISK_FAULTS and (database_file() or isinstance(error, OSError)):
        return say(_disk_advice(fault, error))
    if isinstance(error, Refusal):
        return say(error)
    if isinstance(error, OSError):
        return say(Phrase("The system refused: %(cause)s", cause=error))
    with suppress(sqlite3.Error, OSError):
        connection.close()
        if damage := find_damage():
            return say(damage.refusal())
    if fault or isinstance(error, OperationalError | InterfaceError | sqlite3.OperationalError):
        return say(Phrase("The database cannot be used: %(cause)s", cause=" ".join(str(error).split())))
    return None


def _disk_advice(fault: Fault, error: Exception) -> Phrase:
    folder = database_folder()
    if isinstance(error, OSError) and not Path(error.filename or folder).is_relative_to(folder):
        return disk_problem(fault, Path(error.filename).parent)
    return Phrase(
        "%(problem)s\nMeanwhile, this copies everything to another disk:\n%(command)s",
        problem=disk_problem(fault, folder),
        command=command_line("backup", "FILE"),
    )


def named_event(slug: str) -> Event:
    event = Event.objects.filter(slug=slug).first()
    if event is None:
        raise Refusal("There is no event “%(slug)s”.", slug=slug)
    return event


def file_content(name: str, limit: int) -> bytes:
    """Reads a file, up to one byte more than `limit`, so that the reader can refuse a huge file at once."""
    try:
        with Path(name).open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        raise Refusal("%(file)s: there is no such file.", file=name) from None
    except OSError as error:
        raise Refusal(
            "%(file)s: this file cannot be read (%(cause)s).", file=name, cause=error.strerror
        ) from None
