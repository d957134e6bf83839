"""Coordinates for the SVG charts of the best score within reach, move by move.

They are percentages of the plot, so that a chart fills any width while its words keep their size.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.hanabi.review.losses import Review

_LABEL_PIXELS = 20
_LABELS_A_ROW = 10
_TONES = 8


class ChartPoint(NamedTuple):
    """The coordinates are text, which no locale gives a decimal comma."""

    x: str
    y: str
    label: int


class TableLine(NamedTuple):
    path: str
    end: ChartPoint
    # In pixels, so that the labels of tables with one score sit side by side.
    shift: str
    tone: int
    is_stopped: bool

    @property
    def classes(self) -> str:
        return f"tone-{self.tone}{' stopped' * self.is_stopped}"


@dataclass(frozen=True)
class GameChart:
    ticks: list[ChartPoint]
    moves: list[ChartPoint]
    best: str
    # Between the two bounds, where time ran out.
    doubt: str
    score: str
    # Each with the step that it belongs to, from 1.
    losses: list[tuple[ChartPoint, int]]


@dataclass(frozen=True)
class RoomChart:
    ticks: list[ChartPoint]
    moves: list[ChartPoint]
    lines: list[TableLine]

    @property
    def has_stop(self) -> bool:
        return any(line.is_stopped for line in self.lines)


def game_chart(found: Review) -> GameChart:
    game = found.game
    plot = _Plot(len(game.steps), min(found.at_least) - 3, game.deck.variant.top_score)
    numbers = {game.moves_made(index): index for index in reversed(range(len(game.positions)))}
    best, scored = plot.stairs(found.at_least), plot.stairs([table.score for table in game.positions])
    hidden, last = sum(y > 100 for _, y in scored), max(numbers)
    return GameChart(
        ticks=plot.ticks(),
        moves=[plot.mark(numbers[move], 0, move) for move in range(10, last + 1, 10) or [last]],
        best=_path(best),
        doubt="" if found.exact else _path(best + plot.stairs(found.at_most)[::-1]) + "Z",
        # It enters from the foot of the plot, which starts well above 0.
        score=_path(scored[max(0, hidden - 1) :]) if hidden < len(scored) else "",
        losses=[(plot.mark(loss.step + 1, loss.best, loss.points), loss.step + 1) for loss in found.losses],
    )


def room_chart(reviews: dict[int, Review]) -> RoomChart:
    """One line for each table number. Lines are set slightly apart, since they often share a score."""
    bests = {
        table: list(
            {found.game.moves_made(index): best for index, best in enumerate(found.at_least)}.values()
        )
        for table, found in reviews.items()
    }
    top = next(iter(reviews.values())).game.deck.variant.top_score
    plot = _Plot(max(map(len, bests.values())) - 1, min(map(min, bests.values())) - 1, top)
    gap, lines = min(1.1, 50 / plot.span / len(bests)), []
    ended_on: Counter[tuple[str, str]] = Counter()
    for rank, (table, best) in enumerate(bests.items()):
        # A stopped game's line stops too: nobody knows what it would have kept.
        is_stopped = bool(reviews[table].left_at_stop)
        last = len(best) - 1 if is_stopped else plot.steps
        corners = [*plot.stairs(best), (plot.x(last), plot.y(best[-1]))]
        end = plot.mark(last, best[-1], table)
        row, column = divmod(ended_on[end.x, end.y], _LABELS_A_ROW)
        ended_on[end.x, end.y] += 1
        path = _path(corners, (rank - (len(bests) - 1) / 2) * gap)
        shift = f"{-_LABEL_PIXELS * column} {_LABEL_PIXELS * row}"
        lines.append(TableLine(path, end, shift, rank % _TONES, is_stopped))
    return RoomChart(
        plot.ticks(), [plot.mark(move, 0, move) for move in range(10, plot.steps + 1, 10)], lines
    )


class _Plot:
    def __init__(self, steps: int, floor: int, top: int) -> None:
        self.steps, self.top = max(steps, 1), top
        self.span = top - max(0, min(floor, top - 4))

    def x(self, step: int) -> float:
        return 100 * step / self.steps

    def y(self, score: int) -> float:
        return 100 * (self.top - score) / self.span

    def mark(self, step: int, score: int, label: int) -> ChartPoint:
        return ChartPoint(f"{self.x(step):.2f}", f"{self.y(score):.2f}", label)

    def ticks(self) -> list[ChartPoint]:
        every = 1 if self.span <= 10 else 5
        return [self.mark(0, score, score) for score in range(self.top, self.top - self.span - 1, -every)]

    def stairs(self, scores: Sequence[int]) -> list[tuple[float, float]]:
        """The corners of a line that changes level at each step."""
        corners = [(0, scores[0])]
        for step in range(1, len(scores)):
            if scores[step] != scores[step - 1]:
                corners += [(step, scores[step - 1]), (step, scores[step])]
        return [(self.x(step), self.y(score)) for step, score in [*corners, (len(scores) - 1, scores[-1])]]


def _path(corners: list[tuple[float, float]], lower_by: float = 0) -> str:
    return "M" + "L".join(f"{x:.2f} {min(y, 100) + lower_by:.2f}" for x, y in corners)
