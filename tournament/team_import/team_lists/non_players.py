"""Asks who plays: lines that a column sets apart, partners that are unlike names, people in a comment."""

import re
from collections import Counter
from dataclasses import replace
from itertools import filterfalse

from tournament.core.names import name_key
from tournament.core.refusal import Phrase
from tournament.team_import.spreadsheets.grid import column_letter
from tournament.team_import.team_lists.cells import (
    could_be_name,
    is_acceptable,
    is_capitalised,
    is_data,
    is_full_name,
    mentions_leaving,
    person_key,
    value,
)
from tournament.team_import.team_lists.entries import SheetReader, TeamRow, asked_status
from tournament.team_import.team_lists.findings import short
from tournament.team_import.team_lists.headers import read_heading, says_player, words
from tournament.team_import.team_lists.repeats import is_team_label
from tournament.team_import.team_lists.roles import PLAYER_ROLES, ColumnRole
from tournament.team_import.team_lists.statuses import read_tick

_PLAYS = re.compile(r"\b(jou|play|particip)")
_ASIDE = re.compile(r"(?<=[(\[])[^()\[\]]+|(?<=\s[-–—]\s).+")
# Two capitalised words in the middle of a sentence.
_NAMED_IN_A_SENTENCE = re.compile(r"(?<=[\w,:+&] )[A-ZÀ-Ý][\w'’-]+ [A-ZÀ-Ý][\w'’-]+")
_MOST_KINDS = 3
_JOIN_CHOICES = {"player": Phrase("They play: add them to this line"), "nobody": Phrase("Leave them out")}
_NAME_CHOICES = {"player": Phrase("A player’s name"), "nobody": Phrase("Not a player: leave it out")}

Groups = list[list[TeamRow]]


def without_non_players(sheet: SheetReader, groups: Groups) -> Groups:
    """The lines, less whoever the organiser has ruled out or has still to decide on."""
    if sheet.verbatim:
        return groups
    known = {person_key(name) for group in groups for line in group for name in line.players}
    for column in filterfalse(sheet.is_in_question, sheet.columns[ColumnRole.IGNORE]):
        if kinds := _kinds_apart(sheet, groups, column):
            groups = [[_with_kind_asked(sheet, line, column, kinds) for line in group] for group in groups]
        elif (heading := read_heading(sheet.titles[column])) and "remark" in heading.meanings:
            groups = [[_with_those_named(sheet, line, column, known) for line in group] for group in groups]
    partners = _Partners(sheet, [line for group in groups for line in group if line.status != "cancelled"])
    return [[partners.checked(line) for line in group] for group in groups]


def _kind(line: TeamRow, column: int) -> str:
    return " ".join(words(value(line.row.cell(column))))


def _kinds_apart(sheet: SheetReader, groups: Groups, column: int) -> set[str]:
    """The column's values that may mark a line as not playing, such as “Coach” among “Player”.

    Sizes of T-shirt tell lines apart too, so the title, the values or the teams' sizes must suggest a role.
    """
    teams = [[_kind(line, column) for line in group if line.status == "active"] for group in groups]
    kinds = Counter(kind for team in teams for kind in team)
    others = {kind for kind in kinds if kind and not says_player(kind)}
    if len(kinds) < 2 or not others:
        return set()
    title, heading = sheet.titles[column], read_heading(sheet.titles[column])
    meanings = heading.meanings - {"filler"} if heading else frozenset()
    rare = others - {kinds.most_common(1)[0][0]}
    spare = _spare_kinds(teams, others, rare) if len(kinds) <= _MOST_KINDS else set()
    if all(read_tick(kind) is not None for kind in others):
        if _PLAYS.search(" ".join(words(title))) and (not heading or heading.exact) and len(words(title)) < 4:
            return {kind for kind in others if not read_tick(kind)}
        return set(filter(read_tick, others)) if _names_a_helper(title) else set() if heading else spare
    may_give_role = not heading or meanings & {"role", "category", "sale", "substitute", "remark"}
    if not may_give_role and not spare:
        return set()
    if any(_PLAYS.search(kind) and says_player(kind) for kind in kinds):
        return others
    if helpers := set(filter(_names_a_helper, others)):
        return helpers | (spare if "remark" in meanings else rare)
    if not heading and not sheet.columns[ColumnRole.CLUB] and all(is_team_label(g[0].team) for g in groups):
        return set()  # `repeats` asks whether these are the teams of several clubs.
    if meanings == {"role"} and heading and heading.exact:
        return rare | spare
    return {kind for kind in spare if not is_data(kind)} if may_give_role else set()


def _names_a_helper(text: str) -> bool:
    """True of a word that, as a column's title, would name someone beside the players."""
    heading = read_heading(text)
    return bool(heading and not heading.unknown and heading.meanings & {"contact", "substitute", "referee"})


def _spare_kinds(teams: list[list[str]], others: set[str], rare: set[str]) -> set[str]:
    """The kinds of line without which every team that has some is still a whole one, of two or four."""

    def can_go(gone: set[str]) -> bool:
        return all(sum(kind not in gone for kind in team) in (2, 4) for team in teams if gone & set(team))

    trials = [rare, *({kind} for kind in others)]
    return {kind for gone in trials if can_go(gone) for kind in gone}


def _with_kind_asked(sheet: SheetReader, line: TeamRow, column: int, kinds: set[str]) -> TeamRow:
    if line.status != "active" or _kind(line, column) not in kinds:
        return line
    text = f"{short(sheet.titles[column]) or column_letter(column)} – {short(line.row.cell(column))}"
    return replace(line, status=asked_status(sheet, line, text), status_text=text)


def _with_those_named(sheet: SheetReader, line: TeamRow, column: int, known: set[tuple[str, ...]]) -> TeamRow:
    """Asks about each person whom the line's comment names, if no line seats them."""
    players = list(line.players)
    for name in filter(is_full_name, _NAMED_IN_A_SENTENCE.findall(line.row.cell(column))):
        if line.status == "active" and 0 < len(players) < 4 and person_key(name) not in known:
            question = Phrase("its comment names %(player)s. Do they play?", player=short(name))
            if sheet.ask(f"named:{name}", question, _JOIN_CHOICES, line) == "player":
                players.append(name)
    return replace(line, players=tuple(players))


def _has_a_role_aside(name: str) -> bool:
    """True of “Ana Gil (coach)”, but not of “Ana Gil (capitaine)” or “Ana Gil (Lyon)”."""
    asides = _ASIDE.findall(name)
    roles = [text for text in asides if text.islower() or _names_a_helper(text)]
    # One that speaks of leaving is asked about as a status.
    return not all(says_player(text) or mentions_leaving(text) for text in roles)


class _Partners:
    """Judges the names after a line's first, by how the file's other names are written."""

    def __init__(self, sheet: SheetReader, lines: list[TeamRow]) -> None:
        self.sheet = sheet
        columns = [column for role in PLAYER_ROLES for column in sheet.columns[role]]
        headings = [read_heading(sheet.titles[column]) for column in columns]
        # “Who do you want to play with?” invites free text, which “Player 2” does not.
        self.is_free_text = any(heading and heading.is_about_a_partner for heading in headings)
        self.signed_up = {person_key(line.players[0]) for line in lines if line.players}
        self.first_names = {word for key in self.signed_up for word in key}
        choices = {
            (name_key(line.team) or frozenset(map(person_key, line.players)), name)
            for line in lines
            for name in line.players[1:]
        }
        self.times_chosen = Counter(name for _group, name in choices)
        informal = sum(len(name.split()) == 1 for name in self.times_chosen)
        self.takes_first_names = informal > 1 and 2 * informal > len(self.times_chosen)
        lengths = [len(name.split()) for line in lines for name in line.players]
        self.has_mostly_first_names = 3 * lengths.count(1) >= 2 * len(lengths)
        with_own_line = sum(person_key(name) in self.signed_up for name in self.times_chosen)
        self.all_sign_up = with_own_line > 3 * (len(self.times_chosen) - with_own_line)

    def checked(self, line: TeamRow) -> TeamRow:
        if line.status == "cancelled":
            return line
        if len(line.players) == 1 and line.status == "active" and _has_a_role_aside(text := line.players[0]):
            return replace(line, status=asked_status(self.sheet, line, text), status_text=text)
        partners = [name for name in line.players[1:] if self._is_a_player(line, name)]
        return replace(line, players=(*line.players[:1], *partners))

    def _is_a_player(self, line: TeamRow, name: str) -> bool:
        if not _has_a_role_aside(name) and self._looks_like_a_name(name, line.players[0]):
            return True
        question = Phrase(
            "%(player)s would play with “%(text)s”. Is that a player’s name?",
            player=short(line.players[0]),
            text=short(name),
        )
        return self.sheet.ask(f"name:{short(name)}", question, _NAME_CHOICES, line) == "player"

    def _looks_like_a_name(self, name: str, first: str) -> bool:
        key = person_key(name)
        # An e-mail address, and a name that cannot be stored, have refusals of their own.
        if key in self.signed_up or "@" in name or not is_acceptable(name) or not could_be_name(first):
            return True
        if len(key) == 1 and key[0] in self.first_names:
            return True
        is_one_word = is_full_name(first) and len(name.split()) == 1 and not self.takes_first_names
        if is_one_word or (is_capitalised(first) and not is_capitalised(name)):
            return False
        if not self.is_free_text:
            return True
        if not could_be_name(name) or name.islower() or name.isupper() > first.isupper() or self.all_sign_up:
            return False
        stands_out = self.has_mostly_first_names and len(name.split()) > len(first.split())
        return self.times_chosen[name] < 2 and not stands_out
