"""`lend_event SLUG [--back]`"""

from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.core.changes import Actor
from tournament.lending.loans import lend, take_back
from tournament.management.base import RefusingCommand, named_event
from tournament.web.addresses import site_url


class Command(RefusingCommand):
    help = gettext_lazy("Lends an event to a laptop, and prints its link. Run again, it replaces the link.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("--back", action="store_true", help=_("take the event back from the laptop"))

    def handle(self, *args: Any, slug: str, back: bool, **options: Any) -> None:
        actor = Actor.command_line(named_event(slug))
        if back:
            take_back(actor)
            self.stdout.write(_("“%(name)s” is back on this site.") % {"name": slug})
        else:
            self.stdout.write(site_url() + lend(actor))
