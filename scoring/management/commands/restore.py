"""`restore FILE [--replace]`"""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.project.commands import RefusingCommand
from tournament.storage.backups import restore_backup


class Command(RefusingCommand):
    help = gettext_lazy("Restores a backup or a snapshot.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help=_("replace what the installation holds"))

    def handle(self, *args: Any, path: Path, replace: bool, **options: Any) -> None:
        if kept := restore_backup(path, replace=replace):
            self.stdout.write(_("What was replaced is kept in %(file)s") % {"file": kept})
        self.stdout.write(_("The backup is restored."))
