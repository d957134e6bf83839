"""Guesses which line is the header and what each column holds. `doubts` checks what it leaves out."""

from collections import defaultdict

from tournament.core.names import name_key
from tournament.team_import.spreadsheets.grid import Grid, Row
from tournament.team_import.team_lists.guessing.columns import (
    SampledColumn,
    are_alternatives,
    detail_roles,
    sampled_columns,
)
from tournament.team_import.team_lists.guessing.header_line import column_titles, find_header
from tournament.team_import.team_lists.guessing.headerless import mapping_without_header
from tournament.team_import.team_lists.guessing.people import people_roles
from tournament.team_import.team_lists.roles import ColumnRole, Mapping
from tournament.team_import.team_lists.team_sheet import EXPORT_ROLES, export_columns


def guess_mapping(grid: Grid) -> Mapping:
    header = find_header(grid)
    return mapping_for(grid, header.line if header else None)


def mapping_for(grid: Grid, header_line: int | None) -> Mapping:
    """The guessed roles, once the header's line is settled."""
    if header_line is None:
        return mapping_without_header(grid)
    if exported := export_columns(grid.at(header_line)):
        roles = dict(zip(exported, EXPORT_ROLES, strict=True))
    else:
        columns = sampled_columns(column_titles(grid, header_line), grid.below(header_line))
        roles = detail_roles(columns)
        roles |= people_roles([column for column in columns if roles.get(column.index) != ColumnRole.STATUS])
        roles |= _twin_roles(columns, roles, grid.below(header_line))
    return Mapping(header_line, tuple(roles.get(index, ColumnRole.IGNORE) for index in range(grid.width)))


def _twin_roles(
    columns: list[SampledColumn], roles: dict[int, ColumnRole], rows: list[Row]
) -> dict[int, ColumnRole]:
    """Gives one role to columns with the same title, if no row fills more than one of them.

    A form that branches repeats its questions, and each response fills one branch.
    """
    by_title = defaultdict(list)
    for column in columns:
        by_title[name_key(column.title)].append(column.index)
    shared: dict[int, ColumnRole] = {}
    for title, twins in by_title.items():
        held = {roles[index] for index in twins if index in roles}
        if title and len(twins) > 1 and len(held) == 1 and are_alternatives(twins, rows):
            shared |= dict.fromkeys(twins, held.pop())
    return shared
