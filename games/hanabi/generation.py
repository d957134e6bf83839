"""New deals for duplicate rounds."""

from random import Random

from games.hanabi.cards import Deck, shuffle
from games.hanabi.par import Par, Stop, narrow, never, solve
from games.rounds.formats import Variant
from tournament.core.refusal import Refusal


def generate(
    variant: Variant, random: Random, *, perfect: bool = True, stop: Stop = never
) -> tuple[Deck, Par]:
    """A shuffled deal and its par. With `perfect`, it is redrawn until the full score is proven reachable.

    Only a proof rejects a deck, never its difficulty, so every deal that qualifies is equally likely.
    """
    if not perfect:
        deck = shuffle(variant, random)
        return deck, solve(deck, stop)
    while True:
        deck = shuffle(variant, random)
        for par in narrow(deck):
            if par.score == variant.top_score:
                return deck, par
            if stop():
                raise Refusal("No deal was proven in time. Try again.")
            if par.at_most < variant.top_score:
                break
