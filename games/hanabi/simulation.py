"""Simulated games that look like a club table's, for the demo, the benchmark and the tests."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from games.hanabi.cards import SEATS, TOP_VALUE, Deck
from games.hanabi.engine import BLUE_TOKENS, Clue, Discard, GameEnd, GameState, Move, Play
from games.hanabi.recorded import RecordedGame
from games.hanabi.solver.bounds import positions

_TRIES = 200


def simulated_game(deck: Deck, random: Random, slips: float = 0.5) -> RecordedGame:
    """A whole game with real clues. Players play only clued cards, and cannot see the pile.

    `slips`, from 0 to 1, is how often they misread the table. At 0.5 they score about 22 out of 25.
    """
    return _Table(deck, random, slips).play()


def game_ending_on(
    deck: Deck, random: Random, score: int, stacks: Mapping[str, int] | None, ending: str
) -> RecordedGame | None:
    """A simulated game that agrees with a score sheet, if one is found.

    With an `ending` that is not the engine's, such as time, the game stops at its last point.
    """
    for attempt in range(_TRIES):
        # Tables that aim at no given stacks make more varied mistakes, so they are tried first.
        is_free = stacks is None and attempt < _TRIES // 5
        goal = stacks or (None if is_free else _some_stacks(deck, random, score))
        slips = random.random() * (1 if is_free else 0.5)
        game = _Table(deck, random, slips, goal, reckless=ending == GameEnd.THIRD_RED).play()
        if ending not in ("", *GameEnd):
            stop = next((i for i, table in enumerate(game.positions) if table.score == score), 0)
            game = replace(game, steps=game.steps[:stop])
        ends_so = not ending or game.end.ending == (ending if ending in tuple(GameEnd) else None)
        if game.steps and ends_so and game.end.score == score and stacks in (None, game.end.stacks):
            return game
    return None


def _some_stacks(deck: Deck, random: Random, score: int) -> dict[str, int]:
    cards = random.sample(deck.variant.colours * TOP_VALUE, score)
    return {colour: cards.count(colour) for colour in deck.variant.colours}


class _Table:
    """Four simulated players, who treat the cards above `goal` as useless.

    `reckless` players go on to lose all three red tokens.
    """

    def __init__(
        self,
        deck: Deck,
        random: Random,
        slips: float,
        goal: Mapping[str, int] | None = None,
        *,
        reckless: bool = False,
    ) -> None:
        self.cards, self.random, self.slips, self.reckless = deck.cards, random, slips, reckless
        self.goal = goal or dict.fromkeys(deck.variant.colours, TOP_VALUE)
        self.game = GameState.start(deck, random.randrange(SEATS))
        self.clued: set[int] = set()

    def play(self) -> RecordedGame:
        first, moves = self.game.seat, []
        while not self.game.ending:
            moves.append(move := self._play() or self._clue_or_discard())
            if isinstance(move, Clue):
                self.clued.update(self.game.touched_by(move))
            self.game = self.game.after(move)
        return RecordedGame(self.game.deck, first, tuple(moves))

    def _wants_now(self, position: int) -> bool:
        card = self.cards[position]
        return card.value <= self.goal[card.colour] and self.game.fits(card)

    def _play(self) -> Play | None:
        hand = self.game.hands[self.game.seat]
        known = [position for position in hand if position in self.clued]
        if fitting := list(filter(self._wants_now, known)):
            return Play(min(fitting, key=lambda position: self.cards[position].value))
        if self.reckless and (self.game.red < 2 or self.game.stacks == self.goal):
            wrong = [position for position in hand if not self.game.fits(self.cards[position])]
            if wrong and self.random.random() < (0.9 if self.game.stacks == self.goal else 0.1):
                return Play(wrong[0])
        return Play(self.random.choice(known)) if known and self.random.random() < self.slips / 8 else None

    def _clue_or_discard(self) -> Move:
        game, cards, clued = self.game, self.cards, self.clued
        seats = [(game.seat + offset) % SEATS for offset in range(1, SEATS)]
        others = [(seat, position) for seat in seats for position in game.hands[seat]]
        copies = {
            c: where for c, where in positions(game.deck, game).items() if c.value <= self.goal[c.colour]
        }
        untold = [(seat, p) for seat, p in others if clued.isdisjoint(copies.get(cards[p], [p]))]
        to_play = [(seat, p) for seat, p in untold if self._wants_now(p)]
        to_save = [(seat, p) for seat, p in untold if len(copies.get(cards[p], ())) == 1 and game.blue > 2]
        if game.blue == BLUE_TOKENS or (game.blue and (to_play or to_save)):
            seat, position = (to_play or to_save or others)[0]
            return Clue(seat, self.random.choice((cards[position].colour, cards[position].value)))
        hand = game.hands[game.seat]
        if self.random.random() < self.slips:
            return Discard(min(hand, key=clued.__contains__))
        # The oldest useless card, or else the oldest that has another copy.
        worth = {p: (cards[p] in copies, len(copies.get(cards[p], ())) == 1, p in clued) for p in hand}
        return Discard(min(hand, key=worth.__getitem__))
