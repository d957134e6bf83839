"""An event's results as plain values. Nothing here can reach the database, so nothing can leak from it.

Those that come by the hundred are named tuples, which are several times quicker to make.
"""

import datetime
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from games.formats import Seating, Variant
from games.rounds import current_round
from scoring.ranking import TieBreak


class TeamResult(NamedTuple):
    number: int
    name: str
    club: str
    status: str
    is_half: bool
    # Pair A first. Empty when the event hides names; an erased name is "".
    players: tuple[str, ...]


class SeatResult(NamedTuple):
    # None for stand-ins.
    team: TeamResult | None
    letter: str
    players: tuple[str, ...]


class TableResult(NamedTuple):
    number: int
    seats: tuple[SeatResult, ...]
    has_sheet: bool
    # None while the sheet is awaited or the round is held.
    score: int | None
    replayed: bool
    deadline: datetime.datetime | None

    @property
    def is_one_team(self) -> bool:
        return self.seats[0].team is self.seats[1].team


@dataclass(frozen=True, slots=True)
class RoundResult:
    number: int
    seating: Seating
    variant: Variant
    duplicate: bool
    state: str
    held: bool
    deals_released: bool
    minutes: int
    deadline: datetime.datetime | None
    paused_at: datetime.datetime | None
    tables: tuple[TableResult, ...]

    @property
    def sheets_in(self) -> int:
        return sum(table.has_sheet for table in self.tables)


class Mark(StrEnum):
    """What stands in a team's column for a round."""

    SCORED = "scored"
    AWAITED = "awaited"
    HELD = "held"
    ABSENT = "absent"
    TO_COME = "to-come"


class Cell(NamedTuple):
    mark: Mark
    score: Fraction | None
    # One for each of the team's pairs, A first: its table, or None where it had no seat.
    tables: tuple[TableResult | None, ...]


class Standing(NamedTuple):
    team: TeamResult
    rank: int | None
    shared: bool
    cells: tuple[Cell, ...]
    total: Fraction
    tie_break: TieBreak | None
    # Places gained since the round before the latest one that has scores.
    climb: int


@dataclass(frozen=True, slots=True)
class TieOutcome:
    method: str
    teams: tuple[TeamResult, ...]


@dataclass(frozen=True, slots=True)
class Qualifier:
    """The finalist that the organiser confirmed."""

    name: str
    winner: TeamResult
    # Every team that supplies a player, in the order of `players`.
    suppliers: tuple[TeamResult, ...]
    players: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class EventResult:
    slug: str
    name: str
    phase: str
    venue: str
    date: datetime.date
    time_zone: str
    revision: str
    announcement: str
    fifth_colour: str
    sign_up_open: bool
    championship_slug: str | None
    championship_name: str | None


@dataclass(frozen=True, slots=True)
class Results:
    event: EventResult
    rounds: tuple[RoundResult, ...]
    standings: tuple[Standing, ...]
    provisional: bool
    # Both are empty while the standings are provisional.
    tie_outcomes: tuple[TieOutcome, ...]
    qualifier: Qualifier | None

    @property
    def last_released(self) -> RoundResult | None:
        return next((round for round in reversed(self.rounds) if round.deals_released), None)

    @property
    def current_round(self) -> RoundResult | None:
        return current_round(self.rounds)
