"""Who goes to the final, as the rulebook gives it. It never breaks a tie by itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

FINALISTS = 4
# The rulebook completes a finalist from the second team, then the third.
RULEBOOK_DEPTH = 3


@dataclass(frozen=True)
class Candidate:
    """A team that may supply players."""

    number: int
    # Shared only with those that it is still tied with.
    place: int
    # For each pair, the ids of those who can travel.
    pairs: tuple[tuple[int, ...], ...]

    @property
    def travellers(self) -> int:
        return sum(map(len, self.pairs))


@dataclass(frozen=True)
class Proposal:
    winner: int | None = None
    # Pair A first. Fewer than four when the whole field cannot supply them, or a tie is in the way.
    players: tuple[int, ...] = ()
    # The teams whose order the organiser must settle first.
    tie: tuple[int, ...] = ()
    # How many teams down the standings it went.
    depth: int = 0


def propose(candidates: Sequence[Candidate]) -> Proposal:
    """`candidates` come best first."""
    order: list[Candidate] = []
    groups: list[tuple[int, ...]] = []
    for _, same_place in groupby(candidates, lambda candidate: candidate.place):
        if not _wanted(groups):
            break
        level = list(same_place)
        if len(level) > 1 and (not order or _order_matters(level, _wanted(groups))):
            winner = order[0].number if order else None
            return Proposal(winner, _paired(groups), tuple(each.number for each in level), len(order))
        for candidate in sorted(level, key=lambda each: not each.travellers):
            if wanted := _wanted(groups):
                order.append(candidate)
                groups += _supplied(candidate, wanted)
    return Proposal(order[0].number if order else None, _paired(groups), (), len(order))


def _wanted(groups: Sequence[tuple[int, ...]]) -> int:
    return FINALISTS - sum(map(len, groups))


def _order_matters(level: list[Candidate], wanted: int) -> bool:
    offers = [each.travellers for each in level if each.travellers]
    return len(offers) > 1 and sum(offers) > wanted


def _supplied(candidate: Candidate, wanted: int) -> list[tuple[int, ...]]:
    """Whole pairs while they fit, then players whose partner stays home, and only then half a pair."""
    groups, left = [], []
    for pair in sorted(filter(None, candidate.pairs), key=len, reverse=True):
        if len(pair) <= wanted:
            groups.append(pair)
            wanted -= len(pair)
        else:
            left.append(pair)
    return [*groups, left[0][:1]] if wanted and left else groups


def _paired(groups: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Whole pairs stay together; lone players make a pair where the first of them came."""
    pairs: list[list[int]] = []
    for group in groups:
        lone = next((pair for pair in pairs if len(pair) == 1), None)
        if len(group) == 1 and lone:
            lone += group
        else:
            pairs.append(list(group))
    return tuple(player for pair in sorted(pairs, key=len, reverse=True) for player in pair)
