"""Guesses the columns of a sheet that has no header. Only the plainest shapes are recognised."""

from tournament.team_import.spreadsheets.grid import Grid, Row
from tournament.team_import.team_lists.cells import is_data, is_full_name, split_players, value
from tournament.team_import.team_lists.guessing.columns import SAMPLE_ROWS
from tournament.team_import.team_lists.guessing.header_line import is_header
from tournament.team_import.team_lists.headers import read_heading
from tournament.team_import.team_lists.roles import ColumnRole, Mapping, name_roles


def mapping_without_header(grid: Grid) -> Mapping:
    """Reads the sheet as a team then its players, on one line or on several, or else as one party a line."""
    start = next((row.line for row in grid.rows if len(row.filled) > 1), 1)
    title = max((row.line for row in grid.rows if row.line < start), default=None)
    columns = _text_columns(grid, grid.below(title))
    if columns and _looks_like_unknown_header([cells[0] for cells in columns.values()]):
        return Mapping(title, (ColumnRole.IGNORE,) * grid.width)
    roles = dict(zip(columns, _team_shape(list(columns.values())), strict=False))
    # In a list of parties, lone players at the top are not a title, and a trio's first name is not a team.
    firsts = [row.filled[0] for row in grid.rows[:SAMPLE_ROWS] if row.filled]
    if not roles or (title and len(columns) <= 3 and all(map(is_full_name, firsts))):
        title = next((row.line for row in grid.rows[:3] if is_header(row)), None)
        columns = _text_columns(grid, grid.below(title))
        roles = dict.fromkeys(columns if len(columns) <= 4 else (), ColumnRole.PLAYERS)
    return Mapping(title, tuple(roles.get(index, ColumnRole.IGNORE) for index in range(grid.width)))


def _text_columns(grid: Grid, rows: list[Row]) -> dict[int, list[str]]:
    columns = {index: [value(row.cell(index)) for row in rows[:SAMPLE_ROWS]] for index in range(grid.width)}
    return {index: cells for index, cells in columns.items() if not all(map(is_data, cells))}


def _team_shape(columns: list[list[str]]) -> list[ColumnRole]:
    if len(columns) < 2:
        return []
    teams, *players = columns
    if len(players) == 1:
        if all(len(split_players(cell) or ()) > 1 for cell in players[0]):
            return [ColumnRole.TEAM, ColumnRole.PLAYERS]
        return [ColumnRole.TEAM, ColumnRole.PLAYER] if _repetitive(teams) else []
    fits = len(players) == 4 or (len(players) == 2 and all(players[1]))
    if fits and not any(map(_repetitive, columns[:3])):
        return [ColumnRole.TEAM, *(name_roles(place)[0] for place in range(1, 5))]
    return []


def _repetitive(cells: list[str]) -> bool:
    return 2 * len(set(cells) - {""}) <= len(cells)


def _looks_like_unknown_header(cells: list[str]) -> bool:
    """Whether the first line is a header that was not recognised, and so names no players.

    Such are “Spieler 1, Spieler 2”, and the line that starts with “Équipe” when each column is a team.
    """
    heading = read_heading(cells[0])
    is_title = bool(heading and heading.exact and not heading.place)
    return (is_title and len(cells) > 1) or sum(cell[-1:].isdigit() for cell in cells[1:]) > 1
