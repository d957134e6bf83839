"""The `administrator_link` command: prints a link that creates the administrator or resets a password."""

from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.accounts import links
from tournament.core.refusal import Refusal
from tournament.management.base import RefusingCommand
from tournament.models import User
from tournament.web.addresses import site_url


class Command(RefusingCommand):
    help = gettext_lazy("Prints a one-time link that sets an administrator’s password.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", nargs="?", help=_("needed if there are several administrators"))

    def handle(self, *args: Any, username: str | None, **options: Any) -> None:
        if username or links.has_administrator():
            self.stdout.write(site_url() + links.password_link(_administrator(username)))
        else:
            self.stdout.write(site_url() + links.first_administrator_link())


def _administrator(username: str | None) -> User:
    everyone = list(User.objects.filter(is_administrator=True, is_active=True).order_by("username"))
    chosen = [user for user in everyone if not username or user.username.casefold() == username.casefold()]
    if len(chosen) == 1:
        return chosen[0]
    if username:
        raise Refusal("No administrator has the user name “%(name)s”.", name=username)
    raise Refusal("Say which administrator: %(names)s.", names=[user.username for user in everyone])
