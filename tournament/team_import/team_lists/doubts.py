"""Asks the organiser about each column that the guessed mapping left out, but that may matter."""

import re
from dataclasses import replace

from tournament.core.names import name_key
from tournament.core.refusal import Phrase
from tournament.team_import.spreadsheets.grid import column_letter
from tournament.team_import.team_lists.cells import (
    could_be_name,
    is_full_name,
    mentions_leaving,
    person_key,
    resembles,
)
from tournament.team_import.team_lists.entries import SheetReader, players_in
from tournament.team_import.team_lists.findings import short
from tournament.team_import.team_lists.guessing.columns import SAMPLE_ROWS, SampledColumn, sampled_columns
from tournament.team_import.team_lists.guessing.header_line import is_header
from tournament.team_import.team_lists.headers import Subject, name_columns, says_player, words
from tournament.team_import.team_lists.roles import ColumnRole, Mapping

_CHOICES = {
    ColumnRole.PLAYERS: Phrase("Players: add them to their line"),
    ColumnRole.STATUS: Phrase("A status: it says who plays"),
    ColumnRole.TEAM: Phrase("The team’s name"),
    ColumnRole.CONTACT: Phrase("A contact, who does not play"),
    ColumnRole.IGNORE: Phrase("Something else: leave it out"),
}
_NEVER_PLAYERS = (Subject.CLUB, Subject.TEAM_NUMBER)
_SOMEONE = {"player", "players", "mate", "mates", "pair", "else"}
_COMPANION = re.compile(
    r"\b(amie?s?|friends?|guests?|invitee?s?|accompagn\w+|accompan\w+|companions?|conjointe?|spouse"
    r"|copain|copine|camarades?|collegues?|colleagues?|complices?|plus (one|un|1)"
    r"|avec|with|qui|who|whom|deuxieme|second|2e|2nd)\b"
)
_WORDS_OF_A_CONSENT = 5


def with_answered_roles(mapping: Mapping) -> Mapping:
    """Applies the answers about columns. Each names a role, under a key such as “B” or “B+C”."""
    known = {role.value: role for role in ColumnRole}
    answers = {letter: answer for key, answer in mapping.answers.items() for letter in key.split("+")}
    roles = [known.get(answers.get(column_letter(n), ""), role) for n, role in enumerate(mapping.roles)]
    return replace(mapping, roles=tuple(roles))


def ask_about_columns(sheet: SheetReader) -> None:
    """Adds a question for each left-out column that looks like people, a status or the missing team names."""
    if sheet.verbatim:
        return
    players = [players_in(sheet, row) for row in sheet.rows[:SAMPLE_ROWS]]
    columns = sampled_columns(sheet.titles, sheet.rows)
    lacks_team = not sheet.columns[ColumnRole.TEAM]
    if not is_header(sheet.header):
        _ask_about_first_column(sheet, columns, players)
    for column in _with_names_joined(sheet, columns, ColumnRole.CONTACT):
        if people := _contacts_who_may_play(sheet, column, players):
            _ask(sheet, column, people, [ColumnRole.PLAYERS, ColumnRole.CONTACT])
    for column in _with_names_joined(sheet, columns, ColumnRole.IGNORE):
        teams = [ColumnRole.TEAM] if lacks_team else []
        if leaving := _leaving_values(sheet, column):
            _ask(sheet, column, leaving, [ColumnRole.STATUS, ColumnRole.IGNORE])
        elif people := _other_people(sheet, column, players):
            _ask(sheet, column, people, [ColumnRole.PLAYERS, *teams, ColumnRole.IGNORE])
        elif lacks_team and _may_name_teams(column, players):
            _ask(sheet, column, column.values, [ColumnRole.TEAM, ColumnRole.IGNORE])


def _with_names_joined(
    sheet: SheetReader, columns: list[SampledColumn], role: ColumnRole
) -> list[SampledColumn]:
    """The columns of this role, where a first name and the last name beside it make one."""
    found = []
    for first, *rest in name_columns(sheet.titles, [n for n in sheet.columns[role] if n < len(columns)]):
        parts = [columns[n] for n in (first, *rest)]
        cells = tuple(
            " ".join(filter(None, row)) for row in zip(*(part.cells for part in parts), strict=True)
        )
        title = " + ".join(part.title for part in parts)
        found.append(replace(parts[0], title=title, cells=cells, joined=tuple(rest)))
    return found


def _ask(sheet: SheetReader, column: SampledColumn, samples: list[str], roles: list[ColumnRole]) -> None:
    letter = "+".join(map(column_letter, sorted((column.index, *column.joined))))
    text = Phrase(
        "What does column %(column)s hold? It has: %(samples)s.",
        column=Phrase("%(letter)s (“%(title)s”)", letter=letter, title=short(column.title))
        if column.title
        else letter,
        samples=[short(sample) for sample in list(dict.fromkeys(samples))[:3]],
    )
    sheet.ask(letter, text, {role.value: _CHOICES[role] for role in roles})


def _ask_about_first_column(
    sheet: SheetReader, columns: list[SampledColumn], players: list[list[str]]
) -> None:
    """Asks whether the first column of a sheet with no header holds teams or players, if in doubt.

    “Les Fusées, Ana, Bob, Lyon” may not be four players, nor “Ana Gil, Bob, Cy” a team.
    """
    if teams := sheet.columns[ColumnRole.TEAM]:
        first = columns[teams[0]]
        is_doubtful = all(len(line) == 2 for line in players) and all(map(is_full_name, first.values))
    elif len(used := sheet.columns[ColumnRole.PLAYERS]) > 1:
        first = columns[used[0]]
        is_doubtful = all(columns[used[1]].cells) and not all(map(is_full_name, first.values))
    else:
        return
    if is_doubtful and first.values:
        _ask(sheet, first, first.values, [ColumnRole.PLAYERS, ColumnRole.TEAM])


def _leaving_values(sheet: SheetReader, column: SampledColumn) -> list[str]:
    """The column's values, on any row, that suggest that someone will not play.

    A sentence about refunds that everyone ticked is a consent, and does not count.
    """
    cells = list(dict.fromkeys(filter(None, (row.cell(column.index) for row in sheet.rows))))
    on_every_line = len(cells) == 1 and all(column.cells)
    if on_every_line and len(cells[0].split()) >= _WORDS_OF_A_CONSENT:
        return []
    return [cell for cell in cells if "@" not in cell and mentions_leaving(cell)]


def _other_people(sheet: SheetReader, column: SampledColumn, players: list[list[str]]) -> list[str]:
    """The names in this column that their lines lack, if it looks like a column of people."""
    heading = column.heading
    about_someone = bool(heading.meanings & _SOMEONE or _COMPANION.search(" ".join(words(column.title))))
    says_name = bool(heading.meanings & {"name", "first", "last", "whole"})
    is_contact = heading.subject == Subject.CONTACT and not heading.is_about_a_partner
    if heading.subject in _NEVER_PLAYERS or is_contact or not column.holds_varied_names:
        return []
    if any(says_player(cell) for cell in column.values if len(cell.split()) == 1):
        return []  # Roles, which `non_players` asks about.
    lacks_one = not sheet.has_player(0) and all(len(line) % 2 for line in players)
    # “Formulaire rempli par” says more than the one word that we know.
    is_vague = heading.unknown and heading.meanings <= {"sale", "filler", "name"}
    is_attribute = heading.subject == Subject.OTHER and column.is_understood and not is_vague
    may_name = lacks_one or heading.meanings & {"remark", "substitute"} or (about_someone and says_name)
    if is_attribute and not may_name:
        return []
    # “Player 2 Faculty” or “Pseudo”, where that player's name is read from another column.
    is_named_elsewhere = "nickname" in heading.meanings or (heading.place and sheet.has_player(heading.place))
    if heading.subject == Subject.PLAYER and not heading.exact and not says_name and is_named_elsewhere:
        return []
    known = {name_key(name) for line in players for name in line}
    beside = [
        [*line, sheet.text(row, ColumnRole.CONTACT)] for line, row in zip(players, sheet.rows, strict=False)
    ]
    missing = [
        name
        for names, line in zip(column.names, beside, strict=True)
        for name in names
        if name_key(name) not in known and not any(other and resembles(name, other) for other in line)
    ]
    # “Basile” or “basile orsini” could be anything, unless the title or the players' own names are alike.
    informal = 2 * sum(is_full_name(name) for line in players for name in line) < len(known)
    if about_someone or (informal and not column.is_understood) or any(map(is_full_name, missing)):
        return missing
    return missing if column.joined or (lacks_one and not is_attribute) else []


def _contacts_who_may_play(sheet: SheetReader, column: SampledColumn, players: list[list[str]]) -> list[str]:
    """The contacts whom no line seats, though their own has a free chair.

    Under a title such as “Contact” or “Buyer”, that takes a line with a player short.
    """
    if sheet.has_player(0) or not (sheet.has_player(2) or sheet.lists):
        return []
    # Microsoft Forms adds the signed-in account's name, after its ID.
    is_own_name = column.heading.subject == Subject.PLAYER and name_key(sheet.titles[0]) != "id"
    known = {person_key(name) for line in players for name in line}
    return [
        name
        for names, line in zip(column.names, players, strict=True)
        for name in names
        if len(line) in ((1, 2, 3) if is_own_name else (1, 3))
        and could_be_name(name)
        and person_key(name) not in known
        and not any(resembles(name, other) for other in line)
    ]


def _may_name_teams(column: SampledColumn, players: list[list[str]]) -> bool:
    """True of an unknown text column whose values each gather four players at most, and mostly 2 or 4."""
    if column.is_understood or not column.values or not column.holds_names:
        return False
    sizes: dict[str, int] = {}
    for cell, line in zip(column.cells, players, strict=True):
        if cell:
            sizes[name_key(cell)] = sizes.get(name_key(cell), 0) + len(line)
    return max(sizes.values()) <= 4 and 2 * sum(size in (2, 4) for size in sizes.values()) > len(sizes)
