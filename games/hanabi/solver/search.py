"""Lower bounds: quick games by players who see every card and follow a few rules of thumb.

Nothing here needs to be right for par to be right, since the engine replays the line that is kept.
"""

from collections.abc import Iterator, Sequence
from random import Random

from games.hanabi.cards import SEATS, TOP_VALUE, Card, Deck
from games.hanabi.engine import BLUE_TOKENS, Clue, Discard, GameState, LineOfPlay, Move, Play
from games.hanabi.solver.bounds import Stacks, earliest_steps, positions

_CLUE = Clue()


def quick_games(
    deck: Deck, goals: Sequence[Stacks], count: int, game: GameState | None = None
) -> Iterator[tuple[int, LineOfPlay]]:
    """The score and line of `count` games, each aiming at one of the goals. The same on every run."""
    random, facts = Random(0), _Facts(game or GameState.start(deck))
    for number in range(count):
        quick = _QuickGame(facts, random.choice(goals), random)
        line = quick.play_out(first=game.seat if game else number % SEATS)
        yield sum(quick.tops), line


class _Facts:
    """What is known of each position, in plain lists for speed."""

    def __init__(self, start: GameState) -> None:
        self.start, deck = start, start.deck
        where, earliest = positions(deck, start), earliest_steps(deck, start)
        self.size = len(deck.cards)
        self.colours = [deck.variant.colours.index(card.colour) for card in deck.cards]
        self.values = [card.value for card in deck.cards]
        self.twins = [
            [p for p in where.get(card, ()) if p != position] for position, card in enumerate(deck.cards)
        ]
        self.earliest = [earliest.get(card, 0) for card in deck.cards]
        self.next_earliest = [
            earliest.get(Card(card.colour, card.value + 1), self.size) for card in deck.cards
        ]


class _QuickGame:
    def __init__(self, facts: _Facts, goal: Stacks, random: Random) -> None:
        self.facts, self.goal, self.random = facts, goal, random.random
        start = facts.start
        self.hands = [list(hand) for hand in start.hands]
        self.held = set[int]().union(*start.hands)
        self.tops = list(start.tops)
        self.blue, self.drawn = start.blue, start.drawn
        self.spare_steps = start.cards_left + start.last_turns - sum(goal) + start.score
        self.patience = random.randint(1, 6)

    def play_out(self, first: int) -> LineOfPlay:
        moves: list[Move] = []
        last_turns, goal = self.facts.start.last_turns, sum(self.goal)
        while last_turns and sum(self.tops) < goal:
            last_turns -= self.drawn == self.facts.size
            hand = self.hands[(first + len(moves)) % SEATS]
            moves.append(self._choose(hand))
            self._make(moves[-1], hand)
        return LineOfPlay(first, tuple(moves))

    def _choose(self, hand: list[int]) -> Move:
        if fitting := [position for position in hand if self._fits(position)]:
            return Play(min(fitting, key=self._delay))
        if self.blue == BLUE_TOKENS:
            return _CLUE
        cheapest = min(hand, key=self._worth)
        return _CLUE if self.blue and self._should_wait(cheapest) else Discard(cheapest)

    def _should_wait(self, cheapest: int) -> bool:
        if self._worth(cheapest) > 0:
            return self.random() < 0.9
        if self.spare_steps < self.patience and any(map(self._fits, self.held)):
            return self.random() < 0.95
        return self.random() < 0.15

    def _fits(self, position: int) -> bool:
        colour = self.facts.colours[position]
        return self.tops[colour] + 1 == self.facts.values[position] <= self.goal[colour]

    def _delay(self, position: int) -> float:
        """Ranks a playable card, lowest first: low values, above all if their next card is already out."""
        waits = self.facts.next_earliest[position] > self.drawn - self.facts.start.drawn + 1
        return self.facts.values[position] + 2 * waits + 3 * self.random()

    def _worth(self, position: int) -> int:
        """What losing the card would cost: nothing, a wait for its twin, or points."""
        facts = self.facts
        colour, value = facts.colours[position], facts.values[position]
        if not self.tops[colour] < value <= self.goal[colour]:
            return -1
        if not self.held.isdisjoint(facts.twins[position]):
            return 0
        for twin in facts.twins[position]:
            if twin >= self.drawn:
                return 1 if twin - facts.start.drawn < facts.earliest[position] else twin - 3 * value
        return 100 - value

    def _make(self, move: Move, hand: list[int]) -> None:
        if isinstance(move, Clue):
            self.blue -= 1
            return
        if isinstance(move, Play):
            self.tops[self.facts.colours[move.position]] += 1
            self.blue = min(BLUE_TOKENS, self.blue + (self.facts.values[move.position] == TOP_VALUE))
        else:
            self.blue += 1
            self.spare_steps -= 1
        hand.remove(move.position)
        self.held.remove(move.position)
        if self.drawn < self.facts.size:
            hand.append(self.drawn)
            self.held.add(self.drawn)
            self.drawn += 1
