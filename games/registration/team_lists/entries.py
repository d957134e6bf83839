"""The rows under the header, cleared of totals and notes, and gathered by team."""

import re
from dataclasses import dataclass, replace

from games.registration.team_lists.cells import is_data, split_players, value
from games.registration.team_lists.findings import Findings, Remark, short
from games.registration.team_lists.roles import PLACES, ColumnRole, Mapping, name_roles
from games.registration.team_lists.team_sheet import is_export
from tournament.core.names import NAME_LENGTH, name_key, tidy
from tournament.core.refusal import Phrase
from tournament.spreadsheets.grid import Grid, Row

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


class SheetReader:
    """Reads cells by their role, and collects what it finds wrong."""

    def __init__(self, grid: Grid, mapping: Mapping) -> None:
        self.grid = grid
        self.header = grid.at(mapping.header_line)
        self.rows = grid.below(mapping.header_line)
        self.columns = {role: mapping.columns(role) for role in ColumnRole}
        # In the product's own export, a player called “?” is somebody.
        self.verbatim = is_export(self.header)
        self.found = Findings()

    def text(self, row: Row, role: ColumnRole) -> str:
        read = tidy if self.verbatim else value
        return " ".join(filter(None, (read(row.cell(column)) for column in self.columns[role])))

    def problem(self, entry: TeamRow, cause: Phrase) -> None:
        self.found.problems.append(Remark(cause, entry.row.line, short(entry.team, NAME_LENGTH)))

    def notice(self, entry: TeamRow, cause: Phrase) -> None:
        self.found.notices.append(Remark(cause, entry.row.line, short(entry.team, NAME_LENGTH)))


def entries_by_team(sheet: SheetReader) -> list[list[TeamRow]]:
    entries = _entries(sheet)
    spans_rows = _spans_rows(sheet, entries)
    return _grouped(sheet, _without_notes(sheet, entries, spans_rows), spans_rows)


def _entries(sheet: SheetReader) -> list[TeamRow]:
    lines = {row.line for row in sheet.rows}
    double_spaced = not any(line - 1 in lines for line in lines)
    titles = [name_key(title) for title in sheet.header.filled]
    entries = []
    for row in sheet.rows:
        if len(row.filled) == len(titles) and all(map(str.__eq__, map(name_key, row.filled), titles)):
            continue
        name = tidy(row.cell(sheet.columns[ColumnRole.TEAM][0]))
        after_gap = not double_spaced and row.line - 1 not in lines
        entry = TeamRow(row, name if name_key(name) else "", after_gap=after_gap)
        entries.append(replace(entry, players=_players(sheet, entry)))
    return entries


def _players(sheet: SheetReader, entry: TeamRow) -> tuple[str, ...]:
    names = []
    for place in PLACES:
        whole, first, last = (sheet.text(entry.row, role) for role in name_roles(place))
        names.append(whole or f"{first} {last}".strip())
    for cell in map(entry.row.cell, sheet.columns[ColumnRole.PLAYERS]):
        listed = split_players(cell)
        if listed is None:
            cause = Phrase(
                "“%(text)s” could be two players or four. Give each player a column.", text=short(cell)
            )
            sheet.problem(entry, cause)
        names += cell.split(",", 1) if listed is None else listed
    return tuple(filter(None, names))


def _spans_rows(sheet: SheetReader, entries: list[TeamRow]) -> bool:
    """Whether a team takes several rows, one for each player or for each pair."""
    if sheet.columns[ColumnRole.PAIR] or any(sheet.columns[role] for role in name_roles(0)):
        return True
    return not sheet.columns[ColumnRole.PLAYER_2] and all(len(entry.players) < 2 for entry in entries)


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
    keys = [name_key(entry.team) for entry in entries if entry.team]
    # Where teams are named on every row, a blank is an omission and not a merged cell.
    fills_down = spans_rows and len(set(keys)) == len(keys)
    groups: dict[str, list[TeamRow]] = {}
    current: list[TeamRow] = []
    for entry in entries:
        key = name_key(entry.team)
        if not key and fills_down and current and not (entry.after_gap and _is_whole(current)):
            current.append(entry)
        elif not key:
            names = [short(player) for player in entry.players[:4]]
            sheet.problem(entry, Phrase("no team is named for %(players)s.", players=names))
        elif key in groups and not spans_rows:
            first = groups[key][0]
            cause = Phrase(
                "line %(line)s already has the team “%(team)s”.", line=first.row.line, team=first.team
            )
            sheet.problem(entry, cause)
        else:
            current = groups.setdefault(key, [])
            current.append(entry)
    return list(groups.values())


def _is_whole(entries: list[TeamRow]) -> bool:
    return sum(len(entry.players) for entry in entries) in (2, 4)
