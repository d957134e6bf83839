"""Ranks a league's players by their results in its friendlies."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby


@dataclass(frozen=True, slots=True)
class LeaguePlace:
    # The player's position in what was given to `rank_players`.
    index: int
    rank: int
    shared: bool
    total: Fraction
    # The positions of the results that make up the total.
    counted: frozenset[int]


def mean_score(rounds: Sequence[Fraction | None]) -> Fraction | None:
    """A team's result in a friendly: the mean of the rounds in which it has a score."""
    scores = [score for score in rounds if score is not None]
    return sum(scores, Fraction()) / len(scores) if scores else None


def rank_players(results: Sequence[Sequence[Fraction | None]], best: int | None) -> list[LeaguePlace]:
    """Ranks a league's players.

    `results` has a row for each player, and in it a result or None for each friendly.

    The total adds the `best` results, or all of them. Ties are broken by the best result, then the next, past
    those that count if need be. Players who are still level share a rank, and keep their order.
    """
    counted = [_best_positions(row, best) for row in results]
    merits = [_merit(row, positions) for row, positions in zip(results, counted, strict=True)]
    places: list[LeaguePlace] = []
    order = sorted(range(len(results)), key=merits.__getitem__, reverse=True)
    for merit, group in groupby(order, merits.__getitem__):
        level, rank = list(group), len(places) + 1
        places += [LeaguePlace(index, rank, len(level) > 1, merit[0], counted[index]) for index in level]
    return places


def _best_positions(row: Sequence[Fraction | None], best: int | None) -> frozenset[int]:
    played = {position: result for position, result in enumerate(row) if result is not None}
    return frozenset(sorted(played, key=played.__getitem__, reverse=True)[: best or None])


def _merit(row: Sequence[Fraction | None], counted: frozenset[int]) -> tuple[Fraction, ...]:
    """A player's sort key: the total, then the results from the best down.

    A missed friendly compares as 0, so zeros are left out: a shorter tuple is the lesser.
    """
    total = sum((row[position] or Fraction() for position in counted), Fraction())
    return (total, *sorted(filter(None, row), reverse=True))
