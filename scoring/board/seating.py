"""Lists a round's draw by team, so that players can look up their table."""

import re
from dataclasses import dataclass

from scoring.standings.shapes import RoundResult, SeatResult, TableResult
from scoring.standings.wording import seat_name
from tournament.core.names import name_key


@dataclass(frozen=True)
class SeatListing:
    """A full team seated together, or one pair."""

    team_number: int
    name: str
    players: tuple[str, ...]
    table: TableResult
    partners: SeatResult | None
    status: str = "active"


def by_team(round: RoundResult, only: int | None = None) -> list[SeatListing]:
    """In alphabetical order with 2 before 10, for every team or `only` the one with that number."""
    places = []
    for table in round.tables:
        one, other = table.seats
        for seat, partners in ((one, other), (other, one)):
            if seat.team is None or only not in (None, seat.team.number):
                continue
            number, status = seat.team.number, seat.team.status
            if not table.is_one_team:
                places.append(SeatListing(number, seat_name(seat), seat.players, table, partners, status))
            elif seat is one:
                places.append(
                    SeatListing(number, seat.team.name, one.players + other.players, table, None, status)
                )
    return sorted(
        places, key=lambda place: re.sub(r"\d+", lambda number: number[0].zfill(9), name_key(place.name))
    )
