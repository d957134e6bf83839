"""A game as it was played at a table: its moves, and the tokens that penalties took between them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from games.hanabi.cards import SEATS, TOP_VALUE, Deck
from games.hanabi.engine import Clue, Discard, GameState, Move, Play
from games.hanabi.quoting import excerpt
from tournament.core.refusal import Refusal

# Each of the 43 turns that lay a card can be paid for with a clue, and few games see ten penalties.
MOST_STEPS = 200
_KEY_LENGTH = 100


class Token(StrEnum):
    BLUE = "blue"
    RED = "red"


@dataclass(frozen=True)
class TokenTaken:
    """A token taken by a penalty, which uses nobody's turn. `key` names the logged penalty, if any."""

    token: Token
    key: str = ""


Step = Move | TokenTaken


def after_step(game: GameState, step: Step) -> GameState:
    """The table after a move or a penalty. A penalty takes a red token when no blue one is left."""
    if not isinstance(step, TokenTaken):
        return game.after(step)
    if game.ending:
        raise Refusal("The game is already over.")
    if step.token == Token.BLUE and game.blue:
        return replace(game, blue=game.blue - 1)
    return replace(game, red=game.red + 1)


@dataclass(frozen=True)
class RecordedGame:
    """A deck and the steps played on it, which may stop before the game's end.

    Creating one with an illegal move raises a refusal that gives the move's number.
    """

    deck: Deck
    first: int
    steps: tuple[Step, ...]
    empty_clues: bool = False

    def __post_init__(self) -> None:
        _ = self.positions

    @cached_property
    def positions(self) -> tuple[GameState, ...]:
        """The table at the start, then after each step."""
        positions = [GameState.start(self.deck, self.first, empty_clues=self.empty_clues)]
        for index, step in enumerate(self.steps):
            try:
                positions.append(after_step(positions[-1], step))
            except Refusal as refusal:
                number = self.moves_made(index) + 1
                raise Refusal("Move %(move)s: %(cause)s", move=number, cause=refusal.phrase) from None
        return tuple(positions)

    @property
    def end(self) -> GameState:
        return self.positions[-1]

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(step for step in self.steps if not isinstance(step, TokenTaken))

    @property
    def penalty_keys(self) -> list[str]:
        return [step.key for step in self.steps if isinstance(step, TokenTaken)]

    def with_token(self, token: TokenTaken, moves_before: int) -> "RecordedGame":
        """The game with a token taken after that many moves, or as soon after as the later moves allow.

        It is unchanged if there is no such place, as when the game was already over.
        """
        for index in range(len(self.steps) + 1):
            is_before_move = index == len(self.steps) or not isinstance(self.steps[index], TokenTaken)
            if is_before_move and self.moves_made(index) >= moves_before:
                with suppress(Refusal):
                    return replace(self, steps=(*self.steps[:index], token, *self.steps[index:]))
        return self

    @property
    def has_every_clue(self) -> bool:
        """Whether each clue says to whom it went and what it was."""
        return Clue() not in self.steps

    def moves_made(self, steps: int) -> int:
        """How many of the first `steps` steps are moves. Moves are numbered from 1, skipping penalties."""
        return sum(not isinstance(step, TokenTaken) for step in self.steps[:steps])


def step_codes(steps: Sequence[Step]) -> list[list[str | int]]:
    """The steps as JSON holds them.

    `["play", 2]`, `["discard", 9]`, `["clue"]`, `["clue", 1, "R"]`, `["clue", 1, 5]`, `["penalty", "blue"]`
    and `["penalty", "red", KEY]`. Cards are positions in the deal, and seats count from 0.
    """
    return [_code(step) for step in steps]


def read_steps(codes: object) -> tuple[Step, ...]:
    """The reverse of `step_codes`. Only a `RecordedGame` can say whether they are legal."""
    if not isinstance(codes, list):
        raise Refusal("“%(move)s” is not a move.", move=excerpt(codes))
    if len(codes) > MOST_STEPS:
        raise Refusal("A game has %(limit)s moves at most.", limit=MOST_STEPS)
    return tuple(map(_step, codes))


def _code(step: Step) -> list[str | int]:
    match step:
        case TokenTaken(token, key):
            return ["penalty", token.value, key] if key else ["penalty", token.value]
        case Clue(seat, about):
            return ["clue"] if seat is None or about is None else ["clue", seat, about]
        case Play(position) | Discard(position):
            return [step.kind.value, position]


def _step(code: object) -> Step:
    if isinstance(code, list) and not any(isinstance(part, bool) for part in code):
        match code:
            case ["play", int(position)]:
                return Play(position)
            case ["discard", int(position)]:
                return Discard(position)
            case ["clue"]:
                return Clue()
            case ["clue", int(seat), int(value)] if seat in range(SEATS) and 1 <= value <= TOP_VALUE:
                return Clue(seat, value)
            case ["clue", int(seat), str(colour)] if seat in range(SEATS) and len(colour) == 1:
                return Clue(seat, colour)
            case ["penalty", "blue" | "red" as token]:
                return TokenTaken(Token(token))
            case ["penalty", "blue" | "red" as token, str(key)] if (
                len(key) <= _KEY_LENGTH and key.isprintable()
            ):
                return TokenTaken(Token(token), key)
    raise Refusal("“%(move)s” is not a move.", move=excerpt(code))
