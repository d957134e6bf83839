"""`backup [FILE]`"""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.project.commands import RefusingCommand
from tournament.storage.backups import write_backup


class Command(RefusingCommand):
    help = gettext_lazy("Writes every event and account to one file, and prints its name.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "path", nargs="?", type=Path, metavar="FILE", help=_("by default in the data folder")
        )

    def handle(self, *args: Any, path: Path | None, **options: Any) -> None:
        self.stdout.write(str(write_backup(path)))
