"""Upper bounds: the final stacks that counting alone cannot rule out.

Time is counted in steps. A step is a turn that draws a card, or one of the four last turns, so a game has
a fixed number of them however many clues are given. Each test ignores who holds which card and the blue
tokens, which only helps the players: whatever fails here is impossible.
"""

from collections import defaultdict

from games.hanabi.cards import DEALT, SEATS, TOP_VALUE, Card, Deck

Stacks = tuple[int, ...]
"""Each colour's top value, in the variant's order."""

# A tally packs one counter a byte into an integer, so that one addition sums all of them.
_OVERFLOW = 0x80


def positions(deck: Deck) -> dict[Card, list[int]]:
    found = defaultdict(list)
    for position, card in enumerate(deck.cards):
        found[card].append(position)
    return dict(found)


def release(deck: Deck, position: int) -> int:
    """The first step at which the card at this position can leave a hand."""
    if position == len(deck.cards) - 1:
        return len(deck.pile) + SEATS - 1  # Whoever draws the last card plays last.
    return max(0, position - DEALT + 1)


def earliest_steps(deck: Deck) -> dict[Card, int]:
    """The first step at which each card can score, after the lower cards of its colour."""
    where, earliest = positions(deck), {}
    for colour in deck.variant.colours:
        step = -1
        for value in range(1, TOP_VALUE + 1):
            card = Card(colour, value)
            earliest[card] = step = max(step + 1, release(deck, where[card][0]))
    return earliest


class Bounds:
    """Two limits hold at every step.

    Pace: the cards that cannot score before this step need one of the remaining steps each.
    Room: the cards that cannot have scored yet, and of which no copy is still to come, must all be in hand
    when the player has laid a card and not yet drawn.
    """

    def __init__(self, deck: Deck) -> None:
        self._draws = len(deck.pile)
        self._steps = self._draws + SEATS
        limits = [self._steps - step for step in range(self._steps + 1)] + [DEALT - 1] * self._draws
        self._empty = _tally([_OVERFLOW - 1 - limit for limit in limits])
        self._overflow = _tally([_OVERFLOW] * len(limits))
        where, earliest = positions(deck), earliest_steps(deck)
        self._needs = [
            [self._need(earliest[card], where[card][-1]) for card in sorted(where) if card.colour == colour]
            for colour in deck.variant.colours
        ]

    def at_most(self) -> int:
        return next(score for score in range(TOP_VALUE * len(self._needs), -1, -1) if self.stacks(score))

    def stacks(self, score: int) -> list[Stacks]:
        """Every way to make exactly this score that respects both limits."""
        partial: list[tuple[Stacks, int]] = [((), self._empty)]
        for done, needs in enumerate(self._needs, start=1):
            least = score - TOP_VALUE * (len(self._needs) - done)
            totals = [sum(needs[:top]) for top in range(TOP_VALUE + 1)]
            partial = [
                ((*tops, top), tally + total)
                for tops, tally in partial
                for top, total in enumerate(totals)
                if least <= sum(tops) + top <= score and not (tally + total) & self._overflow
            ]
        return [tops for tops, _ in partial]

    def _need(self, earliest: int, last_copy: int) -> int:
        late = [int(step <= earliest) for step in range(self._steps + 1)]
        held = [int(last_copy - DEALT < step < earliest) for step in range(self._draws)]
        return _tally(late + held)


def _tally(counters: list[int]) -> int:
    return int.from_bytes(bytes(counters))
