"""Django's `migrate`, with a snapshot first."""

from typing import Any

from django.core.management.commands import migrate
from django.utils.translation import gettext_lazy

from tournament.backups.integrity import check_database
from tournament.backups.schema import snapshot_before_migrating
from tournament.management.base import RefusingCommand


class Command(RefusingCommand, migrate.Command):
    help = gettext_lazy("Upgrades the database. The other commands do it by themselves.")  # type: ignore[assignment]
    needs_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        check_database(every_page=False)
        if not (options["plan"] or options["check_unapplied"]):
            snapshot_before_migrating(to_named_target=bool(options["migration_name"]))
        super().handle(*args, **options)
