"""`export_event SLUG`"""

from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext_lazy

from tournament.event_files.format.exporting import export_text
from tournament.management.base import RefusingCommand, named_event


class Command(RefusingCommand):
    help = gettext_lazy("Prints an event’s file.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        self.stdout.write(export_text(named_event(slug)))
