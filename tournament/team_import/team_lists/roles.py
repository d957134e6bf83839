"""The roles that a column can have, and the mapping of a sheet's columns to them."""

from dataclasses import dataclass, field
from enum import StrEnum

from tournament.core.refusal import Phrase


class ColumnRole(StrEnum):
    IGNORE = "ignore"
    TEAM = "team"
    PLAYER_1 = "player-1"
    PLAYER_2 = "player-2"
    PLAYER_3 = "player-3"
    PLAYER_4 = "player-4"
    PLAYERS = "players"
    PLAYER = "player"
    FIRST_NAME = "first-name"
    LAST_NAME = "last-name"
    FIRST_NAME_1 = "first-name-1"
    LAST_NAME_1 = "last-name-1"
    FIRST_NAME_2 = "first-name-2"
    LAST_NAME_2 = "last-name-2"
    FIRST_NAME_3 = "first-name-3"
    LAST_NAME_3 = "last-name-3"
    FIRST_NAME_4 = "first-name-4"
    LAST_NAME_4 = "last-name-4"
    PAIR = "pair"
    CLUB = "club"
    CONTACT = "contact"
    EMAIL = "email"
    PHONE = "phone"
    STATUS = "status"

    @property
    def label(self) -> Phrase:
        return _LABELS[self]


@dataclass(frozen=True)
class Mapping:
    """How to read a sheet: one role for each column, and the organiser's other choices.

    Teams start below `header_line`, or at the top if it is None.
    """

    header_line: int | None
    roles: tuple[ColumnRole, ...]
    # The choice made for each `Question`, by its key.
    answers: dict[str, str] = field(default_factory=dict, hash=False)
    # Whether one player, three, or a line with no team name wait for teams to be made.
    parties_wait: bool = False

    def columns(self, role: ColumnRole) -> list[int]:
        return [column for column, held in enumerate(self.roles) if held == role]


# Place 0 is the one player of a sheet that has a row for each.
PLACES = range(5)


def name_roles(place: int) -> tuple[ColumnRole, ColumnRole, ColumnRole]:
    """The roles of this player's whole name, first name and last name."""
    suffix = f"-{place}" if place else ""
    return ColumnRole(f"player{suffix}"), ColumnRole(f"first-name{suffix}"), ColumnRole(f"last-name{suffix}")


PLAYER_ROLES = frozenset({ColumnRole.PLAYERS, *(role for place in PLACES for role in name_roles(place))})

_LABELS = {
    ColumnRole.IGNORE: Phrase("Ignore this column"),
    ColumnRole.TEAM: Phrase("Team"),
    ColumnRole.PLAYERS: Phrase("Several players in one cell"),
    ColumnRole.PLAYER: Phrase("Player (one on each line)"),
    ColumnRole.FIRST_NAME: Phrase("First name (one player on each line)"),
    ColumnRole.LAST_NAME: Phrase("Last name (one player on each line)"),
    ColumnRole.PAIR: Phrase("Pair (A or B)"),
    ColumnRole.CLUB: Phrase("Club"),
    ColumnRole.CONTACT: Phrase("Contact"),
    ColumnRole.EMAIL: Phrase("E-mail"),
    ColumnRole.PHONE: Phrase("Phone"),
    ColumnRole.STATUS: Phrase("Status"),
    **{name_roles(n)[0]: Phrase("Player %(number)s", number=n) for n in PLACES[1:]},
    **{name_roles(n)[1]: Phrase("First name of player %(number)s", number=n) for n in PLACES[1:]},
    **{name_roles(n)[2]: Phrase("Last name of player %(number)s", number=n) for n in PLACES[1:]},
}
