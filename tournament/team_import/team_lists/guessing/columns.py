"""A column with a sample of its cells, and the roles that do not name a player."""

import re
from dataclasses import dataclass
from functools import cached_property

from tournament.core.names import name_key
from tournament.team_import.spreadsheets.grid import Row
from tournament.team_import.team_lists.cells import (
    could_be_name,
    is_data,
    read_pair,
    read_status,
    split_players,
    value,
)
from tournament.team_import.team_lists.headers import Heading, Subject, read_heading
from tournament.team_import.team_lists.roles import ColumnRole
from tournament.team_import.team_lists.statuses import asks_about_leaving, meaning_of_yes, read_tick

SAMPLE_ROWS = 200
_UNKNOWN_TITLE = Heading(Subject.OTHER, exact=False)
_DETAILS = {Subject.CLUB: ColumnRole.CLUB, Subject.EMAIL: ColumnRole.EMAIL, Subject.PHONE: ColumnRole.PHONE}
# Cells that start so make a column a status, whatever its title. “Gratuit” or “Participant” do not.
_PLAINLY_ACTIVE = ("valid", "confirm", "pay", "paid", "attending", "complet", "eventbrite")


@dataclass(frozen=True)
class SampledColumn:
    index: int
    title: str
    heading: Heading
    # One for each sampled row, blanks included.
    cells: tuple[str, ...]
    # The column of last names whose cells were added to these first names.
    joined: tuple[int, ...] = ()

    @cached_property
    def values(self) -> list[str]:
        return [cell for cell in self.cells if value(cell)]

    @cached_property
    def names(self) -> list[list[str]]:
        """The names in each cell, if the cells hold names."""
        return [split_players(cell) or [] for cell in self.cells]

    @property
    def holds_names(self) -> bool:
        return not self.values or not all(is_data(cell) or name_key(cell) == "x" for cell in self.values)

    @property
    def holds_varied_names(self) -> bool:
        """Whether the cells hold varied names, as of people. A ticket's kind or an event's name repeats."""
        names = [name for cell in self.names for name in cell]
        distinct = len(set(map(name_key, names)))
        varied = len(names) == 1 or (distinct > 1 and 3 * distinct >= len(names))
        return varied and 2 * sum(map(could_be_name, names)) > len(names)

    @property
    def is_understood(self) -> bool:
        return self.heading is not _UNKNOWN_TITLE


def sampled_columns(titles: list[str], rows: list[Row]) -> list[SampledColumn]:
    return [
        SampledColumn(
            index,
            title,
            read_heading(title) or _UNKNOWN_TITLE,
            tuple(r.cell(index) for r in rows[:SAMPLE_ROWS]),
        )
        for index, title in enumerate(titles)
    ]


def are_alternatives(indexes: list[int], rows: list[Row]) -> bool:
    """Whether no row fills more than one of these columns."""
    return all(sum(bool(row.cell(index)) for index in indexes) < 2 for row in rows)


def about(columns: list[SampledColumn], subject: Subject) -> list[SampledColumn]:
    return [column for column in columns if column.heading.subject == subject]


def detail_roles(columns: list[SampledColumn]) -> dict[int, ColumnRole]:
    """The columns of the club, e-mail, phone, pair and statuses."""
    roles = {}
    for subject, role in _DETAILS.items():
        found = [c for c in about(columns, subject) if c.heading.place <= 1 and _plausible(c, role)]
        if found:
            roles[min(found, key=_detail_rank).index] = role
    for column in about(columns, Subject.CONTACT):
        for role in (ColumnRole.EMAIL, ColumnRole.PHONE):
            if role not in roles.values() and column.values and not column.holds_names:
                roles |= {column.index: role} if _plausible(column, role) else {}
    if pairs := [column for column in about(columns, Subject.PAIR) if any(map(read_pair, column.values))]:
        roles[pairs[0].index] = ColumnRole.PAIR
    return roles | {column.index: ColumnRole.STATUS for column in columns if _is_status(column)}


def _detail_rank(column: SampledColumn) -> tuple[int, ...]:
    heading = column.heading
    return not column.values, not heading.exact, heading.is_partner, heading.place


def _plausible(column: SampledColumn, role: ColumnRole) -> bool:
    if role == ColumnRole.CLUB and column.heading.is_about_a_partner:
        return False
    if column.heading.exact and column.heading.subject != Subject.CONTACT:
        return role != ColumnRole.CLUB or not all(
            read_tick(cell) is not None for cell in column.values or "-"
        )
    if role == ColumnRole.EMAIL:
        return any("@" in cell for cell in column.values)
    if role == ColumnRole.PHONE:
        return any(sum(map(str.isdigit, cell)) >= 8 and "@" not in cell for cell in column.values)
    return column.holds_names


def _is_status(column: SampledColumn) -> bool:
    """Whether the title or the values show a status: Eventbrite says “Refunded” under “Order Type”."""
    statuses, ticks = list(map(read_status, column.values)), set(map(read_tick, column.values))
    if column.heading.subject == Subject.STATUS or meaning_of_yes(column.title) in ("cancelled", "waiting"):
        return True
    if meaning_of_yes(column.title) and not _holds_amounts(column):
        return any(statuses) or bool(ticks - {None})
    if asks_about_leaving(column.title) and ticks - {False}:
        return False in ticks or len(column.values) < len(column.cells)
    known = [cell for cell, status in zip(column.values, statuses, strict=True) if status]
    telling = any(read_status(c) != "active" or name_key(c).startswith(_PLAINLY_ACTIVE) for c in known)
    return telling and 2 * len(known) >= len(statuses)


def _holds_amounts(column: SampledColumn) -> bool:
    return set(column.values) != {"0", "1"} and all(re.search(r"\d", cell) for cell in column.values)
