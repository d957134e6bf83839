"""Django's `migrate`, with a snapshot first."""

from typing import Any

from django.core.management.commands import migrate

from tournament.project.commands import RefusingCommand
from tournament.storage.schema import snapshot_before_migrating


class Command(RefusingCommand, migrate.Command):
    needs_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        if not (options["plan"] or options["check_unapplied"]):
            snapshot_before_migrating(to_named_target=bool(options["migration_name"]))
        super().handle(*args, **options)
