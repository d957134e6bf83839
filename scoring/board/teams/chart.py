"""Coordinates for the SVG chart of a team's round scores against the other teams'."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from operator import truediv

from scoring.standings.shapes import Results, Standing

WIDTH, HEIGHT = 360, 220
_LEFT, _TOP, _BOTTOM = 30, 18, 26


@dataclass(frozen=True)
class Column:
    round: int
    x: int
    # The team's own score and its height, if it has one.
    score: Fraction | None
    y: int
    # The other teams: a dot for each score, larger where more of them made it.
    field: list[tuple[int, int]]


@dataclass(frozen=True)
class Chart:
    ticks: list[tuple[int, int]]
    columns: list[Column]
    width: int = WIDTH
    height: int = HEIGHT

    @property
    def line(self) -> str:
        return " ".join(f"{column.x},{column.y}" for column in self.columns if column.score is not None)


def chart_of(results: Results, own: Standing) -> Chart | None:
    # In floats, which are exact enough for a dot, and much quicker to count than fractions.
    others = [row.scores for row in results.standings if row is not own]
    fields = [
        Counter(truediv(*score.as_integer_ratio()) for scores in others if (score := scores[n]) is not None)
        for n in range(len(results.rounds))
    ]
    mine = [cell.score for cell in own.cells]
    if all(score is None for score in mine):
        return None
    top = max(round.variant.top_score for round in results.rounds)
    lowest = min(float(score) for scores in (mine, *fields) for score in scores if score is not None)
    floor = min(int(lowest) // 5 * 5, top - 5)

    def height(score: Fraction | float | None) -> int:
        return int(_TOP + (HEIGHT - _TOP - _BOTTOM) * (top - (score or 0)) / (top - floor))

    step = (WIDTH - _LEFT) / len(mine)
    columns = [
        Column(
            round=n + 1,
            x=int(_LEFT + step * (n + 0.5)),
            score=score,
            y=height(score),
            field=[(height(other), min(2 + count, 7)) for other, count in sorted(fields[n].items())],
        )
        for n, score in enumerate(mine)
    ]
    return Chart([(tick, height(tick)) for tick in range(floor, top + 1, 5)], columns)
