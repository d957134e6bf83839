"""The shapes of the API's answers. Each one both writes its JSON and describes it in the OpenAPI document.

A field is read from the attribute of the same name in the results, unless `_read_from` names another. A field
with a default is left out of the JSON while it has that value. Later releases may add keys.
"""

import datetime
from fractions import Fraction
from typing import Annotated, Any, Literal

from django.utils.translation import gettext_noop
from pydantic import (
    AliasChoices,
    AliasPath,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    WithJsonSchema,
)

from scoring.results.shapes import SeatResult
from tournament.core.language import rounded


def number(score: Fraction) -> int | float:
    """A score as a JSON number, as the board shows it: 21, 20.5 or 20.33."""
    shown = rounded(score)
    return shown.numerator if shown.denominator == 1 else float(shown)


def _read_from(*paths: str, **options: Any) -> Any:
    """A field read from the first of these dotted paths that exists, or else from its own name."""
    return Field(validation_alias=AliasChoices(*(AliasPath(*path.split(".")) for path in paths)), **options)


def _unless_stand_ins(seat: object) -> object:
    return None if isinstance(seat, SeatResult) and seat.team is None else seat


Status = Literal["active", "withdrawn", "excluded"]
State = Literal["planned", "playing", "closed"]
_Points = Annotated[Fraction, PlainSerializer(number), WithJsonSchema({"type": "number"})]


class _Shape(BaseModel):
    model_config = ConfigDict(from_attributes=True, populate_by_name=True)


class EventSummary(_Shape):
    slug: str = _read_from("event.slug")
    name: str = _read_from("event.name")
    phase: Literal["regional", "final", "friendly"] = _read_from("event.phase")
    date: datetime.date = _read_from("event.date")
    venue: str = _read_from("event.venue")
    championship: str | None = _read_from("event.championship_slug", "championship.slug")


class Championship(_Shape):
    slug: str
    name: str
    events: list[EventSummary] = _read_from("listed_events")


class Team(_Shape):
    number: int
    name: str
    club: str
    status: Status
    players: list[str] = Field(
        description=gettext_noop("Hidden names are left out. An erased name is an empty text.")
    )
    half_team: bool = _read_from("is_half")


class Round(_Shape):
    number: int
    seating: Literal["teams", "halves"]
    variant: Literal["five-colours", "avalanche"]
    duplicate: bool = Field(description=gettext_noop("Every table plays the same deal."))
    state: State
    held: bool = Field(description=gettext_noop("Its scores are kept from the public for now."))


class Qualifier(_Shape):
    name: str
    players: list[str]


class Event(EventSummary):
    time_zone: str = _read_from("event.time_zone")
    announcement: str = _read_from("event.announcement")
    teams: list[Team]
    rounds: list[Round]
    qualifier: Qualifier | None


class Standing(_Shape):
    rank: int | None = Field(description=gettext_noop("Null for an excluded team."))
    team: str = _read_from("team.name")
    number: int = _read_from("team.number")
    status: Status = _read_from("team.status")
    rounds: list[_Points | None] = _read_from("scores")
    total: _Points = Field(description=gettext_noop("Rounded to two decimals. Ranks use the exact scores."))
    rests: list[int] = Field([], description=gettext_noop("The rounds in which the team rests, if any."))


class Standings(_Shape):
    event: str = _read_from("event.slug")
    provisional: bool
    standings: list[Standing]


class Pair(_Shape):
    team: str = _read_from("team.name")
    pair: Literal["A", "B"] = _read_from(
        "letter", description=gettext_noop("A is the team's first two players, and B the other two.")
    )
    players: list[str]


class Table(_Shape):
    number: int
    pairs: list[Annotated[Pair | None, BeforeValidator(_unless_stand_ins)]] = _read_from(
        "seats", description=gettext_noop("Null stands for stand-ins.")
    )
    score: int | None = Field(
        description=gettext_noop("Null while the sheet is awaited or the round is held.")
    )
    replayed: bool


class Draw(Round):
    tables: list[Table]
    resting: str | None = _read_from(
        "resting.name", default=None, description=gettext_noop("The half-team that rests, if any.")
    )


class TableClock(_Shape):
    table: int = _read_from("number")
    deadline: datetime.datetime


class Clock(_Shape):
    round: int | None = _read_from("number")
    state: State | None
    deadline: datetime.datetime | None = Field(
        description=gettext_noop("Compare it with the server's time, at /time/.")
    )
    paused_at: datetime.datetime | None
    tables: list[TableClock] = _read_from(
        "tables_on_own_clock", description=gettext_noop("The tables whose deadline is not the round's.")
    )


class Deal(_Shape):
    round: int
    spare: int = Field(
        description=gettext_noop("0 for the round's own deal, then 1, 2… for those of replays.")
    )
    tables: list[int]
    cards: list[str]
    par: int = Field(
        description=gettext_noop(
            "Par is the best score of four players who see every card, the pile included."
        )
    )
    exact: bool
    at_most: int | None = None
    first: int
    moves: list[list[str | int]]
