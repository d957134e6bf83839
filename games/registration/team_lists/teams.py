"""A grid and its mapping to teams, with all that is wrong with them."""

import re

from games.registration.team_lists.cells import EMAIL, is_data, read_pair, read_status
from games.registration.team_lists.entries import SheetReader, TeamRow, entries_by_team
from games.registration.team_lists.findings import Findings, Remark, SheetTeam, short
from games.registration.team_lists.headers import header_score
from games.registration.team_lists.roles import PLAYER_ROLES, ColumnRole, Mapping
from tournament.core.names import MOST_TEAMS, NAME_LENGTH, name_key
from tournament.core.refusal import Phrase
from tournament.spreadsheets.grid import Grid, column_letter

PHONE_LENGTH = 40
EMAIL_LENGTH = 254
_REPEATABLE = {ColumnRole.IGNORE, ColumnRole.PLAYERS, ColumnRole.CONTACT}
_DAMAGED = re.compile(r"\ufffd|^#(?:N/A|REF!|NAME\?|NOM ?\?|VALUE!|VALEUR!|DIV/0!|ERROR!)$")


def read_teams(grid: Grid, mapping: Mapping) -> Findings:
    sheet = SheetReader(grid, mapping)
    if faults := _doubled_roles(sheet) + _missing_roles(sheet):
        return Findings(problems=[Remark(fault) for fault in faults])
    groups = entries_by_team(sheet)
    if len(groups) > MOST_TEAMS:
        cause = Phrase(
            "The file has %(count)s teams: an event takes %(limit)s at most.",
            count=len(groups),
            limit=MOST_TEAMS,
        )
        return Findings(problems=[Remark(cause)])
    sheet.found.teams = [_team(sheet, entries) for entries in groups]
    if not groups and not sheet.found.problems:
        sheet.found.problems.append(Remark(Phrase("There is no team below the header.")))
    return sheet.found


def _doubled_roles(sheet: SheetReader) -> list[Phrase]:
    return [
        Phrase(
            "Columns %(columns)s are all marked “%(role)s”: keep one.",
            columns=[column_letter(column) for column in columns],
            role=role.label,
        )
        for role, columns in sheet.columns.items()
        if len(columns) > 1 and role not in _REPEATABLE
    ]


def _missing_roles(sheet: SheetReader) -> list[Phrase]:
    first = sheet.header if sheet.header.filled else sheet.grid.rows[0]
    found = [short(cell) for cell in first.filled[:12]]
    faults = []
    if not sheet.columns[ColumnRole.TEAM]:
        faults.append(Phrase("No column was recognised as “Team” among: %(found)s.", found=found))
    if not any(sheet.columns[role] for role in PLAYER_ROLES):
        faults.append(Phrase("No column was recognised as “Player 1” among: %(found)s.", found=found))
    return faults


def _team(sheet: SheetReader, entries: list[TeamRow]) -> SheetTeam:
    first, players = entries[0], _paired(sheet, entries)
    club, contact = _detail(sheet, entries, ColumnRole.CLUB), _detail(sheet, entries, ColumnRole.CONTACT)
    _check_players(sheet, entries, players)
    for text in (first.team, *players, club, contact):
        _check_text(sheet, first, text)
    for entry in entries:
        _check_shift(sheet, entry)
        if entry.team and entry.team != first.team:
            sheet.notice(entry, Phrase("taken to be the team of line %(line)s.", line=first.row.line))
    email, phone, status = _email(sheet, entries), _phone(sheet, entries), _status(sheet, entries)
    return SheetTeam(first.team, players, club, contact, email, phone, status, first.row.line)


def _paired(sheet: SheetReader, entries: list[TeamRow]) -> tuple[str, ...]:
    pairs: dict[str, list[str]] = {"A": [], "B": []}
    pair, marked = "A", False
    for entry in entries:
        if cell := sheet.text(entry.row, ColumnRole.PAIR):
            if not read_pair(cell):
                sheet.problem(entry, Phrase("the pair is “%(text)s”, not A or B.", text=short(cell)))
            pair, marked = read_pair(cell) or pair, True
        pairs[pair] += entry.players
    if marked and len(entries) > 1 and sorted(map(len, pairs.values())) in ([1, 1], [1, 3], [0, 4]):
        sheet.problem(entries[0], Phrase("each pair must have 2 players."))
    return (*pairs["A"], *pairs["B"])


def _check_players(sheet: SheetReader, entries: list[TeamRow], players: tuple[str, ...]) -> None:
    first, keys = entries[0], [name_key(player) for player in players]
    if not players:
        sheet.problem(first, Phrase("no player is named."))
    elif len(players) == 1:
        sheet.problem(first, Phrase("only one player, but a team has 2 or 4."))
    elif len(players) not in (2, 4):
        sheet.problem(first, Phrase("%(count)s players, but a team has 2 or 4.", count=len(players)))
    elif len(entries) > 1 and len(keys) == 4 and all(keys.count(key) == 2 for key in keys):
        sheet.problem(first, Phrase("the same two players are listed twice."))
    elif len(entries) > 1 and len(set(keys)) < len(keys):
        sheet.notice(first, Phrase("two players have the same name: check that no line is doubled."))
    elif odd := [player for player in players if is_data(player)]:
        sheet.notice(first, Phrase("“%(text)s” was taken for a player’s name.", text=short(odd[0])))


def _check_text(sheet: SheetReader, entry: TeamRow, text: str) -> None:
    if len(text) > NAME_LENGTH:
        cause = Phrase(
            "“%(text)s” is too long: %(limit)s characters at most.", text=short(text), limit=NAME_LENGTH
        )
        sheet.problem(entry, cause)
    elif _DAMAGED.search(text):
        sheet.problem(
            entry, Phrase("“%(text)s” was damaged when the file was saved. Type it again.", text=text)
        )


def _check_shift(sheet: SheetReader, entry: TeamRow) -> None:
    """In text, an unquoted separator inside a name shifts every cell after it, and one falls off the end."""
    end = len(sheet.header.cells)
    beyond = [
        cell
        for column in sheet.columns[ColumnRole.IGNORE]
        if column >= end and (cell := entry.row.cell(column))
    ]
    if beyond and header_score(sheet.header):
        cause = Phrase(
            "“%(text)s” is beyond the last header. Head its column, or put quotation marks around "
            "a name that holds the separator.",
            text=short(beyond[0]),
        )
        sheet.problem(entry, cause)


def _detail(sheet: SheetReader, entries: list[TeamRow], role: ColumnRole) -> str:
    texts = [text for entry in entries if (text := sheet.text(entry.row, role))]
    if role in (ColumnRole.CLUB, ColumnRole.STATUS) and len(set(map(name_key, texts))) > 1:
        cause = Phrase(
            "its lines differ under “%(role)s”: “%(text)s” was kept.", role=role.label, text=short(texts[0])
        )
        sheet.notice(entries[0], cause)
    return next(iter(texts), "")


def _email(sheet: SheetReader, entries: list[TeamRow]) -> str:
    text = _detail(sheet, entries, ColumnRole.EMAIL)
    if sheet.verbatim and "@" in text and len(text) <= EMAIL_LENGTH:
        return text
    if (address := EMAIL.search(text)) and len(address[0]) <= EMAIL_LENGTH:
        return address[0]
    if text:
        sheet.notice(
            entries[0], Phrase("“%(text)s” is no e-mail address and was left out.", text=short(text))
        )
    return ""


def _phone(sheet: SheetReader, entries: list[TeamRow]) -> str:
    text = _detail(sheet, entries, ColumnRole.PHONE)
    if len(text) <= PHONE_LENGTH:
        return text
    sheet.notice(entries[0], Phrase("“%(text)s” is no phone number and was left out.", text=short(text)))
    return ""


def _status(sheet: SheetReader, entries: list[TeamRow]) -> str:
    text = _detail(sheet, entries, ColumnRole.STATUS)
    status = read_status(text)
    if text and not status:
        cause = Phrase("the status “%(text)s” is unknown, so the team takes part.", text=short(text))
        sheet.notice(entries[0], cause)
    elif status not in (None, "active"):
        cause = Phrase("its status is “%(text)s”, so it will not be drawn.", text=short(text))
        sheet.notice(entries[0], cause)
    return status or "active"
