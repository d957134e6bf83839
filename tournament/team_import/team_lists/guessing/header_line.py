"""Finds a sheet's header line, and gives each column its title."""

from tournament.team_import.spreadsheets.grid import Grid, Row
from tournament.team_import.team_lists.headers import HEADER_SEARCH_ROWS, Subject, header_score, read_heading


def column_titles(grid: Grid, header_line: int | None) -> list[str]:
    """Each column's header, with merged headers spread out and a header on two lines joined."""
    header, width = grid.at(header_line), grid.width
    titles = [header.cell(index) for index in range(width)]
    above = grid.at(header.line - 1)
    if _is_subheader(above, header):
        titles = _joined([above.cell(index) for index in range(width)], titles)
    return _spread_players(titles)


def find_header(grid: Grid) -> Row | None:
    rows = grid.rows[:HEADER_SEARCH_ROWS]
    scores = [header_score(row) for row in rows]
    # The first good row, not the best: “Team A, Player 1, Player 2…” may be a team further down.
    for index, row in enumerate(rows):
        below = grid.at(row.line + 1)
        if _is_subheader(row, below):
            return below
        if scores[index] and (_names_team_and_player(row) or scores[index] == max(scores)):
            return row if 2 * scores[index] > max(scores) else rows[scores.index(max(scores))]
    return None


def _names_team_and_player(row: Row) -> bool:
    subjects = {heading.subject for cell in row.filled if (heading := read_heading(cell)) and heading.exact}
    return Subject.TEAM in subjects and bool(subjects & {Subject.PLAYER, Subject.PLAYERS})


def _is_subheader(above: Row, row: Row) -> bool:
    """True of “Prénom, Nom, Prénom, Nom” under “Joueur 1, (merged), Joueur 2, (merged)”."""
    headings = [read_heading(cell) for cell in row.filled]
    known = [heading for heading in headings if heading and heading.exact]
    under_merged = any(cell and not above.cell(index) for index, cell in enumerate(row.cells))
    groups = [heading for cell in above.filled if (heading := read_heading(cell)) and heading.exact]
    return (
        under_merged
        and 1 < len(known) >= len(headings) - 1
        and len(groups) > 1
        and any(group.subject in (Subject.PLAYER, Subject.PLAYERS) for group in groups)
    )


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    titles, group = [], ""
    for top, bottom in zip(upper, lower, strict=True):
        group = top or (group if bottom else "")
        titles.append(f"{group} {bottom}".strip())
    return titles


def _spread_players(titles: list[str]) -> list[str]:
    """Repeats a “Joueurs” title over the untitled columns after it: a merged cell is stored in the first."""
    spread = list(titles)
    for start, title in enumerate(titles):
        heading = read_heading(title)
        if heading and heading.subject == Subject.PLAYERS:
            for index in range(start + 1, min(start + 4, len(titles))):
                if titles[index]:
                    break
                spread[index] = title
    return spread


def is_header(row: Row) -> bool:
    """True of a row of known titles, and of the lone “Nom” or “Participants” above a list of names."""
    heading = read_heading(row.filled[0]) if len(row.filled) == 1 else None
    is_lone_title = heading and heading.exact and heading.subject in (Subject.PLAYER, Subject.PLAYERS)
    return bool(is_lone_title or header_score(row))
