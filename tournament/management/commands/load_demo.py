"""The `load_demo` command, which `serve --demo` and `launch --demo` call.

It is a command because they belong to `tournament`, which may not import `scoring`.
"""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext_lazy

from tournament.accounts.links import sign_in_link
from tournament.core.refusal import Refusal
from tournament.laptop.demo import load_demo
from tournament.management.base import RefusingCommand


class Command(RefusingCommand):
    help = gettext_lazy("Loads the fictional demo, and prints the path of a link that enters it.")

    def handle(self, *args: Any, **options: Any) -> str:
        if not settings.DEMO:
            raise Refusal("The demo has a data folder of its own: run “serve --demo”.")
        return sign_in_link(load_demo())
