"""`par FILE...`: the best possible score of each deal."""

import json
import sys
from argparse import ArgumentParser
from time import monotonic
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.hanabi.cards import Deck
from games.hanabi.deal_file import deal_notice, read_deal
from games.hanabi.par import Par, solve
from tournament.core.language import say
from tournament.core.refusal import Phrase
from tournament.management.base import RefusingCommand
from tournament.management.solving import add_solver_arguments, checked_seconds, read_file

SECONDS_BETWEEN_REPORTS = 2


class Command(RefusingCommand):
    help = gettext_lazy("Prints the best possible score of each deal.")
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_solver_arguments(
            parser,
            files=_("card codes or hanab.live JSON"),
            json=_("one line of JSON a deal, with its line of play"),
            seconds=_("time limit for each deal (default: 60)"),
        )

    def handle(self, *args: Any, **options: Any) -> None:
        seconds = checked_seconds(options["seconds"])
        # Every file is read first, so that a refusal never follows half of the answers.
        for name, deck in [(name, self._read(name)) for name in options["files"]]:
            par = self._solve(name, deck, seconds)
            self.stdout.write(
                json.dumps(par.as_json()) if options["json"] else say(_verdict(name, deck, par))
            )

    def _read(self, name: str) -> Deck:
        deck, notice = read_file(name, lambda content: (read_deal(content), deal_notice(content)))
        # On standard error, so that `--json` still prints one line a deal.
        if notice:
            self.stderr.write(say(Phrase("%(file)s: %(cause)s", file=name, cause=notice)), style_func=str)
        return deck

    def _solve(self, name: str, deck: Deck, seconds: float) -> Par:
        started = reported = monotonic()

        def report(par: Par) -> None:
            nonlocal reported
            if not par.exact and monotonic() - reported >= SECONDS_BETWEEN_REPORTS:
                reported = monotonic()
                searching = Phrase(
                    "%(file)s: between %(low)s and %(high)s, still searching…",
                    file=name,
                    low=par.score,
                    high=par.at_most,
                )
                self.stderr.write(say(searching), style_func=str)

        return solve(deck, lambda: monotonic() - started >= seconds, report if sys.stderr.isatty() else None)


def _verdict(name: str, deck: Deck, par: Par) -> Phrase:
    if par.exact:
        return Phrase(
            "%(file)s: par %(par)s out of %(top)s, with seat %(seat)s starting.",
            file=name,
            par=par.score,
            top=deck.variant.top_score,
            seat=par.line.first + 1,
        )
    return Phrase(
        "%(file)s: par is between %(low)s and %(high)s. Time ran out: raise --seconds to settle it.",
        file=name,
        low=par.score,
        high=par.at_most,
    )
