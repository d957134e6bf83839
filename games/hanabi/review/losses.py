"""Reviews a game: lists each move or penalty that lowered the best score within reach."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise
from typing import Any

from games.hanabi.cards import Card
from games.hanabi.engine import RED_TOKENS, GameState, LineOfPlay, play_on
from games.hanabi.par import Stop, never
from games.hanabi.recorded import RecordedGame, TokenTaken
from games.hanabi.review.reasons import Cause, Reason, reason_for
from games.hanabi.review.staircase import Staircase
from games.hanabi.solver.reach import Moves, OutOfTime, Reach, require_proof


@dataclass(frozen=True)
class Loss:
    """A step that cost points, with the reason and a better line.

    `game.steps[step]` lowered the best within reach from `was` or more, to `best` or less. The engine has
    replayed `better` to `was`, from the position before that step.
    """

    step: int
    was: int
    best: int
    reason: Reason
    better: Moves

    @property
    def points(self) -> int:
        return self.was - self.best


@dataclass(frozen=True)
class Review:
    """A game's losses, and the best score within reach at each of its positions.

    From `game.positions[i]`, that score is between `at_least[i]` and `at_most[i]`.
    """

    game: RecordedGame
    at_least: tuple[int, ...]
    at_most: tuple[int, ...]
    losses: tuple[Loss, ...]

    @property
    def exact(self) -> bool:
        return self.at_least == self.at_most

    @property
    def score(self) -> int:
        return self.game.end.score

    @property
    def left_at_stop(self) -> int:
        """The points that were still within reach when the game was stopped. No move is blamed for them."""
        return self.at_least[-1] - self.score

    def unsettled(self) -> Iterator[tuple[int, int, int, int]]:
        """The stretches that time left inexact, as (first move, last move, lowest score, highest score)."""
        bounds = list(zip(self.at_least, self.at_most, strict=True))
        for (low, high), run in groupby(range(len(bounds)), key=bounds.__getitem__):
            if low < high:
                moves = [self.game.moves_made(index) for index in run]
                yield moves[0], moves[-1], low, high

    def stored(self) -> dict[str, Any]:
        """The review without its game, for `json.dumps`."""
        losses = [
            [
                loss.step,
                [loss.reason.cause, loss.reason.card and str(loss.reason.card), loss.reason.number],
                LineOfPlay(0, loss.better).codes(),
            ]
            for loss in self.losses
        ]
        return {"at_least": self.at_least, "at_most": self.at_most, "losses": losses}

    @classmethod
    def from_stored(cls, game: RecordedGame, stored: dict[str, Any]) -> "Review":
        low, high = tuple(stored["at_least"]), tuple(stored["at_most"])
        losses = [
            Loss(
                step,
                low[step],
                high[step + 1],
                Reason(Cause(cause), Card(card[0], int(card[1])) if card else None, number),
                LineOfPlay.from_codes(0, codes).moves,
            )
            for step, (cause, card, number), codes in stored["losses"]
        ]
        return cls(game, low, high, tuple(losses))


def review(game: RecordedGame, stop: Stop = never) -> Review:
    """Finds the game's losses. The review is exact unless stopped, and even then each loss is proven."""
    stairs = list(_between_penalties(game, stop))
    lines = [line for staircase in stairs for line in staircase.lines]
    # Taking a blue token can allow a discard, and so help. What it made reachable counts from the start.
    low = _never_rising([score for staircase in stairs for score in staircase.low])
    high = _never_rising([score for staircase in stairs for score in staircase.high])
    losses = []
    for step, before in enumerate(game.positions[:-1]):
        if high[step + 1] < low[step]:
            better = _without_misplays(before, lines[step], stop)
            require_proof(before, better, low[step])
            reason = reason_for(before, game.steps[step], better, stop)
            losses.append(Loss(step, low[step], high[step + 1], reason, better))
    return Review(game, low, high, tuple(losses))


def _between_penalties(game: RecordedGame, stop: Stop) -> Iterator[Staircase]:
    """A staircase for each stretch of moves between penalties, since a line cannot foresee a penalty."""
    cuts = [index for index, step in enumerate(game.steps) if isinstance(step, TokenTaken)]
    for after, last in pairwise([-1, *cuts, len(game.steps)]):
        moves = [step for step in game.steps[after + 1 : last] if not isinstance(step, TokenTaken)]
        positions = game.positions[after + 1 : last + 1]
        staircase = Staircase(positions, moves, stop)
        require_proof(positions[-1], staircase.lines[-1], staircase.low[-1])
        yield staircase


def _never_rising(scores: list[int]) -> tuple[int, ...]:
    return tuple(accumulate(reversed(scores), max))[::-1]


def _without_misplays(game: GameState, line: Moves, stop: Stop) -> Moves:
    """An equally good line that plays no wrong card on purpose, if there is one: it is easier to follow."""
    end = play_on(game, line)
    if end.red > game.red:
        with suppress(OutOfTime):
            return Reach(replace(game, red=RED_TOKENS - 1), stop).line_to(end.score) or line
    return line
