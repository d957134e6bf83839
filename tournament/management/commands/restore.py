"""`restore FILE [--replace]`, and `restore --empty` for a damaged database that has no backup."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.backups.backups import restore_backup
from tournament.backups.integrity import find_damage
from tournament.backups.recovery import recover
from tournament.core.language import say
from tournament.core.refusal import Refusal
from tournament.management.base import RefusingCommand


class Command(RefusingCommand):
    help = gettext_lazy("Restores a backup or a snapshot.")
    # The database may be the very thing that is broken.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("path", nargs="?", type=Path, metavar="FILE", help=_("the backup or snapshot"))
        source.add_argument(
            "--empty", action="store_true", help=_("set a damaged database aside, and start with no data")
        )
        parser.add_argument("--replace", action="store_true", help=_("replace what the installation holds"))

    def handle(self, *args: Any, path: Path | None, replace: bool, **options: Any) -> None:
        if path is None and not find_damage():
            raise Refusal("The database is not damaged, so it was left as it is.")
        kept, report = restore_backup(path, replace=replace) if path else (recover(None), [])
        if kept:
            self.stdout.write(_("What was replaced is kept in %(file)s") % {"file": kept})
        self.stdout.write(_("The backup is restored.") if path else _("The database is now empty."))
        for phrase in report:
            self.stdout.write(say(phrase))
