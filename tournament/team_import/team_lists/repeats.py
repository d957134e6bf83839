"""Settles lines that overlap: a form sent twice, partners who name each other, one name in two clubs."""

import re
from collections import defaultdict
from dataclasses import replace

from tournament.core.names import name_key
from tournament.core.refusal import Phrase
from tournament.team_import.team_lists.cells import EMAIL, is_data, person_key, resembles, value
from tournament.team_import.team_lists.entries import SheetReader, TeamRow
from tournament.team_import.team_lists.findings import SAME_PERSON_CHOICES, short
from tournament.team_import.team_lists.headers import read_heading, words
from tournament.team_import.team_lists.roles import ColumnRole

# A name that only means something inside a club: “A”, “2”, “Équipe B”.
_LABEL = re.compile(r"((equipe|team|groupe?|paire?|duo) )?(n )?([a-z]|\d\d?|i+|[a-z] \d)")
_TICKET_WORDS = {"billet", "ticket", "attendee", "commande", "order", "tarif"}
# A team name on more lines than this is reported by its number of players, with no search for repeats.
_MOST_LINES_COMPARED = 40


def settled_teams(sheet: SheetReader, groups: list[list[TeamRow]], spans_rows: bool) -> list[list[TeamRow]]:
    """The lines of each team and party, once repeats are dropped and clashes are settled or asked about."""
    teams = []
    for group in (group for group in groups if group[0].team):
        if len(group) > _MOST_LINES_COMPARED:
            teams.append(group)
            continue
        for lines in _by_club(sheet, group, spans_rows):
            lines = _without_repeats(sheet, lines)
            teams.append(_checked_for_overlap(sheet, lines) if spans_rows else _chosen_lines(sheet, lines))
    teams = [lines for lines in teams if lines]
    teams += _unnamed_parties(sheet, [group[0] for group in groups if not group[0].team], teams)
    return sorted(teams, key=lambda lines: lines[0].row.line)


def is_team_label(team: str) -> bool:
    """True of a name that several clubs may use, such as “A” or “Team 2”."""
    return bool(_LABEL.fullmatch(" ".join(words(team))))


def _size(lines: list[TeamRow]) -> int:
    return len({person_key(name) for line in lines for name in line.players})


def _by_club(sheet: SheetReader, group: list[TeamRow], spans_rows: bool) -> list[list[TeamRow]]:
    """Splits the lines of one team name that come from several clubs. A team may also mix clubs."""
    is_label = is_team_label(group[0].team)
    column, is_certain = _origin_column(sheet, group, is_label)
    if column is None:
        return [group]
    clubs = _by_cell(group, column)
    sizes, together = [_size(lines) for lines in clubs.values()], _size(group)
    if len(clubs) < 2 or "" in clubs or sum(sizes) > together:
        return [group]
    each_is_a_team, first = all(size in (2, 4) for size in sizes), group[0]
    names = [short(value(lines[0].row.cell(column))) for lines in clubs.values()]
    if is_certain and each_is_a_team and (is_label or together > 4 or not spans_rows):
        sheet.notice(first, Phrase("this name is used by %(clubs)s: each has its own team.", clubs=names))
    elif each_is_a_team or is_label:
        question = Phrase("its lines come from %(clubs)s. Is it one team?", clubs=names)
        choices = {"one": Phrase("One team"), "apart": Phrase("A team for each club")}
        if sheet.ask(f"clubs-{first.row.line}", question, choices, first) == "one":
            return [group]
    else:
        return [group]
    return [
        [replace(line, team=f"{first.team} ({name})") for line in lines]
        for name, lines in zip(names, clubs.values(), strict=True)
    ]


def _origin_column(sheet: SheetReader, group: list[TeamRow], is_label: bool) -> tuple[int | None, bool]:
    """The column that says where a line comes from, and whether that is certain.

    With no club column, a town tells two teams called “A” apart, and so may a column of unknown title.
    """
    if sheet.columns[ColumnRole.CLUB] or not is_label:
        return next(iter(sheet.columns[ColumnRole.CLUB]), None), True
    headings = {n: read_heading(sheet.titles[n]) for n in sheet.columns[ColumnRole.IGNORE]}
    if towns := [n for n, heading in headings.items() if heading and "town" in heading.meanings]:
        return towns[0], True
    for column in (n for n, heading in headings.items() if not heading):
        parts = _by_cell(group, column)
        if len(parts) > 1 and all(
            _size(lines) in (2, 4) and not is_data(key) for key, lines in parts.items()
        ):
            return column, False
    return None, False


def _by_cell(group: list[TeamRow], column: int) -> dict[str, list[TeamRow]]:
    """The lines by their text in a column. A blank is a merged cell, and goes with the line above."""
    parts: dict[str, list[TeamRow]] = defaultdict(list)
    key = ""
    for line in group:
        key = name_key(value(line.row.cell(column))) or key
        parts[key].append(line)
    return parts


def _covers(line: TeamRow, other: TeamRow) -> bool:
    """Whether `line` names everyone on `other`. Between single names, only the same spelling counts."""
    if len(line.players) == 1 and len(other.players) == 1:
        return person_key(line.players[0]) == person_key(other.players[0])
    left = list(line.players)
    for name in other.players:
        same = [each for each in left if person_key(each) == person_key(name)]
        if not (same := same or [each for each in left if resembles(each, name)]):
            return False
        left.remove(same[0])
    return bool(other.players)


def _merged(sheet: SheetReader, line: TeamRow, repeat: TeamRow) -> TeamRow:
    """Merges a repeat into `line`, with the best spelling of each name.

    That is the fuller one, else the one that its bearer typed, else the later one.
    """
    trusted = repeat.players[:1] if sheet.has_player(0) else repeat.players
    players = []
    for name in line.players:
        known = set(person_key(name))
        better = [each for each in repeat.players if known < set(person_key(each))] or [
            each for each in trusted if resembles(each, name) and not set(person_key(each)) <= known
        ]
        players.append(better[0] if len(better) == 1 and better[0] not in line.players else name)
    return replace(line, players=tuple(players))


def _pairs(line: TeamRow) -> set[frozenset[tuple[str, ...]]]:
    return {frozenset(map(person_key, line.players[start : start + 2])) for start in (0, 2)}


def _without_repeats(sheet: SheetReader, lines: list[TeamRow]) -> list[TeamRow]:
    kept: list[TeamRow] = []
    repeats: list[tuple[TeamRow, TeamRow]] = []
    for line in sorted(lines, key=lambda line: -len(line.players)):
        twins = [at for at, earlier in enumerate(kept) if _is_repeat(sheet, line, earlier)]
        at = _same_person(sheet, line, kept, twins)
        if at is None:
            kept.append(line)
        else:
            kept[at] = _merged(sheet, kept[at], line)
            repeats.append((line, kept[at]))
    if repeats and _may_be_namesakes(sheet, lines, kept):
        repeat, original = repeats[0]
        if not _is_said_to_be_the_same(sheet, repeat, original):
            return lines
    for repeat, original in repeats:
        _say_repeated(sheet, repeat, original)
    return sorted(kept, key=lambda line: line.row.line)


def _same_person(sheet: SheetReader, line: TeamRow, kept: list[TeamRow], twins: list[int]) -> int | None:
    """Which of the kept lines `twins` this one repeats. One name with two e-mail addresses is asked about."""
    for at in twins:
        is_own_line = len(line.players) == 1 and _covers(replace(line, players=kept[at].players[:1]), line)
        if not (is_own_line and _have_other_contacts(sheet, line, kept[at])):
            return at
    return twins[0] if twins and _is_said_to_be_the_same(sheet, line, kept[twins[0]]) else None


def _have_other_contacts(sheet: SheetReader, line: TeamRow, other: TeamRow) -> bool:
    """Whether each line has an e-mail address that the other lacks or, with none, another phone number."""

    def emails(each: TeamRow) -> set[str]:
        return set(EMAIL.findall(" ".join(each.row.cells).lower()))

    def phones(each: TeamRow) -> set[str]:
        return {re.sub(r"\D", "", sheet.text(each.row, ColumnRole.PHONE))[-9:]} - {""}

    contacts = emails if emails(line) and emails(other) else phones
    return bool(contacts(line) - contacts(other) and contacts(other) - contacts(line))


def _is_said_to_be_the_same(sheet: SheetReader, repeat: TeamRow, original: TeamRow) -> bool:
    question = Phrase(
        "%(player)s is also on line %(line)s. Is it the same person?",
        player=short(repeat.players[0]),
        line=original.row.line,
    )
    return sheet.ask(f"twice-{repeat.row.line}", question, SAME_PERSON_CHOICES, repeat) == "same"


def _is_repeat(sheet: SheetReader, line: TeamRow, earlier: TeamRow) -> bool:
    """Whether `line` only repeats people of `earlier`.

    A team of four sent again with other pairs is no repeat: the organiser chooses between the two.
    """
    regrouped = len(line.players) == 4 and not sheet.has_player(0) and _pairs(line) != _pairs(earlier)
    return _covers(earlier, line) and not regrouped


def _may_be_namesakes(sheet: SheetReader, lines: list[TeamRow], kept: list[TeamRow]) -> bool:
    """Whether a name on two lines may be two players. Ticket sites also put the buyer on each ticket."""
    if any(len(line.players) > 1 for line in lines) or len(lines) not in (2, 4):
        return False
    sells_tickets = any(_TICKET_WORDS & set(words(title)) for title in sheet.titles)
    all_differ = len({line.row.cells for line in lines}) == len(lines)
    return len(kept) % 2 == 1 or (sells_tickets and all_differ)


def _say_repeated(sheet: SheetReader, repeat: TeamRow, original: TeamRow) -> None:
    cause = Phrase(
        "%(players)s: already on line %(line)s, and counted once.",
        players=[short(name) for name in repeat.players[:4]],
        line=original.row.line,
    )
    sheet.notice(repeat, cause)


def _checked_for_overlap(sheet: SheetReader, lines: list[TeamRow]) -> list[TeamRow]:
    """Asks which line counts if someone is named with two partners, since they have changed their mind."""
    shared = any(len(line.players) > 1 for line in lines) and _size(lines) < sum(
        len(e.players) for e in lines
    )
    return _chosen_lines(sheet, lines) if shared else lines


def _chosen_lines(sheet: SheetReader, lines: list[TeamRow]) -> list[TeamRow]:
    """Asks which line counts, where several give one team different players."""
    if len(lines) < 2:
        return lines
    first, second = lines[:2]
    choices = {
        str(line.row.line): Phrase(
            "Keep line %(line)s: %(players)s",
            line=line.row.line,
            players=[short(n) for n in line.players[:4]],
        )
        for line in lines
    }
    count = sum(len(line.players) for line in lines)
    if count <= 4 and (_size(lines) == count or _have_other_contacts(sheet, first, second)):
        choices["all"] = Phrase("Put them all in one team")
    question = Phrase(
        "line %(line)s already has the team “%(team)s”, with other players. Which is right?",
        line=first.row.line,
        team=short(first.team),
    )
    answer = sheet.ask(f"line-{second.row.line}", question, choices, second)
    return [line for line in lines if answer in ("all", str(line.row.line))]


def _unnamed_parties(
    sheet: SheetReader, lines: list[TeamRow], teams: list[list[TeamRow]]
) -> list[list[TeamRow]]:
    """Makes a party of each line with no team, unless another line already has all its people.

    A first name alone proves nothing: two lone players may both be called Marie.
    """
    if sheet.verbatim:
        return [[line] for line in lines]
    kept = [line for team in teams for line in team]
    named = len(kept)
    by_word: dict[str, list[int]] = defaultdict(list)

    def words_of(line: TeamRow) -> set[str]:
        return {word for name in line.players for word in person_key(name)}

    for at, line in enumerate(kept):
        for word in words_of(line):
            by_word[word].append(at)
    for line in sorted(lines, key=lambda line: -len(line.players)):
        near = min((by_word[word] for word in words_of(line) if by_word[word]), key=len, default=[])
        twins = [at for at in near[:_MOST_LINES_COMPARED] if _is_same_party(kept[at], line)]
        if (twin := _same_person(sheet, line, kept, twins)) is not None:
            kept[twin] = _merged(sheet, kept[twin], line)
            _say_repeated(sheet, line, kept[twin])
            continue
        for word in words_of(line):
            by_word[word].append(len(kept))
        kept.append(line)
    return [[line] for line in kept[named:]]


def _is_same_party(line: TeamRow, other: TeamRow) -> bool:
    if len(other.players) != 1:
        return _covers(line, other)
    key = person_key(other.players[0])
    return len(key) > 1 and key in map(person_key, line.players)
