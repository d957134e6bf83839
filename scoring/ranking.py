"""Round scores and ranks, as the rulebook gives them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from math import lcm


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


@dataclass(frozen=True, slots=True)
class DecidingRound:
    """The `nth` best rounds of two teams on the same total: the first ones that differ."""

    nth: int
    own: Fraction
    other: Fraction


# The total, then each round from the best down, as numerators over the whole field's common denominator.
# Integers are as exact as fractions, and much quicker to compare.
_Merit = tuple[int, ...]

# An event has few distinct scores, and making a Fraction is slow.
_fraction = lru_cache(maxsize=2048)(Fraction)


def round_score(pairs: int, table_scores: Sequence[int | None]) -> Fraction | None:
    """The mean over a team's pairs, given one table score for each pair that was seated.

    An unseated pair counts 0. There is no score while a sheet is awaited, or if nobody sat.
    """
    if not table_scores or None in table_scores:
        return None
    return _fraction(sum(score or 0 for score in table_scores), pairs)


def rest_score(played: Sequence[Fraction]) -> Fraction | None:
    """What a rest scores: the mean of the rounds that the team has played, if there are any."""
    return sum(played, Fraction()) / len(played) if played else None


def rank(contenders: Sequence[Contender]) -> list[Place]:
    """Best first. Level teams share a rank and follow their numbers; excluded teams come last."""
    by_number = sorted(contenders, key=lambda contender: contender.number)
    unit = lcm(*{score.denominator for each in by_number for score in each.scores if score is not None})
    merits = {contender.number: _merit(contender, unit) for contender in by_number}
    ranked = sorted((c.number for c in by_number if not c.excluded), key=merits.__getitem__, reverse=True)
    levels = [(merit, list(numbers)) for merit, numbers in groupby(ranked, merits.__getitem__)]
    places: list[Place] = []
    for index, (merit, numbers) in enumerate(levels):
        tie_break = _tie_break(merit, [other for other, _ in levels[max(index - 1, 0) : index + 2]], unit)
        position, total = len(places) + 1, _fraction(merit[0], unit)
        places += [Place(number, position, total, len(numbers) > 1, tie_break) for number in numbers]
    return places + [
        Place(c.number, None, _fraction(merits[c.number][0], unit)) for c in by_number if c.excluded
    ]


def deciding_round(own: Sequence[Fraction | None], other: Sequence[Fraction | None]) -> DecidingRound | None:
    """What the tie-break compares between two teams' round scores. None if they are level in every round."""
    best_first = (sorted((score or Fraction() for score in scores), reverse=True) for scores in (own, other))
    compared = enumerate(zip(*best_first, strict=True), 1)
    return next(
        (DecidingRound(nth, mine, theirs) for nth, (mine, theirs) in compared if mine != theirs), None
    )


def _merit(contender: Contender, unit: int) -> _Merit:
    rounds = [0 if s is None else s.numerator * unit // s.denominator for s in contender.scores]
    return (sum(rounds), *sorted(rounds, reverse=True))


def _tie_break(merit: _Merit, neighbours: Sequence[_Merit], unit: int) -> TieBreak | None:
    rivals = [other for other in neighbours if other[0] == merit[0] and other != merit]
    if not rivals:
        return None
    nth = max(next(n for n, score in enumerate(merit) if score != other[n]) for other in rivals)
    return TieBreak(nth, _fraction(merit[nth], unit))
