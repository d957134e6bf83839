"""Reads the rows under the header: drops totals and notes, and gathers the rest by team."""

import re
from dataclasses import dataclass, replace

from tournament.core.names import NAME_LENGTH, name_key, tidy
from tournament.core.refusal import Phrase
from tournament.team_import.spreadsheets.grid import Grid, Row, column_letter
from tournament.team_import.team_lists.cells import (
    EMAIL,
    is_data,
    mentions_leaving,
    person_key,
    says_no_team,
    split_players,
    value,
    without_contact_details,
)
from tournament.team_import.team_lists.findings import Findings, Question, Remark, short
from tournament.team_import.team_lists.guessing.header_line import column_titles
from tournament.team_import.team_lists.headers import name_columns
from tournament.team_import.team_lists.roles import PLACES, PLAYER_ROLES, ColumnRole, Mapping, name_roles
from tournament.team_import.team_lists.statuses import status_text, status_under, weightiest
from tournament.team_import.team_lists.team_sheet import export_columns, other_contact_columns

# The status of a line until the organiser has said what its status cell means.
UNDECIDED = "undecided"
_STATUS_CHOICES = {"play": Phrase("They play"), "skip": Phrase("They do not play: leave them out")}
_ASIDE = re.compile(r"[(\[][^()\[\]]*[)\]]|\s[-–—]\s.*")
_TOTAL = re.compile(
    r"(?:sous-|sub|grand)?total|totaux|(?:nombre|nb)d|\d+(?:equipes|teams|joueurs|players|inscrits)|[#*]"
)


@dataclass(frozen=True)
class TeamRow:
    """One row: a whole team, a pair or a single player."""

    row: Row
    team: str
    players: tuple[str, ...] = ()
    after_gap: bool = False
    status: str = "active"
    # The cells that gave the status, as written.
    status_text: str = ""


class SheetReader:
    """Reads cells by their role, and collects problems, notices and questions in `found`."""

    def __init__(self, grid: Grid, mapping: Mapping) -> None:
        self.grid = grid
        self.mapping = mapping
        self.header = grid.at(mapping.header_line)
        self.titles = column_titles(grid, mapping.header_line)
        self.rows = grid.below(mapping.header_line)
        self.columns = {role: mapping.columns(role) for role in ColumnRole}
        self._export_columns = export_columns(self.header)
        # The product's own export is read as written: there, a player called “?” is somebody.
        self.verbatim = bool(self._export_columns)
        self.other_contact_columns = other_contact_columns(self.header)
        self.found = Findings(answers=mapping.answers)
        self._asked: dict[str, Question] = {}
        self.lists = name_columns(self.titles, self.columns[ColumnRole.PLAYERS])
        seats = (n for role in PLAYER_ROLES - {ColumnRole.PLAYERS} for n in self.columns[role])
        self.first_seat = min(seats, default=0)

    def text(self, row: Row, role: ColumnRole) -> str:
        read = tidy if self.verbatim else value
        return " ".join(filter(None, (read(row.cell(column)) for column in self.columns[role])))

    def has_player(self, place: int) -> bool:
        return any(self.columns[role] for role in name_roles(place))

    def may_wait(self, row: Row) -> bool:
        """Whether this row's people may be a party. Those with no team number in an export always may."""
        return self.mapping.parties_wait or (self.verbatim and not row.cell(self._export_columns[-1]))

    def is_in_question(self, column: int) -> bool:
        """Whether the organiser is asked what this column holds, or has said so."""
        return any(column_letter(column) in key.split("+") for key in (*self._asked, *self.mapping.answers))

    def problem(self, entry: TeamRow, cause: Phrase) -> None:
        self.found.problems.append(_remark(entry, cause))

    def notice(self, entry: TeamRow, cause: Phrase) -> None:
        self.found.notices.append(_remark(entry, cause))

    def ask(
        self, key: str, text: Phrase, choices: dict[str, Phrase], entry: TeamRow | None = None
    ) -> str | None:
        """Records a question, once for each key, and returns its answer if it has one."""
        if key not in self._asked:
            answer = self.mapping.answers.get(key)
            remark = _remark(entry, text) if entry else Remark(text)
            self._asked[key] = Question(key, remark, choices, answer if answer in choices else None)
            self.found.questions.append(self._asked[key])
        return self._asked[key].answer


def _remark(entry: TeamRow, cause: Phrase) -> Remark:
    return Remark(cause, entry.row.line, short(entry.team, NAME_LENGTH))


def entries_by_team(sheet: SheetReader) -> list[list[TeamRow]]:
    """The rows of each team name, whatever their status. A row with no team name is a group of its own."""
    entries = _entries(sheet)
    spans_rows = teams_span_rows(sheet, entries)
    groups = _grouped(sheet, _without_notes(sheet, entries, spans_rows), spans_rows)
    return [_with_statuses(sheet, group) for group in groups]


def players_in(sheet: SheetReader, row: Row) -> list[str]:
    names = []
    for place in PLACES:
        whole, first, last = (sheet.text(row, role) for role in name_roles(place))
        if first and not last:  # Beside a first name, “Personne” or “Seul” is a last name.
            last = " ".join(filter(str.isalpha, map(row.cell, sheet.columns[name_roles(place)[2]])))
        name = whole or f"{first} {last}".strip()
        names.append(name if sheet.verbatim else tidy(without_contact_details(name)) or name)
    # A list of members may or may not repeat the captain.
    seated = {person_key(name) for name in names if name}
    for columns in sheet.lists:
        cell = " ".join(map(row.cell, columns))
        listed = split_players(cell)
        listed = cell.split(",", 1) if listed is None else listed
        added = [name for name in listed if person_key(name) not in seated]
        # Whoever filled in the form comes before their teammates.
        names = added + names if len(listed) == 1 and columns[0] < sheet.first_seat else names + added
    return list(filter(None, names))


def teams_span_rows(sheet: SheetReader, entries: list[TeamRow]) -> bool:
    """Whether a team takes several rows, one for each player or for each pair."""
    if sheet.columns[ColumnRole.PAIR] or sheet.has_player(0):
        return True
    return not sheet.has_player(2) and all(len(entry.players) < 2 for entry in entries)


def _entries(sheet: SheetReader) -> list[TeamRow]:
    lines = {row.line for row in sheet.rows}
    double_spaced = not any(line - 1 in lines for line in lines)
    titles = [name_key(title) for title in sheet.header.filled]
    entries = []
    for row in sheet.rows:
        if len(row.filled) == len(titles) and all(map(str.__eq__, map(name_key, row.filled), titles)):
            continue
        name, players = tidy(_team_cell(sheet, row)), tuple(players_in(sheet, row))
        is_named = name_key(name) and (sheet.verbatim or not says_no_team(name))
        after_gap = not double_spaced and row.line - 1 not in lines
        entries.append(TeamRow(row, name if is_named else "", players, after_gap))
    return entries


def _team_cell(sheet: SheetReader, row: Row) -> str:
    return next(filter(None, map(row.cell, sheet.columns[ColumnRole.TEAM])), "")


def check_lists(sheet: SheetReader, entry: TeamRow) -> None:
    """Reports a cell of several players that cannot be split with certainty."""
    for cell in map(entry.row.cell, sheet.columns[ColumnRole.PLAYERS]):
        listed = split_players(cell)
        if listed is None:
            cause = Phrase(
                "“%(text)s” could be two players or four. Give each player a column.", text=short(cell)
            )
            sheet.problem(entry, cause)
        elif sheet.columns[ColumnRole.TEAM] and len(EMAIL.findall(cell)) > len(listed):
            sheet.problem(entry, Phrase("“%(text)s” has an e-mail address with no name.", text=short(cell)))


def _with_statuses(sheet: SheetReader, group: list[TeamRow]) -> list[TeamRow]:
    """Gives each line its status. A line under merged team and status cells takes the one above."""
    entries: list[TeamRow] = []
    for entry in group:
        read = _statuses(sheet, entry)
        if read or not entries or entry.team:
            status = UNDECIDED if UNDECIDED in read.values() else weightiest(list(read.values()))
            text = next((text for text, each in read.items() if each == status), "")
        else:
            status, text = entries[-1].status, entries[-1].status_text
        entries.append(replace(entry, team=entry.team or group[0].team, status=status, status_text=text))
    return entries


def _statuses(sheet: SheetReader, entry: TeamRow) -> dict[str, str]:
    """What each status cell of the line means, by its text. Unknown ones are asked about."""
    read: dict[str, str | None] = {}
    for column in sheet.columns[ColumnRole.STATUS]:
        if cell := tidy(entry.row.cell(column)):
            title = sheet.titles[column] or column_letter(column)
            read[status_text(title, cell)] = status_under(title, cell)
    for role in () if sheet.verbatim else (ColumnRole.TEAM, *sorted(PLAYER_ROLES)):
        for cell in map(entry.row.cell, sheet.columns[role]):
            if any(map(mentions_leaving, _ASIDE.findall(cell))):
                read[tidy(cell)] = None
    if "cancelled" in read.values():
        return {text: status for text, status in read.items() if status}
    return {text: status or asked_status(sheet, entry, text) for text, status in read.items()}


def asked_status(sheet: SheetReader, entry: TeamRow, text: str) -> str:
    question = Phrase("do the people of the lines marked “%(text)s” play?", text=short(text, NAME_LENGTH))
    answer = sheet.ask(f"status:{short(text, NAME_LENGTH)}", question, _STATUS_CHOICES, entry)
    return {"play": "active", "skip": "cancelled", None: UNDECIDED}[answer]


def _without_notes(sheet: SheetReader, entries: list[TeamRow], spans_rows: bool) -> list[TeamRow]:
    """Drops totals, notes below the table, and lines that were numbered in advance."""
    last_player = max((entry.row.line for entry in entries if entry.players), default=0)
    last_team = max((entry.row.line for entry in entries if entry.team and entry.players), default=0)
    kept, below_table = [], False
    for entry in entries:
        past_end = 0 < (last_player if spans_rows else last_team) < entry.row.line
        below_table = past_end and (below_table or entry.after_gap)
        nobody = not entry.team and not entry.players
        if not (nobody or _is_total(entry) or (below_table and len(entry.row.filled) == 1)):
            kept.append(entry)
        elif not (nobody and all(map(is_data, entry.row.filled))):
            cause = Phrase(
                "“%(text)s” is not a team and was skipped.", text=short(" ".join(entry.row.filled))
            )
            sheet.notice(replace(entry, team=""), cause)
    return kept


def _is_total(entry: TeamRow) -> bool:
    label, *figures = entry.row.filled
    counts = all(figure[0].isdigit() or figure.startswith("=") for figure in figures)
    return bool(_TOTAL.match(name_key(label))) and counts and not (figures and label[0] in "#*")


def _grouped(sheet: SheetReader, entries: list[TeamRow], spans_rows: bool) -> list[list[TeamRow]]:
    fills_down = spans_rows and _has_merged_team_cells(sheet, entries)
    groups: dict[str | int, list[TeamRow]] = {}
    current: list[TeamRow] = []
    for entry in entries:
        is_blank = not _team_cell(sheet, entry.row)
        if is_blank and fills_down and current and not (entry.after_gap and _is_whole(current)):
            current.append(entry)
        else:
            group = groups.setdefault(name_key(entry.team) or entry.row.line, [])
            group.append(entry)
            current = group if entry.team else []
    return list(groups.values())


def _has_merged_team_cells(sheet: SheetReader, entries: list[TeamRow]) -> bool:
    """Whether a blank team cell means “as above”. It does not if a team's name is repeated on its rows."""
    keys = [name_key(entry.team) for entry in entries if entry.team]
    one_player_a_row = all(len(entry.players) < 2 for entry in entries)
    return len(set(keys)) == len(keys) and (one_player_a_row or bool(sheet.columns[ColumnRole.PAIR]))


def _is_whole(entries: list[TeamRow]) -> bool:
    return sum(len(entry.players) for entry in entries) in (2, 4)
