"""`import_event FILE [--replace]`"""

from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.core.changes import Actor
from tournament.core.refusal import Refusal
from tournament.event_files.format import MOST_BYTES
from tournament.event_files.format.importing import details_in, import_event, replace_event
from tournament.event_files.format.nodes import parse
from tournament.management.base import RefusingCommand, file_content
from tournament.models import Event


class Command(RefusingCommand):
    help = gettext_lazy("Creates an event from its file.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", metavar="FILE")
        parser.add_argument("--replace", action="store_true", help=_("replace the event that has its slug"))

    def handle(self, *args: Any, path: str, replace: bool, **options: Any) -> None:
        file = parse(file_content(path, MOST_BYTES))
        details = details_in(file)
        event = Event.objects.filter(slug=details.slug).first()
        if event is None:
            import_event(None, file, details)
        elif replace:
            replace_event(Actor.command_line(event), file)
        else:
            raise Refusal(
                "The event “%(slug)s” already exists. Add --replace to replace it.", slug=event.slug
            )
        self.stdout.write(_("Imported “%(name)s”.") % {"name": details.slug})
