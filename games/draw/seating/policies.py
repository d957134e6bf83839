"""Warnings about a round that was seated by hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain

from games.draw.seating.meetings import History, Pair, Policy, Table, is_one_team, meetings_at, pairs_at
from games.rounds.formats import Seating


class BreachKind(StrEnum):
    PAIRS_MEET_AGAIN = "pairs-meet-again"
    TEAMS_MEET_AGAIN = "teams-meet-again"
    STAND_INS_TWICE = "stand-ins-twice"
    TEAM_SPLIT = "team-split"
    TEAM_TOGETHER = "team-together"
    EXTRA_STAND_INS = "extra-stand-ins"


@dataclass(frozen=True)
class Breach:
    kind: BreachKind
    table: int  # An index into the tables that were checked.
    pairs: tuple[Pair, ...]


def breaches(tables: Sequence[Table], seating: Seating, others: Sequence[Sequence[Table]]) -> list[Breach]:
    """Every policy that these tables break, avoidably or not, in table order."""
    found = chain(_misplaced_teams(tables, seating), _repeats(tables, others), _extra_stand_ins(tables))
    return sorted(found, key=lambda breach: breach.table)


def _misplaced_teams(tables: Sequence[Table], seating: Seating) -> Iterator[Breach]:
    """Teams that are split in a round of whole teams, or together in a mixed one.

    A split team is reported once, with both its pairs, at the first of its tables.
    """
    seen: dict[int, tuple[int, Pair]] = {}
    for index, table in enumerate(tables):
        for pair in pairs_at(table):
            first, mate = seen.setdefault(pair.team, (index, pair))
            if seating is Seating.TEAMS and first != index:
                yield Breach(BreachKind.TEAM_SPLIT, first, (mate, pair))
        if seating is Seating.HALVES and is_one_team(table):
            yield Breach(BreachKind.TEAM_TOGETHER, index, pairs_at(table))


def _repeats(tables: Sequence[Table], others: Sequence[Sequence[Table]]) -> Iterator[Breach]:
    """Each table's gravest repeat. The others are implied: if pairs meet again, so do their teams."""
    kinds = {
        Policy.PAIRS: BreachKind.PAIRS_MEET_AGAIN,
        Policy.STAND_INS: BreachKind.STAND_INS_TWICE,
        Policy.TEAMS: BreachKind.TEAMS_MEET_AGAIN,
    }
    history = History(chain(*others))
    for index, table in enumerate(tables):
        broken = [met[0] for met in meetings_at(table) if history.counts[met] and met[0] in kinds]
        if broken:
            yield Breach(kinds[max(broken)], index, pairs_at(table))
        history.add(table)


def _extra_stand_ins(tables: Sequence[Table]) -> Iterator[Breach]:
    """Tables with stand-ins that could be merged. With an odd number of pairs, the last one is needed."""
    alone = [index for index, (_, other) in enumerate(tables) if other is None]
    for index in alone[: len(alone) - len(alone) % 2]:
        yield Breach(BreachKind.EXTRA_STAND_INS, index, pairs_at(tables[index]))
