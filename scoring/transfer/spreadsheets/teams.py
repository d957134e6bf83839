"""A grid and its mapping to teams, with all that is wrong with them."""

import re
from dataclasses import dataclass, field

from scoring.transfer.spreadsheets.cells import EMAIL, read_pair, read_status, split_players, value
from scoring.transfer.spreadsheets.grid import Grid, Row, column_letter
from scoring.transfer.spreadsheets.headers import header_score
from scoring.transfer.spreadsheets.roles import PLACES, PLAYER_ROLES, Mapping, Role, name_roles
from tournament.names import MOST_TEAMS, NAME_LENGTH, name_key, tidy
from tournament.refusal import Phrase

PHONE_LENGTH = 30
EMAIL_LENGTH = 254
_REPEATABLE = {Role.IGNORE, Role.PLAYERS, Role.CONTACT}
_TOTAL = re.compile(r"(?:sous-|sub|grand)?total|totaux|nombred|\d+(?:equipes|teams|joueurs|players)|[#*]")
_BROKEN = re.compile(r"\ufffd|^#(?:N/A|REF!|NAME\?|NOM ?\?|VALUE!|VALEUR!|DIV/0!|ERROR!)$")


@dataclass(frozen=True)
class SheetTeam:
    """Of four players, the first two are pair A."""

    name: str
    players: tuple[str, ...]
    club: str = ""
    contact: str = ""
    email: str = ""
    phone: str = ""
    status: str = "active"
    line: int = 0


@dataclass(frozen=True)
class Problem:
    cause: Phrase
    line: int | None = None
    team: str = ""

    @property
    def message(self) -> Phrase:
        if self.line is None:
            return self.cause
        if not self.team:
            return Phrase("Line %(line)s: %(cause)s", line=self.line, cause=self.cause)
        return Phrase(
            "Line %(line)s, team “%(team)s”: %(cause)s",
            line=self.line,
            team=_short(self.team),
            cause=self.cause,
        )


@dataclass
class Findings:
    """A problem stops the whole import. A notice says what was assumed or left out, and must be shown."""

    teams: list[SheetTeam] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)


@dataclass(frozen=True)
class _Entry:
    row: Row
    team: str
    players: list[str]
    after_gap: bool


def read_teams(grid: Grid, mapping: Mapping) -> Findings:
    return _Reader(grid, mapping).read()


class _Reader:
    def __init__(self, grid: Grid, mapping: Mapping) -> None:
        self.grid = grid
        self.mapping = mapping
        self.header = grid.at(mapping.header_line)
        self.columns = {role: mapping.columns(role) for role in Role}
        self.found = Findings()

    def read(self) -> Findings:
        self.found.problems += map(Problem, self.mapping_faults())
        if self.found.problems:
            return self.found
        groups = self.grouped(self.entries())
        if len(groups) > MOST_TEAMS:
            cause = Phrase(
                "The file has %(count)s teams: an event takes %(limit)s at most.",
                count=len(groups),
                limit=MOST_TEAMS,
            )
            return Findings(problems=[Problem(cause)])
        self.found.teams = [self.team(entries) for entries in groups]
        if not groups and not self.found.problems:
            self.found.problems.append(Problem(Phrase("There is no team below the header.")))
        self.found.problems.sort(key=lambda problem: problem.line or 0)
        return self.found

    def mapping_faults(self) -> list[Phrase]:
        faults = [
            Phrase(
                "Columns %(columns)s are all marked “%(role)s”: keep one.",
                columns=[column_letter(column) for column in columns],
                role=role.label,
            )
            for role, columns in self.columns.items()
            if len(columns) > 1 and role not in _REPEATABLE
        ]
        seen = [_short(tidy(cell)) for cell in (self.header.filled or self.grid.rows[0].filled)[:12]]
        if not self.columns[Role.TEAM]:
            faults.append(
                Phrase("No column gives the team’s name: head one “Team”. Found: %(found)s.", found=seen)
            )
        if not PLAYER_ROLES & set(self.mapping.roles):
            faults.append(
                Phrase(
                    "No column gives the players: head them “Player 1” to “Player 4”. Found: %(found)s.",
                    found=seen,
                )
            )
        return faults

    def text(self, row: Row, role: Role) -> str:
        return " ".join(filter(None, (value(row.cell(column)) for column in self.columns[role])))

    def problem(self, entry: _Entry, cause: Phrase) -> None:
        self.found.problems.append(Problem(cause, entry.row.line, entry.team))

    def notice(self, entry: _Entry, cause: Phrase) -> None:
        self.found.notices.append(Problem(cause, entry.row.line, entry.team))

    def entries(self) -> list[_Entry]:
        rows = self.grid.below(self.mapping.header_line)
        lines = {row.line for row in rows}
        double_spaced = not any(line - 1 in lines for line in lines)
        entries = []
        for row in rows:
            if _is_same_header(row, self.header):
                continue
            name = tidy(row.cell(self.columns[Role.TEAM][0]))
            entry = _Entry(
                row, name if name_key(name) else "", [], not double_spaced and row.line - 1 not in lines
            )
            entry.players.extend(self.players(entry))
            entries.append(entry)
        last = max((entry.row.line for entry in entries if entry.team and entry.players), default=0)
        return [entry for entry in entries if not self.is_remark(entry, entries, last)]

    def players(self, entry: _Entry) -> list[str]:
        names = []
        for place in PLACES:
            whole, first, last = (self.text(entry.row, role) for role in name_roles(place))
            names.append(whole or f"{first} {last}".strip())
        for cell in map(entry.row.cell, self.columns[Role.PLAYERS]):
            listed = split_players(cell)
            if listed is None:
                cause = Phrase(
                    "“%(text)s” could be two players or four. Give each player a column.",
                    text=_short(tidy(cell)),
                )
                self.problem(entry, cause)
            names += ["?", "?"] if listed is None else listed
        return [name for name in names if name]

    def is_remark(self, entry: _Entry, entries: list[_Entry], last_team_line: int) -> bool:
        """Totals, notes below the table, and lines that were numbered in advance."""
        row = entry.row
        if not entry.team and not entry.players:
            if any(character.isalpha() for cell in row.filled for character in cell):
                self.skip(row)
            return True
        total = _TOTAL.match(name_key(row.filled[0])) and (
            len(row.filled) == 1
            or (all(not name[0].isalpha() for name in entry.players) and len(entry.players) < 2)
        )
        footer = 0 < last_team_line < row.line and len(row.filled) == 1 and entry.after_gap
        heads_players = entry is not entries[-1] and self.spans_rows(entries)
        if total or (footer and not heads_players):
            self.skip(row)
            return True
        return False

    def skip(self, row: Row) -> None:
        cause = Phrase("“%(text)s” is not a team and was left out.", text=_short(tidy(" ".join(row.filled))))
        self.found.notices.append(Problem(cause, row.line))

    def spans_rows(self, entries: list[_Entry]) -> bool:
        """Whether a team takes several rows, one for each player or for each pair."""
        if self.columns[Role.PAIR] or any(self.columns[role] for role in name_roles(0)):
            return True
        return not self.columns[Role.PLAYER_2] and all(len(entry.players) < 2 for entry in entries[:50])

    def grouped(self, entries: list[_Entry]) -> list[list[_Entry]]:
        spans_rows = self.spans_rows(entries)
        keys = [name_key(entry.team) for entry in entries if entry.team]
        # Where teams are named on every row, a blank is an omission and not a merged cell.
        fills_down = spans_rows and len(set(keys)) == len(keys)
        groups: dict[str, list[_Entry]] = {}
        current: list[_Entry] = []
        for entry in entries:
            key = name_key(entry.team)
            if not key and fills_down and current and not (entry.after_gap and _is_whole(current)):
                current.append(entry)
            elif not key:
                self.problem(
                    entry, Phrase("no team is named for %(players)s.", players=[*map(_short, entry.players)])
                )
            elif key in groups and not spans_rows:
                self.problem(
                    entry, Phrase("this team is already on line %(line)s.", line=groups[key][0].row.line)
                )
            else:
                current = groups.setdefault(key, [])
                current.append(entry)
        return list(groups.values())

    def team(self, entries: list[_Entry]) -> SheetTeam:
        first = entries[0]
        players = self.paired(entries)
        club, contact = self.detail(entries, Role.CLUB), self.detail(entries, Role.CONTACT)
        self.check_players(entries, players)
        for text in (first.team, *players, club, contact):
            self.check_text(first, text)
        for entry in entries:
            self.check_row(entry, first)
        email, phone, status = self.email(entries), self.phone(entries), self.status(entries)
        return SheetTeam(first.team, tuple(players), club, contact, email, phone, status, first.row.line)

    def paired(self, entries: list[_Entry]) -> list[str]:
        pairs: dict[str, list[str]] = {"A": [], "B": []}
        pair = "A"
        for entry in entries:
            if cell := self.text(entry.row, Role.PAIR):
                if not read_pair(cell):
                    self.problem(entry, Phrase("the pair is “%(text)s”, not A or B.", text=_short(cell)))
                pair = read_pair(cell) or pair
            pairs[pair] += entry.players
        marked = any(self.text(entry.row, Role.PAIR) for entry in entries)
        sizes = sorted(map(len, pairs.values()))
        if marked and len(entries) > 1 and sizes in ([1, 1], [1, 3], [0, 4]):
            self.problem(entries[0], Phrase("each pair must have 2 players."))
        return pairs["A"] + pairs["B"]

    def check_players(self, entries: list[_Entry], players: list[str]) -> None:
        keys = [name_key(player) for player in players]
        if not players:
            self.problem(entries[0], Phrase("no player is named."))
        elif len(players) == 1:
            self.problem(entries[0], Phrase("only one player, but a team has 2 or 4."))
        elif len(players) not in (2, 4):
            self.problem(entries[0], Phrase("%(count)s players, but a team has 2 or 4.", count=len(players)))
        elif len(entries) > 1 and len(keys) == 4 and all(keys.count(key) == 2 for key in keys):
            self.problem(entries[0], Phrase("the same two players are listed twice."))
        elif len(entries) > 1 and len(set(keys)) < len(keys):
            self.notice(entries[0], Phrase("two players have the same name: check that no line is doubled."))

    def check_text(self, entry: _Entry, text: str) -> None:
        if len(text) > NAME_LENGTH:
            cause = Phrase(
                "“%(text)s” is too long: %(limit)s characters at most.", text=_short(text), limit=NAME_LENGTH
            )
            self.problem(entry, cause)
        elif _BROKEN.search(text):
            self.problem(
                entry, Phrase("“%(text)s” was damaged when the file was saved. Type it again.", text=text)
            )

    def check_row(self, entry: _Entry, first: _Entry) -> None:
        if entry.team and entry.team != first.team:
            self.notice(entry, Phrase("taken to be the team of line %(line)s.", line=first.row.line))
        # An unquoted separator inside a name shifts every cell after it, and one falls off the end.
        end = len(self.header.cells)
        beyond = [c for i, c in enumerate(entry.row.cells) if c and i >= end and self.is_ignored(i)]
        if beyond and header_score(self.header):
            cause = Phrase(
                "“%(text)s” is beyond the last header. Head its column, or put quotation marks around "
                "a name that holds the separator.",
                text=_short(tidy(beyond[0])),
            )
            self.problem(entry, cause)

    def is_ignored(self, column: int) -> bool:
        return column >= len(self.mapping.roles) or self.mapping.roles[column] == Role.IGNORE

    def detail(self, entries: list[_Entry], role: Role) -> str:
        texts = [text for entry in entries if (text := self.text(entry.row, role))]
        if role in (Role.CLUB, Role.STATUS) and len(set(map(name_key, texts))) > 1:
            cause = Phrase(
                "its lines differ under “%(role)s”: “%(text)s” was kept.",
                role=role.label,
                text=_short(texts[0]),
            )
            self.notice(entries[0], cause)
        return next(iter(texts), "")

    def email(self, entries: list[_Entry]) -> str:
        text = self.detail(entries, Role.EMAIL)
        if (address := EMAIL.search(text)) and len(address[0]) <= EMAIL_LENGTH:
            return address[0]
        if text:
            self.notice(
                entries[0], Phrase("“%(text)s” is no e-mail address and was left out.", text=_short(text))
            )
        return ""

    def phone(self, entries: list[_Entry]) -> str:
        text = self.detail(entries, Role.PHONE)
        if len(text) <= PHONE_LENGTH:
            return text
        self.notice(entries[0], Phrase("“%(text)s” is no phone number and was left out.", text=_short(text)))
        return ""

    def status(self, entries: list[_Entry]) -> str:
        text = self.detail(entries, Role.STATUS)
        if text and not read_status(text):
            cause = Phrase("the status “%(text)s” is unknown, so the team is active.", text=_short(text))
            self.notice(entries[0], cause)
        return read_status(text) or "active"


def _is_same_header(row: Row, header: Row) -> bool:
    return len(row.filled) == len(header.filled) and all(
        name_key(cell) == name_key(title) for cell, title in zip(row.filled, header.filled, strict=True)
    )


def _is_whole(entries: list[_Entry]) -> bool:
    return sum(len(entry.players) for entry in entries) in (2, 4)


def _short(text: str) -> str:
    return text if len(text) <= 60 else text[:60] + "…"
