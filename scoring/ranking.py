"""Round scores and ranks, as the rulebook gives them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import groupby


@dataclass(frozen=True, slots=True)
class Contender:
    number: int
    scores: Sequence[Fraction | None]
    excluded: bool = False


@dataclass(frozen=True, slots=True)
class TieBreak:
    """The team's `nth` best round, worth `score`, set it apart from a neighbour on the same total."""

    nth: int
    score: Fraction


@dataclass(frozen=True, slots=True)
class Place:
    number: int
    rank: int | None
    total: Fraction
    shared: bool = False
    tie_break: TieBreak | None = None


# The total, then each round from the best down, in half points: exact, and quick to compare.
_Merit = tuple[int, ...]


def round_score(pairs: int, table_scores: Sequence[int | None]) -> Fraction | None:
    """The mean over a team's pairs, given one table score for each pair that was seated.

    An unseated pair counts 0. There is no score while a sheet is awaited, or if nobody sat.
    """
    if not table_scores or None in table_scores:
        return None
    return _from_halves(sum(score or 0 for score in table_scores) * 2 // pairs)


def rank(contenders: Sequence[Contender]) -> list[Place]:
    """Best first. Level teams share a rank and follow their numbers; excluded teams come last."""
    by_number = sorted(contenders, key=lambda contender: contender.number)
    merits = {contender.number: _merit(contender) for contender in by_number}
    ranked = sorted((c.number for c in by_number if not c.excluded), key=merits.__getitem__, reverse=True)
    levels = [(merit, list(numbers)) for merit, numbers in groupby(ranked, merits.__getitem__)]
    places: list[Place] = []
    for index, (merit, numbers) in enumerate(levels):
        tie_break = _tie_break(merit, [other for other, _ in levels[max(index - 1, 0) : index + 2]])
        position = len(places) + 1
        places += [Place(n, position, _from_halves(merit[0]), len(numbers) > 1, tie_break) for n in numbers]
    return places + [
        Place(c.number, None, _from_halves(merits[c.number][0])) for c in by_number if c.excluded
    ]


def _merit(contender: Contender) -> _Merit:
    halves = [0 if score is None else score.numerator * 2 // score.denominator for score in contender.scores]
    return (sum(halves), *sorted(halves, reverse=True))


def _tie_break(merit: _Merit, neighbours: Sequence[_Merit]) -> TieBreak | None:
    rivals = [other for other in neighbours if other[0] == merit[0] and other != merit]
    if not rivals:
        return None
    nth = max(next(n for n, halves in enumerate(merit) if halves != other[n]) for other in rivals)
    return TieBreak(nth, _from_halves(merit[nth]))


@cache
def _from_halves(halves: int) -> Fraction:
    return Fraction(halves, 2)
