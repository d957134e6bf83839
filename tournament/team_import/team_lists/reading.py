"""Reads a file into teams, guessing whatever the organiser has not chosen."""

from dataclasses import replace

from tournament.core.names import name_key
from tournament.core.refusal import Phrase, Refusal
from tournament.team_import.spreadsheets.files import read_grids
from tournament.team_import.spreadsheets.grid import Grid, column_letter
from tournament.team_import.team_lists.doubts import with_answered_roles
from tournament.team_import.team_lists.findings import Findings, Remark, in_line_order, short
from tournament.team_import.team_lists.guessing.header_line import column_titles, is_header
from tournament.team_import.team_lists.headers import header_score, words
from tournament.team_import.team_lists.mapping import guess_mapping
from tournament.team_import.team_lists.roles import PLAYER_ROLES, ColumnRole, Mapping
from tournament.team_import.team_lists.team_sheet import other_contact_columns
from tournament.team_import.team_lists.teams import read_teams

_MOST_SHEETS = 50
_TEAM_SHEETS = {"team", "teams", "equipe", "equipes", "inscriptions", "inscrits", "registrations"}
_SIDE_SHEETS = {"exemple", "example", "modele", "template", "attente", "waiting", "ancien", "old", "archive"}


def read_spreadsheet(
    source: bytes,
    sheet: str | None = None,
    *,
    answers: dict[str, str] | None = None,
    parties_wait: bool = False,
) -> Findings:
    """Reads a file with no preview, as the command does. Refuses if it cannot tell which worksheet to read.

    `answers` and `parties_wait` are those of `Mapping`.
    """
    grids = read_grids(source, header_score)
    grid, *rivals = likeliest_sheets(grids) if sheet is None else [_named_sheet(grids, sheet)]
    if rivals:
        raise Refusal(
            "Several worksheets hold teams: %(sheets)s. Choose one with --sheet.",
            sheets=[other.name for other in (grid, *rivals)],
        )
    mapping = replace(guess_mapping(grid), answers=answers or {}, parties_wait=parties_wait)
    return read_sheet(grids, grid, with_answered_roles(mapping))


def read_sheet(grids: list[Grid], grid: Grid, mapping: Mapping) -> Findings:
    found = read_teams(grid, mapping)
    assumed = list(grid.notices)
    if others := [other.name for other in grids if other is not grid]:
        assumed.append(
            Phrase("The worksheet “%(sheet)s” was read, and not: %(others)s.", sheet=grid.name, others=others)
        )
    if found.teams:
        keys = (question.key for question in found.questions if question.answer is None)
        assumed += _assumptions(grid, mapping, {letter for key in keys for letter in key.split("+")})
    notices = [*map(Remark, assumed), *in_line_order(found.notices)]
    return replace(found, problems=in_line_order(found.problems), notices=notices)


def likeliest_sheets(grids: list[Grid]) -> list[Grid]:
    """The worksheet likeliest to hold the teams, then any that are as likely but have other rows."""
    if len(grids) == 1:
        return grids
    ranked = [(_likelihood(grid), grid) for grid in grids[:_MOST_SHEETS]]
    top = max(rank for rank, _ in ranked)
    best, *level = (grid for rank, grid in ranked if rank == top)
    return [best, *(grid for grid in level if top[0] and grid.rows != best.rows)]


def _named_sheet(grids: list[Grid], sheet: str) -> Grid:
    found = [grid for grid in grids if name_key(grid.name) == name_key(sheet)]
    if not found:
        raise Refusal("This file has no worksheet named “%(sheet)s”.", sheet=sheet)
    return next((grid for grid in found if grid.name == sheet), found[0])


def _likelihood(grid: Grid) -> tuple[bool, ...]:
    mapping, name = guess_mapping(grid), set(words(grid.name))
    headed = header_score(grid.at(mapping.header_line)) > 0
    usable = bool(PLAYER_ROLES & set(mapping.roles) and grid.below(mapping.header_line))
    has_teams = usable and ColumnRole.TEAM in mapping.roles
    by_name = not name & _SIDE_SHEETS, bool(name & _TEAM_SHEETS)
    return usable and headed, has_teams and headed, *by_name, has_teams, headed


def _assumptions(grid: Grid, mapping: Mapping, in_question: set[str]) -> list[Phrase]:
    rows, titles = grid.below(mapping.header_line), column_titles(grid, mapping.header_line)
    contacts = {column for own in other_contact_columns(grid.at(mapping.header_line)) for column in own}
    ignored = [
        short(titles[column]) or column_letter(column)
        for column in mapping.columns(ColumnRole.IGNORE)
        if column not in contacts
        and any(row.cell(column) for row in rows)
        and column_letter(column) not in in_question
    ]
    notices = []
    if not is_header(grid.at(mapping.header_line)):
        notices.append(
            Phrase("No header was recognised: teams were read from line %(line)s on.", line=rows[0].line)
        )
    if ignored:
        notices.append(Phrase("Columns left out: %(columns)s.", columns=ignored))
    return notices
