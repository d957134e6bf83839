"""Upper bounds: the final stacks that counting alone cannot rule out.

Time is counted in steps. A step is a turn that draws a card, or one of the four last turns, so a game has
a fixed number of them however many clues are given. Each test ignores who holds which card and the blue
tokens, which only helps the players: whatever fails here is impossible.

Throughout the solver, `game` is the position to start from. Without one, it is the deal's start.
"""

from itertools import accumulate, chain

from games.hanabi.cards import DEALT, SEATS, TOP_VALUE, Card, Deck
from games.hanabi.engine import GameState

Stacks = tuple[int, ...]
"""Each colour's top value, in the variant's order."""

# A tally packs one counter a byte into an integer, so that one addition sums all of them.
_OVERFLOW = 0x80
_NEVER = 99


def steps_left(game: GameState) -> int:
    return 0 if game.ending else game.cards_left + game.last_turns


def positions(deck: Deck, game: GameState | None = None) -> dict[Card, list[int]]:
    """Where the copies of each card not yet on its stack are, in the hands or the pile."""
    game = game or GameState.start(deck)
    found: dict[Card, list[int]] = {
        Card(colour, value): []
        for colour, top in game.stacks.items()
        for value in range(top + 1, TOP_VALUE + 1)
    }
    for position in chain(sorted(chain(*game.hands)), range(game.drawn, len(deck.cards))):
        if (copies := found.get(deck.cards[position])) is not None:
            copies.append(position)
    return found


def release(deck: Deck, position: int, game: GameState | None = None) -> int:
    """The first step at which the card at this position can leave a hand."""
    game = game or GameState.start(deck)
    if not game.cards_left:
        holder = next(seat for seat, hand in enumerate(game.hands) if position in hand)
        return (holder - game.seat) % SEATS
    if position == len(deck.cards) - 1:
        return game.cards_left + SEATS - 1  # Whoever draws the last card plays last.
    return max(0, position - game.drawn + 1)


def earliest_steps(deck: Deck, game: GameState | None) -> dict[Card, int]:
    """The first step at which each card can score, after the lower cards of its colour."""
    game = game or GameState.start(deck)
    earliest: dict[Card, int] = {}
    for card, copies in positions(deck, game).items():
        first = min((release(deck, position, game) for position in copies), default=_NEVER)
        earliest[card] = max(earliest.get(Card(card.colour, card.value - 1), -1) + 1, first)
    return earliest


class Bounds:
    """The scores that counting allows from a position, by two limits that hold at every step.

    Pace: the cards that cannot score before this step need one of the remaining steps each.

    Room: the cards that cannot have scored yet, and of which no copy is still to come, must all be in hand
    when the player has laid a card and not yet drawn.
    """

    def __init__(self, deck: Deck, game: GameState | None = None, *, room: bool = True) -> None:
        """With `room` off, only the pace limits the score."""
        self._game = game = game or GameState.start(deck)
        self._steps = steps_left(game)
        self._draws = game.cards_left if room else 0
        limits = [self._steps - step for step in range(self._steps + 1)] + [DEALT - 1] * self._draws
        self._empty = int.from_bytes(bytes(_OVERFLOW - 1 - limit for limit in limits), "little")
        self._overflow = _OVERFLOW * _ones(0, len(limits))
        where, earliest = positions(deck, game), earliest_steps(deck, game)
        self._totals = []
        for colour in deck.variant.colours:
            cards = [card for card in where if card.colour == colour and earliest[card] < self._steps]
            needs = (self._need(earliest[card], where[card][-1]) for card in cards)
            self._totals.append(list(accumulate(needs, initial=0)))

    def at_most(self) -> int:
        most = min(self._steps, sum(len(totals) - 1 for totals in self._totals))
        return next(score for score in range(self._game.score + most, -1, -1) if self.stacks(score))

    def stacks(self, score: int) -> list[Stacks]:
        """Every way to make exactly this score that respects both limits."""
        wanted = score - self._game.score
        partial: list[tuple[Stacks, int, int]] = [((), 0, self._empty)]
        for index, (start, totals) in enumerate(zip(self._game.tops, self._totals, strict=True)):
            least = wanted - sum(len(later) - 1 for later in self._totals[index + 1 :])
            partial = [
                ((*tops, start + more), points + more, tally + total)
                for tops, points, tally in partial
                for more, total in enumerate(totals)
                if least <= points + more <= wanted and not (tally + total) & self._overflow
            ]
        return [tops for tops, _, _ in partial]

    def _need(self, earliest: int, last_copy: int) -> int:
        held = _ones(max(0, last_copy - self._game.drawn + 1), min(earliest, self._draws))
        return _ones(0, earliest + 1) + (held << 8 * (self._steps + 1))


def _ones(start: int, stop: int) -> int:
    """A tally with 1 in the counters from `start` up to `stop`."""
    return int.from_bytes(bytes(start) + b"\x01" * (stop - start), "little")
