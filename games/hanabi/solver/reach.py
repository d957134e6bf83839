"""Can a score still be reached from a position? Asks the cheap stages first, and the SAT solver last."""

from collections.abc import Callable
from contextlib import closing
from functools import cached_property

from games.hanabi.engine import GameState, Move, play_on
from games.hanabi.solver.bounds import Bounds
from games.hanabi.solver.search import quick_games

Moves = tuple[Move, ...]
_QUICK_GAMES = 24


class OutOfTime(Exception):
    """`stop` answered yes before the question was settled."""


class Reach:
    """Finds which scores can be reached from one position, and by what line."""

    def __init__(self, game: GameState, stop: Callable[[], bool]) -> None:
        self.game, self._stop = game, stop
        self._bounds = Bounds(game.deck, game)

    @cached_property
    def at_most(self) -> int:
        """The highest score that counting does not rule out."""
        return self._bounds.at_most()

    def quick_line(self, aim: int) -> tuple[int, Moves]:
        """The best of a few quick games that aim at this score, which counting must allow."""
        best: tuple[int, Moves] = self.game.score, ()
        if aim > self.game.score:
            for score, line in quick_games(self.game.deck, self._bounds.stacks(aim), _QUICK_GAMES, self.game):
                if score > best[0]:
                    best = score, line.moves
                if score == aim:
                    break
        return best

    def line_to(self, score: int) -> Moves | None:
        """A line to this score, or None once it is proven that there is none. May raise `OutOfTime`."""
        if score > self.at_most:
            return None
        reached, moves = self.quick_line(score)
        return moves if reached >= score else self._line_by_sat(score)

    def _line_by_sat(self, score: int) -> Moves | None:
        from games.hanabi.solver.sat import Prover  # Many games never need python-sat, so it loads late.

        if self._stop():
            raise OutOfTime
        with closing(Prover(self.game.deck, self._bounds.stacks, self.game)) as prover:
            while (reached := prover.reaches(score)) is None:
                if self._stop():
                    raise OutOfTime
            return prover.line().moves if reached else None


def require_proof(game: GameState, moves: Moves, score: int) -> None:
    if (replayed := play_on(game, moves).score) != score:
        raise AssertionError(f"The solver claims {score} for a line that scores {replayed}.")
