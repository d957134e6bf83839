"""Coordinates for the SVG chart of a team's or a player's scores against the others'."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import truediv

from scoring.standings.shapes import Results, Standing

WIDTH, HEIGHT = 360, 220
_LEFT, _TOP, _BOTTOM = 30, 26, 26

Scores = Sequence[Fraction | None]


@dataclass(frozen=True)
class Column:
    label: str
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
    return chart(
        [f"R{round.number}" for round in results.rounds],
        own.scores,
        [row.scores for row in results.standings if row is not own],
        top=max((round.variant.top_score for round in results.rounds), default=0),
    )


def chart(labels: Sequence[str], mine: Scores, others: Sequence[Scores], *, top: int) -> Chart | None:
    """Each row of scores has one for each label. `top` is the highest that a score can be."""
    # In floats, which are exact enough for a dot, and much quicker to count than fractions.
    fields = [
        Counter(truediv(*score.as_integer_ratio()) for scores in others if (score := scores[n]) is not None)
        for n in range(len(labels))
    ]
    if all(score is None for score in mine):
        return None
    lowest = min(float(score) for scores in (mine, *fields) for score in scores if score is not None)
    floor = min(int(lowest) // 5 * 5, top - 5)

    def height(score: Fraction | float | None) -> int:
        return int(_TOP + (HEIGHT - _TOP - _BOTTOM) * (top - (score or 0)) / (top - floor))

    step = (WIDTH - _LEFT) / len(mine)
    columns = [
        Column(
            label=labels[n],
            x=int(_LEFT + step * (n + 0.5)),
            score=score,
            y=height(score),
            field=[(height(other), min(2 + count, 7)) for other, count in sorted(fields[n].items())],
        )
        for n, score in enumerate(mine)
    ]
    return Chart([(tick, height(tick)) for tick in range(floor, top + 1, 5)], columns)
