"""Guesses which line is the header and what each column holds."""

from collections import Counter
from dataclasses import dataclass, replace

from games.registration.team_lists.cells import is_data, read_pair, read_status, split_players, value
from games.registration.team_lists.headers import (
    HEADER_SEARCH_ROWS,
    Heading,
    Part,
    Subject,
    header_score,
    read_heading,
)
from games.registration.team_lists.roles import PLACES, ColumnRole, Mapping, name_roles
from games.registration.team_lists.team_sheet import EXPORT_ROLES, is_export
from tournament.core.names import name_key
from tournament.spreadsheets.grid import Grid, Row

_SAMPLE_ROWS = 200
_DETAILS = {Subject.CLUB: ColumnRole.CLUB, Subject.EMAIL: ColumnRole.EMAIL, Subject.PHONE: ColumnRole.PHONE}


@dataclass(frozen=True)
class _Column:
    index: int
    heading: Heading
    values: tuple[str, ...]

    @property
    def holds_names(self) -> bool:
        return not self.values or not all(map(is_data, self.values))


def guess_mapping(grid: Grid) -> Mapping:
    header = _find_header(grid)
    return mapping_for(grid, header.line if header else None)


def mapping_for(grid: Grid, header_line: int | None) -> Mapping:
    """The guessed roles, once the header's line is settled."""
    if header_line is None:
        return _without_header(grid)
    if is_export(grid.at(header_line)):
        return Mapping(header_line, EXPORT_ROLES + (ColumnRole.IGNORE,) * (grid.width - len(EXPORT_ROLES)))
    rows = grid.below(header_line)[:_SAMPLE_ROWS]
    columns = [
        _Column(index, heading, tuple(row.cell(index) for row in rows if row.cell(index)))
        for index, title in enumerate(column_titles(grid, header_line))
        if (heading := read_heading(title))
    ]
    roles = _roles(columns)
    return Mapping(header_line, tuple(roles.get(index, ColumnRole.IGNORE) for index in range(grid.width)))


def column_titles(grid: Grid, header_line: int | None) -> list[str]:
    """Each column's header, with merged headers spread out and a header on two lines joined."""
    header, width = grid.at(header_line), grid.width
    titles = [header.cell(index) for index in range(width)]
    above = grid.at(header.line - 1)
    if _is_subheader(above, header):
        titles = _joined([above.cell(index) for index in range(width)], titles)
    return _spread_players(titles)


def _find_header(grid: Grid) -> Row | None:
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
    """A “Joueurs” header merged over four columns is stored in the first alone."""
    spread = list(titles)
    for start, title in enumerate(titles):
        heading = read_heading(title)
        if heading and heading.subject == Subject.PLAYERS:
            for index in range(start + 1, min(start + 4, len(titles))):
                if titles[index]:
                    break
                spread[index] = title
    return spread


def _roles(columns: list[_Column]) -> dict[int, ColumnRole]:
    people = [column for column in _about(columns, Subject.PLAYER) if column.holds_names]
    lists = [column for column in _about(columns, Subject.PLAYERS) if column.holds_names]
    has_many = bool(lists) or any(column.heading.place for column in people)
    team = _team_column(columns, [c for c in people if not c.heading.place] if has_many else [])
    people = _number_repeats([column for column in people if column != team])
    numbered = [column for column in people if column.heading.place]
    plain = [column for column in people if not column.heading.place]
    if len(numbered) > 1 or any(column.heading.exact for column in plain):
        lists = [column for column in lists if column.heading.exact and not _repeats(column, people)]
    captains = [column for column in _about(columns, Subject.CAPTAIN) if _holds_people(column)]
    contacts = [column for column in _about(columns, Subject.CONTACT) if column.holds_names]
    if numbered or lists:
        players, others = _seat_captain(numbered, lists, [captains, plain, contacts])
        contacts = next((group for group in (contacts, captains, plain) if group in others and group), [])
    elif captains and plain and _is_partner(captains, plain, team):
        players = _placed(captains, 1) + _placed(plain, 2)
    else:
        players, contacts = plain, contacts or captains
    roles = _detail_roles(columns) | _player_roles(players)
    roles |= {column.index: ColumnRole.PLAYERS for column in lists}
    roles |= {column.index: ColumnRole.CONTACT for column in _name_columns(contacts)}
    return roles | ({team.index: ColumnRole.TEAM} if team else {})


def _about(columns: list[_Column], subject: Subject) -> list[_Column]:
    return [column for column in columns if column.heading.subject == subject]


def _placed(columns: list[_Column], place: int) -> list[_Column]:
    return [replace(column, heading=replace(column.heading, place=place)) for column in columns]


def _holds_people(column: _Column) -> bool:
    return column.holds_names and any(name_key(cell) != "x" for cell in column.values)


def _team_column(columns: list[_Column], bare: list[_Column]) -> _Column | None:
    """A name if there is one, else a number. Beside “Joueur 1”, a lone “Nom” is the team's."""
    teams = sorted(
        _about(columns, Subject.TEAM),
        key=lambda c: (not c.values, not c.heading.exact, c.heading.part != Part.NAME, not c.holds_names),
    )
    lone_name = bare if [column.heading.part for column in bare] == [Part.NAME] else []
    if teams and (teams[0].holds_names or not lone_name):
        return teams[0]
    return next(iter(lone_name + _about(columns, Subject.TEAM_NUMBER)), None)


def _number_repeats(people: list[_Column]) -> list[_Column]:
    """“Prénom, Nom, Prénom, Nom” are players 1 and 2."""
    counts = Counter(column.heading for column in people if column.heading.exact)
    if any(heading.place for heading in counts) or max(counts.values(), default=0) < 2:
        return people
    seen: Counter[Heading] = Counter()
    numbered = []
    for column in people:
        seen[column.heading] += 1
        numbered += _placed([column], seen[column.heading])
    return numbered


def _repeats(column: _Column, others: list[_Column]) -> bool:
    """Whether this column mostly names people whom other columns already name."""
    known = {name_key(cell) for other in others for cell in other.values}
    known |= {
        name_key(name) for other in others for cell in other.values for name in split_players(cell) or ()
    }
    names = [name for cell in column.values for name in split_players(cell) or ()]
    return 2 * sum(name_key(name) in known for name in names) > len(names)


def _seat_captain(
    numbered: list[_Column], lists: list[_Column], groups: list[list[_Column]]
) -> tuple[list[_Column], list[list[_Column]]]:
    """The players, and the groups of columns left over. A captain plays where the others are one short."""
    places = {column.heading.place for column in numbered}
    listed = [len(split_players(cell) or ()) for column in lists for cell in column.values]
    short_list = not places and len(lists) == 1 and 3 in listed and all(count % 2 for count in listed)
    captain = next((group for group in groups if group), [])
    others = [group for group in groups if group is not captain]
    if captain and (short_list or places) and 1 not in places and (short_list or 2 in places):
        return _placed(captain, 1) + numbered, others
    if captain and captain is not groups[-1] and places == {1, 2, 3} and not _repeats(captain[0], numbered):
        moved = [shifted for column in numbered for shifted in _placed([column], column.heading.place + 1)]
        return _placed(captain, 1) + moved, others
    return numbered, groups


def _is_partner(captains: list[_Column], plain: list[_Column], team: _Column | None) -> bool:
    one_row_a_team = team is not None and len(set(team.values)) == len(plain[0].values)
    return one_row_a_team and not _repeats(captains[0], plain)


def _name_columns(columns: list[_Column]) -> list[_Column]:
    """The one column of a person's name, or the two of their first and last names, in that order."""
    ranked = sorted(columns, key=lambda column: (not column.values, not column.heading.exact))
    first, name, whole = (
        next((column for column in ranked if column.heading.part == part), None)
        for part in (Part.FIRST, Part.NAME, Part.WHOLE)
    )
    last = name or (whole if whole and whole.heading.exact else None)
    if first and last and not (last is whole and any(" " in cell for cell in last.values)):
        return [first, last]
    return sorted(ranked, key=lambda c: (not c.values, not c.heading.exact, c.heading.part == Part.FIRST))[:1]


def _player_roles(players: list[_Column]) -> dict[int, ColumnRole]:
    roles = {}
    for place in {column.heading.place for column in players}:
        chosen = _name_columns([column for column in players if column.heading.place == place])
        if place not in PLACES:
            # A fifth player is counted, so that the team is questioned instead of silently cut short.
            roles[chosen[0].index] = ColumnRole.PLAYERS
        elif len(chosen) == 2:
            roles[chosen[0].index], roles[chosen[1].index] = name_roles(place)[1:]
        else:
            roles[chosen[0].index] = name_roles(place)[0]
    return roles


def _detail_roles(columns: list[_Column]) -> dict[int, ColumnRole]:
    roles = {}
    for subject, role in _DETAILS.items():
        found = [column for column in _about(columns, subject) if column.heading.place <= 1]
        found = [column for column in found if column.heading.exact or _plausible(column, role)]
        if found:
            roles[min(found, key=lambda c: (not c.heading.exact, not c.values, c.heading.place)).index] = role
    for column in _about(columns, Subject.CONTACT):
        for role in (ColumnRole.EMAIL, ColumnRole.PHONE):
            if role not in roles.values() and not column.holds_names and _plausible(column, role):
                roles[column.index] = role
    for subject, role, read in (
        (Subject.PAIR, ColumnRole.PAIR, read_pair),
        (Subject.STATUS, ColumnRole.STATUS, read_status),
    ):
        if found := [column for column in _about(columns, subject) if any(map(read, column.values))]:
            roles[found[0].index] = role
    return roles


def _plausible(column: _Column, role: ColumnRole) -> bool:
    if role == ColumnRole.EMAIL:
        return any("@" in cell for cell in column.values)
    if role == ColumnRole.PHONE:
        return any(sum(map(str.isdigit, cell)) >= 8 and "@" not in cell for cell in column.values)
    return column.holds_names


def _without_header(grid: Grid) -> Mapping:
    """Only the plainest shapes are guessed: a team then its players, on one line or on several."""
    start = next((row.line for row in grid.rows if len(row.filled) > 1), 1)
    rows = grid.below(start - 1)[:_SAMPLE_ROWS]
    columns = {index: [value(row.cell(index)) for row in rows] for index in range(grid.width)}
    named = {index: cells for index, cells in columns.items() if not all(map(is_data, cells))}
    roles = dict(zip(named, _shape(list(named.values())), strict=False))
    title = max((row.line for row in grid.rows if row.line < start), default=None)
    return Mapping(title, tuple(roles.get(index, ColumnRole.IGNORE) for index in columns))


def _shape(columns: list[list[str]]) -> list[ColumnRole]:
    if len(columns) < 2 or _looks_like_unknown_header([column[0] for column in columns]):
        return []
    teams, *players = columns
    if len(players) == 1:
        if all(len(split_players(cell) or ()) > 1 for cell in players[0]):
            return [ColumnRole.TEAM, ColumnRole.PLAYERS]
        return [ColumnRole.TEAM, ColumnRole.PLAYER] if _repetitive(teams) else []
    if len(players) in (2, 4) and not any(map(_repetitive, columns[:3])):
        return [
            ColumnRole.TEAM,
            ColumnRole.PLAYER_1,
            ColumnRole.PLAYER_2,
            ColumnRole.PLAYER_3,
            ColumnRole.PLAYER_4,
        ]
    return []


def _repetitive(cells: list[str]) -> bool:
    return 2 * len(set(cells) - {""}) <= len(cells)


def _looks_like_unknown_header(cells: list[str]) -> bool:
    """“Spieler 1, Spieler 2” are no players, and a sheet with a team in each column starts with “Équipe”."""
    heading = read_heading(cells[0])
    return (
        bool(heading and heading.exact and not heading.place) or sum(c[-1:].isdigit() for c in cells[1:]) > 1
    )
