"""Guesses the columns that name the team, its players and its contact."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from tournament.core.names import name_key
from tournament.team_import.team_lists.cells import EMAIL, person_key, read_pair, resembles
from tournament.team_import.team_lists.guessing.columns import SampledColumn, about
from tournament.team_import.team_lists.headers import Part, Subject
from tournament.team_import.team_lists.roles import PLACES, ColumnRole, name_roles


@dataclass(frozen=True)
class _Person:
    """The columns that name one person: a whole name, or a first name then a last name."""

    columns: tuple[SampledColumn, ...]

    def names(self, row: int) -> list[str]:
        if len(self.columns) == 1:
            return self.columns[0].names[row]
        name = " ".join(part for column in self.columns for part in column.names[row])
        return [name] if name else []


def people_roles(columns: list[SampledColumn]) -> dict[int, ColumnRole]:
    columns, respondent = _without_respondent(_with_duos_settled(columns))
    named = _name_columns(columns)
    lists = _lists(columns, named)
    plain = [c for c in named if not c.heading.place and not c.heading.is_partner]
    team = _team_column(columns, plain if lists or any(map(_is_numbered_player, named)) else [], named)
    named = _with_repeats_numbered([column for column in named if column is not team])
    numbered = _by_place([column for column in named if _is_numbered_player(column)])
    partners = _by_place([column for column in named if column.heading.is_partner])
    authors = {
        "captain": _person([c for c in about(columns, Subject.CAPTAIN) if c.holds_names and c.values]),
        "plain": _person([c for c in named if not c.heading.place and not c.heading.is_partner]),
        "contact": _person([c for c in about(columns, Subject.CONTACT) if _names_a_contact(c)]),
        "respondent": _person([respondent] if respondent and respondent.values else []),
    }
    roles, playing = _player_roles(authors, numbered, partners, lists)
    others = [authors[kind] for kind in ("contact", "captain", "plain", "respondent")]
    if contact := next((person for person in others if person and person not in playing), None):
        roles |= {column.index: ColumnRole.CONTACT for column in contact.columns}
    return roles | ({team.index: ColumnRole.TEAM} if team else {})


def _changed(column: SampledColumn, **changes: object) -> SampledColumn:
    return replace(column, heading=replace(column.heading, **changes))  # type: ignore[arg-type]


def _is_numbered_player(column: SampledColumn) -> bool:
    return bool(column.heading.place) and not column.heading.is_partner


def _names_a_contact(column: SampledColumn) -> bool:
    heading = column.heading
    return (
        column.holds_names
        and not heading.is_about_a_partner
        and (heading.exact or heading.part != Part.WHOLE)
    )


def _with_duos_settled(columns: list[SampledColumn]) -> list[SampledColumn]:
    """Decides what a “Binôme” column holds, if not A and B: a partner, both players, or the duo's name."""
    settled = []
    for column in columns:
        if column.heading.subject == Subject.PAIR and column.values and column.holds_names:
            counts = set(Counter(map(name_key, column.values)).values())
            is_label = counts == {2} or not column.holds_varied_names
            if any(map(read_pair, column.values)):
                pass
            elif is_label and not about(columns, Subject.TEAM):
                column = _changed(column, subject=Subject.TEAM)
            elif all(len(names) != 1 for names in column.names):
                column = _changed(column, subject=Subject.PLAYERS)
            else:
                column = _changed(column, subject=Subject.PLAYER, meanings=column.heading.meanings | {"mate"})
        settled.append(column)
    return settled


def _without_respondent(columns: list[SampledColumn]) -> tuple[list[SampledColumn], SampledColumn | None]:
    """Sets apart the “Name” that Microsoft Forms adds to each response.

    It holds the signed-in account's name, or nothing. A question with the same title becomes “Name2”.
    """
    titles = [name_key(column.title) for column in columns]
    at = next((at for at, title in enumerate(titles) if title in ("name", "nom")), None)
    if at is None:
        return columns, None
    own = columns[at]
    rest = [
        _changed(column, place=int(title[-1]) - 1 if title[-1] > "2" else 0)
        if re.fullmatch(titles[at] + r"\d", column.title.lower())
        else column
        for column, title in zip(columns, titles, strict=True)
        if column is not own
    ]
    asked = [c for c in rest if c.heading.subject in (Subject.PLAYER, Subject.PLAYERS, Subject.CAPTAIN)]
    asked = [
        c for c in asked if c.heading.exact and c.heading.part != Part.FIRST and not c.heading.is_partner
    ]
    as_in_forms = titles[0] == "id" and columns[at - 1].heading.subject == Subject.EMAIL
    twins = [_Person((c,)) for c in asked if not c.heading.place and c.heading.subject == Subject.PLAYER]
    is_own = (asked and (as_in_forms or not own.values)) or _is_among(_Person((own,)), twins)
    return (rest, own) if is_own else (columns, None)


def _name_columns(columns: list[SampledColumn]) -> list[SampledColumn]:
    """The columns that each name one player. A title with unknown words counts only if no plain one does."""
    found = [column for column in about(columns, Subject.PLAYER) if column.holds_names]

    def whose(column: SampledColumn) -> tuple[int, bool]:
        return column.heading.place, column.heading.is_partner

    # Keep a player given only by an e-mail address, to be refused: else the team would silently shrink.
    taken = {(0, False), *map(whose, found)}
    found += [
        column
        for column in about(columns, Subject.PLAYER)
        if column.heading.exact and whose(column) not in taken and any(map(EMAIL.fullmatch, column.values))
    ]
    exact = [column for column in found if column.heading.exact]
    settled = {whose(column) for column in exact if column.heading.part != Part.FIRST}
    # “Member 2 Faculty” beside “Member 2” shows that “Member 1 Faculty” is no name either.
    attributes = {column.heading.unknown for column in found if whose(column) in settled}
    has_leader = (0, False) in settled or bool(about(columns, Subject.CAPTAIN))

    def will_do(column: SampledColumn) -> bool:
        says_name = bool(column.heading.meanings & {"name", "first", "last", "whole", "nickname"})
        if whose(column) in settled or column.heading.unknown in attributes - {frozenset()}:
            return False
        if not says_name and whose(column) in ((0, False), (1, False)) and has_leader:
            return False
        if whose(column) == (0, False) and any(map(_is_numbered_player, exact)):
            return False
        return not column.values or column.holds_varied_names

    return [column for column in found if column.heading.exact or will_do(column)]


def _lists(columns: list[SampledColumn], named: list[SampledColumn]) -> list[SampledColumn]:
    """The columns with several players in a cell, except one that only repeats the other columns."""
    lists = [column for column in about(columns, Subject.PLAYERS) if column.holds_names]
    numbered = _by_place([column for column in named if _is_numbered_player(column)])
    if len(numbered) > 1:
        return [c for c in lists if c.heading.exact and not _is_among(_Person((c,)), [*numbered.values()])]
    return [c for c in lists if c.heading.exact or not named or (c.values and c.holds_varied_names)]


def _team_column(
    columns: list[SampledColumn], plain: list[SampledColumn], named: list[SampledColumn]
) -> SampledColumn | None:
    """The column of the team's name, or else of its number. Beside “Joueur 1”, a lone “Nom” is that name."""
    teams = sorted(
        (c for c in about(columns, Subject.TEAM) if c.heading.exact or c.holds_names),
        key=lambda c: (not c.values, not c.heading.exact, c.heading.part != Part.NAME, not c.holds_names),
    )
    has_first_player = any(c.heading.place == 1 for c in named if _is_numbered_player(c)) or any(
        not c.heading.is_partner for c in about(columns, Subject.PLAYERS)
    )
    is_lone = has_first_player and [column.heading.meanings for column in plain] == [{"name"}]
    lone_name = plain if is_lone else []
    if teams and (teams[0].holds_names or not lone_name):
        return teams[0]
    return next(iter(lone_name + about(columns, Subject.TEAM_NUMBER)), None)


def _with_repeats_numbered(named: list[SampledColumn]) -> list[SampledColumn]:
    """Numbers the players of repeated titles: “Prénom, Nom, Prénom, Nom” are players 1 and 2."""
    counts = Counter(column.heading for column in named if column.heading.exact)
    if any(heading.place for heading in counts) or max(counts.values(), default=0) < 2:
        return named
    doubled = {heading.is_partner for heading, count in counts.items() if count > 1}
    seen: Counter[object] = Counter()
    numbered = []
    for column in named:
        seen[column.heading] += 1
        repeats = column.heading.is_partner in doubled
        numbered.append(_changed(column, place=seen[column.heading]) if repeats else column)
    return numbered


def _by_place(columns: list[SampledColumn]) -> dict[int, _Person]:
    groups = defaultdict(list)
    for column in columns:
        groups[column.heading.place].append(column)
    return {place: person for place in sorted(groups) if (person := _person(groups[place]))}


def _person(columns: list[SampledColumn]) -> _Person | None:
    ranked = sorted(
        columns, key=lambda c: (not c.values, not c.heading.exact, "last" not in c.heading.meanings)
    )
    first = next((column for column in ranked if column.heading.part == Part.FIRST), None)
    others = [column for column in ranked if column.heading.part != Part.FIRST]
    if first is None:
        ranked.sort(key=lambda c: (not c.values, not c.heading.exact, "last" in c.heading.meanings))
        return _Person((ranked[0],)) if ranked else None
    if not others:
        return _Person((first,))
    last = min(others, key=lambda c: (not c.values, c.heading.part != Part.NAME))
    # Under “Nom”, people may have written their whole name.
    whole = any(" " in cell for cell in last.values) and _is_among(_Person((first,)), [_Person((last,))])
    return _Person((last,) if whole else (first, last))


def _is_among(person: _Person, others: list[_Person]) -> bool:
    """Whether, on most lines, the others already name this person."""
    known = total = 0
    for row in range(len(person.columns[0].cells)):
        beside = [name for other in others for name in other.names(row)]
        for name in person.names(row):
            total += 1
            known += any(resembles(name, other) for other in beside)
    return 2 * known > total


def _author_plays(kind: str, author: _Person, others: list[_Person], first_seat_is_free: bool) -> bool:
    """Whether the captain, or whoever filled in the form, is a player besides those who are listed."""
    if first_seat_is_free:
        return True
    rows = [row for row in range(len(author.columns[0].cells)) if author.names(row)]
    listed = [{person_key(name) for other in others for name in other.names(row)} for row in rows]
    counts = [len(keys) for keys in listed if keys]
    if not counts or _is_among(author, others):
        return False
    if kind == "captain":
        return max(counts) < 4
    return all(count % 2 for count in counts) or (kind == "plain" and max(counts) == 3)


def _player_roles(
    authors: dict[str, _Person | None],
    numbered: dict[int, _Person],
    partners: dict[int, _Person],
    lists: list[SampledColumn],
) -> tuple[dict[int, ColumnRole], list[_Person]]:
    """The roles of the players' columns, and the people who play."""
    lists = lists + [p.columns[0] for p in partners.values() if len(p.columns) == 1 and _has_lists(p)]
    partners = {place: person for place, person in partners.items() if person.columns[0] not in lists}
    roles = {column.index: ColumnRole.PLAYERS for column in lists}
    players = [*numbered.values(), *partners.values()]
    if numbered and partners:
        players.sort(key=lambda person: person.columns[0].index)
    captain, plain = authors["captain"], authors["plain"]
    if not players and not lists:
        if captain and plain and _is_other_person(captain, plain):
            return _seated([captain, plain], 1), [captain, plain]
        return (_seated([plain], 0), [plain]) if plain else ({}, [])
    kinds = (
        ("captain", "plain", "contact", "respondent")
        if numbered
        else ("plain", "captain", "respondent", "contact")
    )
    kind, author = next(((kind, authors[kind]) for kind in kinds if authors[kind]), ("", None))
    others = players + [_Person((column,)) for column in lists]
    open_lists = [column for column in lists if not column.heading.is_partner]
    first_seat_is_free = 1 not in numbered and (bool(numbered) or not open_lists) and len(partners) < 4
    if author and _author_plays(kind, author, others, first_seat_is_free):
        # Someone who signs up with a partner may share a team with the people of another line.
        if kind != "captain" and not numbered and len(players) < 4:
            return roles | _seated([author], 0) | _seated(players, 2), [author, *players]
        players.insert(0, author)
    return roles | _seated(players, 1), players


def _has_lists(person: _Person) -> bool:
    return any(len(names) > 1 and (len(names) > 2 or " " in names[0]) for names in person.columns[0].names)


def _is_other_person(captain: _Person, player: _Person) -> bool:
    """Whether the captain column names a second player on each line.

    It does not on a sheet with a line for each player, where the captain is repeated or is one of them.
    """
    captains = [
        person_key(name) for row in range(len(captain.columns[0].cells)) for name in captain.names(row)
    ]
    players = [person_key(name) for row in range(len(player.columns[0].cells)) for name in player.names(row)]
    return len(set(captains)) == len(players) and not set(captains) & set(players)


def _seated(people: list[_Person], first_place: int) -> dict[int, ColumnRole]:
    roles = {}
    for place, person in enumerate(people, first_place):
        if place not in PLACES:
            # A fifth player is counted, so that the team is questioned instead of silently cut short.
            roles[person.columns[0].index] = ColumnRole.PLAYERS
        elif len(person.columns) == 2:
            roles[person.columns[0].index], roles[person.columns[1].index] = name_roles(place)[1:]
        else:
            roles[person.columns[0].index] = name_roles(place)[0]
    return roles
