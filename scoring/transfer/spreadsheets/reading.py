"""The whole journey from a file to its teams, guessing whatever the organiser has not chosen."""

from dataclasses import dataclass

from scoring.transfer.spreadsheets.files import read_grids
from scoring.transfer.spreadsheets.grid import Grid, column_letter
from scoring.transfer.spreadsheets.headers import header_score, words
from scoring.transfer.spreadsheets.mapping import column_titles, guess_mapping
from scoring.transfer.spreadsheets.roles import PLAYER_ROLES, Mapping, Role
from scoring.transfer.spreadsheets.teams import Problem, SheetTeam, read_teams
from tournament.names import name_key, tidy
from tournament.refusal import Phrase, Refusal

_MOST_SHEETS = 50
_TEAM_SHEETS = {"team", "teams", "equipe", "equipes", "inscriptions", "inscrits", "registrations"}
_SIDE_SHEETS = {"exemple", "example", "modele", "template", "attente", "waiting", "ancien", "old", "archive"}


@dataclass(frozen=True)
class Reading:
    """Register `teams` only if there are no `problems`, and always show `notices`."""

    grids: list[Grid]
    grid: Grid
    mapping: Mapping
    teams: list[SheetTeam]
    problems: list[Problem]
    notices: list[Problem]


def read_spreadsheet(
    source: bytes | str, sheet: str | None = None, mapping: Mapping | None = None
) -> Reading:
    """Raises a Refusal only for a file that has no cells to show."""
    return read_sheet(read_grids(source), sheet, mapping)


def read_sheet(grids: list[Grid], sheet: str | None = None, mapping: Mapping | None = None) -> Reading:
    grid, rivals = _best_sheet(grids) if sheet is None else (_named_sheet(grids, sheet), [])
    chosen = mapping or guess_mapping(grid)
    found = read_teams(grid, chosen)
    notices = list(grid.notices)
    if len(grids) > 1 and sheet is None:
        notices.append(Phrase("Only the sheet “%(sheet)s” was read.", sheet=grid.name))
    if mapping is None and found.teams:
        notices += _assumptions(grid, chosen)
    if rivals:
        names = [other.name for other in (grid, *rivals)]
        found.problems.insert(
            0, Problem(Phrase("Several sheets hold teams: %(sheets)s. Choose one.", sheets=names))
        )
    return Reading(grids, grid, chosen, found.teams, found.problems, [*map(Problem, notices), *found.notices])


def _named_sheet(grids: list[Grid], sheet: str) -> Grid:
    found = [grid for grid in grids if name_key(grid.name) == name_key(sheet)]
    if not found:
        raise Refusal("This file has no sheet named “%(sheet)s”.", sheet=sheet)
    return next((grid for grid in found if grid.name == sheet), found[0])


def _best_sheet(grids: list[Grid]) -> tuple[Grid, list[Grid]]:
    """The likeliest sheet, and any that are just as likely but say something else."""
    if len(grids) == 1:
        return grids[0], []
    ranked = [(_likelihood(grid), grid) for grid in grids[:_MOST_SHEETS]]
    top = max(rank for rank, _ in ranked)
    best, *level = (grid for rank, grid in ranked if rank == top)
    return best, [grid for grid in level if top[0] and grid.rows != best.rows]


def _likelihood(grid: Grid) -> tuple[bool, ...]:
    mapping, name = guess_mapping(grid), set(words(grid.name))
    headed = header_score(grid.at(mapping.header_line)) > 0
    usable = Role.TEAM in mapping.roles and bool(PLAYER_ROLES & set(mapping.roles))
    usable = usable and bool(grid.below(mapping.header_line))
    return usable and headed, not name & _SIDE_SHEETS, bool(name & _TEAM_SHEETS), usable, headed


def _assumptions(grid: Grid, mapping: Mapping) -> list[Phrase]:
    rows = grid.below(mapping.header_line)
    headed = header_score(grid.at(mapping.header_line)) > 0
    titles = column_titles(grid, mapping.header_line if headed else None)
    ignored = [
        tidy(titles[column])[:40] or column_letter(column)
        for column in mapping.columns(Role.IGNORE)
        if any(row.cell(column) for row in rows)
    ]
    notices = []
    if not headed:
        notices.append(Phrase("No header was found: each line was read as a team’s name, then its players."))
    if ignored:
        notices.append(Phrase("Columns left out: %(columns)s.", columns=ignored))
    return notices
