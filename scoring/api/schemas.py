"""The shapes of the API's answers, for its OpenAPI document. Later releases may add keys."""

import datetime
from typing import Literal

from django.utils.translation import gettext_noop
from ninja import Field, Schema

Status = Literal["active", "withdrawn", "excluded"]
State = Literal["planned", "playing", "closed"]


class EventSummary(Schema):
    slug: str
    name: str
    phase: Literal["regional", "final"]
    date: datetime.date
    venue: str
    championship: str | None


class Championship(Schema):
    slug: str
    name: str
    events: list[EventSummary]


class Team(Schema):
    number: int
    name: str
    club: str
    status: Status
    half_team: bool
    players: list[str] = Field(
        description=gettext_noop("Empty when the event hides names. An erased name is an empty text.")
    )


class Round(Schema):
    number: int
    seating: Literal["teams", "halves"]
    variant: Literal["five-colours", "avalanche"]
    duplicate: bool
    state: State
    held: bool = Field(description=gettext_noop("Its scores are kept from the public for now."))


class Qualifier(Schema):
    name: str
    players: list[str]


class Event(EventSummary):
    time_zone: str
    announcement: str
    teams: list[Team]
    rounds: list[Round]
    qualifier: Qualifier | None


class Standing(Schema):
    rank: int | None = Field(description=gettext_noop("Null for an excluded team."))
    team: str
    number: int
    status: Status
    rounds: list[float | None]
    total: float


class Standings(Schema):
    event: str
    provisional: bool
    standings: list[Standing]


class Pair(Schema):
    team: str
    pair: Literal["A", "B"]
    players: list[str]


class Table(Schema):
    number: int
    pairs: list[Pair | None] = Field(description=gettext_noop("Null stands for stand-ins."))
    score: int | None = Field(
        description=gettext_noop("Null while the sheet is awaited or the round is held.")
    )
    replayed: bool


class Draw(Round):
    tables: list[Table]


class TableClock(Schema):
    table: int
    deadline: datetime.datetime


class Clock(Schema):
    round: int | None
    state: State | None
    deadline: datetime.datetime | None = Field(
        description=gettext_noop("Compare it with the server's time, at /time/.")
    )
    paused_at: datetime.datetime | None
    tables: list[TableClock] = Field(
        description=gettext_noop("The tables whose deadline is not the round's.")
    )


class Deal(Schema):
    round: int
    spare: int = Field(
        description=gettext_noop("0 for the round's own deal, then 1, 2… for those of replays.")
    )
    tables: list[int]
    cards: list[str]
    par: int
    exact: bool
    at_most: int | None = None
    first: int
    moves: list[list[str | int]]
