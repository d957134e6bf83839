"""`draw SLUG [--seed N]`"""

from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.draw.draw import draw_remaining_rounds
from tournament.core.changes import Actor
from tournament.core.refusal import Refusal
from tournament.management.base import RefusingCommand, named_event


class Command(RefusingCommand):
    help = gettext_lazy("Draws every round that has no tables yet.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("--seed", type=int, help=_("the same seed gives the same draw"))

    def handle(self, *args: Any, slug: str, seed: int | None, **options: Any) -> None:
        if seed is not None and abs(seed) >= 10**15:
            raise Refusal("The seed %(seed)s is too long: 15 digits at most.", seed=seed)
        rounds = draw_remaining_rounds(Actor.command_line(named_event(slug)), seed)
        lines = [_("Drew round %(round)s.") % {"round": round.number} for round in rounds]
        self.stdout.write("\n".join(lines) or _("Every round is already drawn."))
