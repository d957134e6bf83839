"""`backup [FILE]`"""

import sqlite3
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.backups.backups import write_backup, write_backup_of_file
from tournament.backups.faults import DISK_FAULTS, database_file, disk_problem, fault_behind
from tournament.backups.schema import migrate_if_needed
from tournament.core.refusal import Refusal
from tournament.management.base import RefusingCommand

_FAILURES = (OSError, DatabaseError, sqlite3.Error, Refusal)


class Command(RefusingCommand):
    help = gettext_lazy("Writes every event and account to one file, and prints its name.")
    # Migrating writes to the data's disk, and a backup matters most when that disk is failing.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "path", nargs="?", type=Path, metavar="FILE", help=_("by default in the data folder")
        )

    def handle(self, *args: Any, path: Path | None, **options: Any) -> None:
        if path is None:
            migrate_if_needed()
        self.stdout.write(str(_write_to(path) if path else write_backup()))


def _write_to(path: Path) -> Path:
    folder = (path if path.is_dir() else path.parent).absolute()
    if not folder.is_dir():
        raise Refusal("There is no folder “%(folder)s”.", folder=folder)
    file = _file_on_failing_disk()
    try:
        return write_backup_of_file(file, path) if file else write_backup(path)
    except _FAILURES as error:
        fault = fault_behind(error, folder)
        if fault and fault in DISK_FAULTS:
            raise Refusal("%(problem)s", problem=disk_problem(fault, folder)) from None
        raise


def _file_on_failing_disk() -> Path | None:
    """Migrates the database. If its disk forbids that, gives the SQLite file to copy instead."""
    try:
        migrate_if_needed()
    except _FAILURES as error:
        file = database_file()
        if fault_behind(error) not in DISK_FAULTS or not (file and file.is_file()):
            raise
        connection.close()
        return file
    return None
