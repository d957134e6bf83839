"""The championship's rules of play. Unlike online Hanabi, the score stands after the third red token."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce

from games.hanabi.cards import DEALT, HAND_SIZE, SEATS, TOP_VALUE, Card, Deck
from games.hanabi.quoting import excerpt
from tournament.core.refusal import Refusal

BLUE_TOKENS = 8
RED_TOKENS = 3


class Kind(StrEnum):
    PLAY = "play"
    DISCARD = "discard"
    CLUE = "clue"


class GameEnd(StrEnum):
    LAST_CARD = "last-card"
    PERFECT = "perfect"
    THIRD_RED = "third-red"


@dataclass(frozen=True)
class Play:
    position: int
    kind = Kind.PLAY


@dataclass(frozen=True)
class Discard:
    position: int
    kind = Kind.DISCARD


@dataclass(frozen=True)
class Clue:
    """A colour code or a value, told to a seat. A bare `Clue()` spends the token and says no more."""

    seat: int | None = None
    about: str | int | None = None
    kind = Kind.CLUE

    def touches(self, card: Card) -> bool:
        return self.about in (card.colour, card.value)


Move = Play | Discard | Clue


@dataclass(frozen=True)
class GameState:
    """The table between two turns. Hands (oldest card first) and discards hold positions in the deck."""

    deck: Deck
    seat: int
    hands: tuple[tuple[int, ...], ...]
    tops: tuple[int, ...]
    discards: tuple[int, ...] = ()
    blue: int = BLUE_TOKENS
    red: int = 0
    drawn: int = DEALT
    last_turns: int = SEATS
    empty_clues: bool = False

    @classmethod
    def start(cls, deck: Deck, first: int = 0, *, empty_clues: bool = False) -> "GameState":
        """The opening table. `empty_clues` allows clues that touch no card, as some online games do."""
        if not isinstance(first, int) or first not in range(SEATS):
            raise Refusal("There is no seat %(seat)s.", seat=excerpt(first))
        hands = tuple(tuple(range(start, start + HAND_SIZE)) for start in range(0, DEALT, HAND_SIZE))
        return cls(deck, first, hands, (0,) * len(deck.variant.colours), empty_clues=empty_clues)

    @property
    def stacks(self) -> dict[str, int]:
        return dict(zip(self.deck.variant.colours, self.tops, strict=True))

    @property
    def score(self) -> int:
        return sum(self.tops)

    @property
    def cards_left(self) -> int:
        return len(self.deck.cards) - self.drawn

    @property
    def ending(self) -> GameEnd | None:
        if self.red == RED_TOKENS:
            return GameEnd.THIRD_RED
        if self.score == self.deck.variant.top_score:
            return GameEnd.PERFECT
        return None if self.last_turns else GameEnd.LAST_CARD

    def fits(self, card: Card) -> bool:
        return self.stacks[card.colour] == card.value - 1

    def touched_by(self, clue: Clue) -> tuple[int, ...]:
        hand = () if clue.seat is None else self.hands[clue.seat]
        return tuple(position for position in hand if clue.touches(self.deck.cards[position]))

    def after(self, move: Move) -> "GameState":
        """The table once the player whose turn it is has made this move. Refuses an illegal one."""
        if self.ending:
            raise Refusal("The game is already over.")
        match move:
            case Play(position):
                game = self._without(position)._play(position)
            case Discard(position):
                game = self._without(position)._discard(position)
            case Clue():
                game = self._clue(move)
        return replace(game, seat=(self.seat + 1) % SEATS, last_turns=self.last_turns - (not self.cards_left))

    def _without(self, position: int) -> "GameState":
        """Takes a card from the player's hand, and draws another if the pile has one."""
        if position not in self.hands[self.seat]:
            raise Refusal("Card %(position)s is not in the player's hand.", position=position)
        draw = (self.drawn,) if self.cards_left else ()
        hands = list(self.hands)
        hands[self.seat] = tuple(held for held in hands[self.seat] if held != position) + draw
        return replace(self, hands=tuple(hands), drawn=self.drawn + len(draw))

    def _play(self, position: int) -> "GameState":
        card = self.deck.cards[position]
        if not self.fits(card):
            return replace(self, red=self.red + 1, discards=(*self.discards, position))
        tops = tuple((self.stacks | {card.colour: card.value}).values())
        return replace(self, tops=tops, blue=min(BLUE_TOKENS, self.blue + (card.value == TOP_VALUE)))

    def _discard(self, position: int) -> "GameState":
        if self.blue == BLUE_TOKENS:
            raise Refusal("Nobody may discard while all eight blue tokens are there.")
        return replace(self, blue=self.blue + 1, discards=(*self.discards, position))

    def _clue(self, clue: Clue) -> "GameState":
        if not self.blue:
            raise Refusal("A clue needs a blue token.")
        if clue != Clue():
            if clue.seat == self.seat or clue.seat not in range(SEATS):
                raise Refusal("A clue goes to another player.")
            if not (self.empty_clues or self.touched_by(clue)):
                raise Refusal("A clue must touch a card.")
        return replace(self, blue=self.blue - 1)


@dataclass(frozen=True)
class LineOfPlay:
    """A line of play: the starting seat, from 0, and each turn's move."""

    first: int
    moves: tuple[Move, ...]

    def codes(self) -> list[list[str | int]]:
        """The moves as JSON holds them: `[["play", 2], ["clue"], ["discard", 9]]`."""
        return [
            [move.kind.value] if isinstance(move, Clue) else [move.kind.value, move.position]
            for move in self.moves
        ]

    @classmethod
    def from_codes(cls, first: int, codes: object) -> "LineOfPlay":
        if not isinstance(codes, list):
            raise Refusal("“%(move)s” is not a move.", move=excerpt(codes))
        return cls(first, tuple(map(_move, codes)))


def replay(deck: Deck, line: LineOfPlay, *, empty_clues: bool = False) -> GameState:
    return play_on(GameState.start(deck, line.first, empty_clues=empty_clues), line.moves)


def play_on(game: GameState, moves: Iterable[Move]) -> GameState:
    return reduce(GameState.after, moves, game)


def _move(code: object) -> Move:
    match code:
        case ["clue"]:
            return Clue()
        case ["play", int(position)]:
            return Play(position)
        case ["discard", int(position)]:
            return Discard(position)
    raise Refusal("“%(move)s” is not a move.", move=excerpt(code))
