"""`borrow_event LINK`"""

from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.laptop.borrowing.actions import borrow
from tournament.management.base import RefusingCommand


class Command(RefusingCommand):
    help = gettext_lazy("Fetches an event that a site has lent. While Hanabi runs, it sends the changes.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("link", metavar="LINK")

    def handle(self, *args: Any, link: str, **options: Any) -> None:
        self.stdout.write(_("Borrowed “%(name)s”.") % {"name": borrow(None, link).slug})
