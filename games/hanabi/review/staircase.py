"""The best score within reach at every position of a game, from as few questions as possible.

It never rises, so a line found at one position holds for all earlier ones, and a score ruled out at one
position is ruled out at all later ones. Only the places where it falls need to be searched.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from games.hanabi.engine import Clue, GameState, Move
from games.hanabi.par import Stop
from games.hanabi.solver.reach import Moves, OutOfTime, Reach


class Staircase:
    """The proven bounds at each position of a stretch of moves.

    From `positions[i]`, `lines[i]` reaches `low[i]`, and nothing beats `high[i]`.
    """

    def __init__(self, positions: Sequence[GameState], moves: Sequence[Move], stop: Stop) -> None:
        """Searches until all is exact, or `stop`. `moves[i]` leads from `positions[i]` to the next."""
        self._moves = [Clue() if isinstance(move, Clue) else move for move in moves]
        self._reach = cache(lambda index: Reach(positions[index], stop))
        self.low = [positions[-1].score] * len(positions)
        self.high = [self._reach(0).at_most] * len(positions)
        self.lines: list[Moves] = [tuple(self._moves[index:]) for index in range(len(positions))]
        self._count(0, len(positions) - 1)
        self._try_quick_games()
        with suppress(OutOfTime):
            while unsettled := self._unsettled():
                self._settle(unsettled[0])

    def _unsettled(self) -> list[int]:
        return [index for index, low in enumerate(self.low) if low < self.high[index]]

    def _count(self, first: int, last: int) -> None:
        """Bisects for the places where the counting bound falls."""
        self._rule_out(last, self._reach(last).at_most + 1)
        if self.high[first] > self.high[last] and last - first > 1:
            middle = (first + last) // 2
            self._count(first, middle)
            self._count(middle, last)

    def _try_quick_games(self) -> None:
        """Raises the lower bounds with quick games, last position first.

        A success at one position also settles the earlier ones that have the same upper bound.
        """
        for index in reversed(range(len(self.low))):
            if self.low[index] < self.high[index]:
                reach = self._reach(index)
                self._rule_out(index, reach.at_most + 1)
                self._keep(index, *reach.quick_line(self.high[index]))

    def _settle(self, first: int) -> None:
        """Finds the last position from which the best score of `first` can be reached.

        It strides forward, in short strides at first, since quick games have usually come close. The strides
        then grow, since late positions are cheaper to search.
        """
        score, stride = self.high[first], 0
        while unknown := [i for i in self._unsettled() if self.high[i] == score]:
            index = unknown[min(stride, len(unknown) // 2)]
            line = self._reach(index).line_to(score)
            if line is None:
                self._rule_out(index, score)
            else:
                self._keep(index, score, line)
            stride = 2 * stride + 1

    def _rule_out(self, index: int, score: int) -> None:
        self.high[index:] = [min(high, score - 1) for high in self.high[index:]]

    def _keep(self, index: int, score: int, line: Moves) -> None:
        """Records a line to `score`, for this position, the earlier ones, and the later ones along it."""
        while line and index < len(self._moves) and line[0] == self._moves[index]:
            index, line = index + 1, line[1:]
        while index >= 0 and self.low[index] < score:
            self.low[index], self.lines[index] = score, line
            index -= 1
            line = (*self._moves[max(index, 0) : index + 1], *line)
