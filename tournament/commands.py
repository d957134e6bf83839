"""The base of this project's commands."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from tournament.language import say
from tournament.refusal import Refusal


class RefusingCommand(BaseCommand):
    """Turns a refusal into one message on standard error and a non-zero exit."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(say(refusal)) from None
