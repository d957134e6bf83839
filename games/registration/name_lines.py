"""Registers the names typed in the desk's text box: a line for each person, or group of friends."""

import re
from collections.abc import Sequence

from games.registration.parties import register_parties, wished_name
from tournament.core.changes import Actor, change
from tournament.core.names import MOST_PARTIES, checked_name, tidy
from tournament.core.refusal import Refusal
from tournament.models import Party, Team
from tournament.teams import REGISTERED, TeamDetails, check_in_on_the_day, create_teams, unsaved_team

_BULLET = re.compile(r"^(?:[-–—*•·]|\d{1,4}\s?[.)\-–]|\d{1,4}(?=\t))\s*(?!\d)")
_BETWEEN_NAMES = re.compile(r"[,;\t+&/|，、]| (?:et|and) ")
_EMAIL = re.compile(r"[(<]?(?<![\w.+-])([\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,3})[)>]?")
_PHONE = re.compile(r"\(?(\+?\d(?:[ .-]?\d){8,14})\)?")
_LONGEST_LINE = 1000


def read_lines(text: str) -> list[TeamDetails]:
    """Reads "Ana", "Ana, Bob et Cid" or "The Comets: Ana, Bob". An e-mail or a phone is the contact's."""
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if tidy(line)]
    if not lines:
        raise Refusal("Type at least one name.", field="names")
    if len(lines) > MOST_PARTIES:
        raise Refusal(
            "An event holds %(limit)s lone players and groups at most.", "names", limit=MOST_PARTIES
        )
    found = []
    for number, line in lines:
        try:
            found.append(_read_line(line))
        except Refusal as refusal:
            facts = {"line": number, "text": tidy(line)[:40], "cause": refusal.phrase}
            raise Refusal("Line %(line)s, “%(text)s”: %(cause)s", "names", **facts) from None
    return found


def register_lines(actor: Actor, lines: Sequence[TeamDetails]) -> tuple[list[Team], list[Party]]:
    """Registers each line of two or four players with a team name as a team, and any other as a party."""
    with change(actor) as log:
        teams = create_teams(actor.event, [unsaved_team(line) for line in lines if _is_team(line)])
        for team in teams:
            log(REGISTERED, team=team)
        check_in_on_the_day(actor.event, teams)
        return teams, register_parties(actor, [line for line in lines if not _is_team(line)])


def _is_team(line: TeamDetails) -> bool:
    return bool(line.name) and len(line.players) in (2, 4)


def _read_line(line: str) -> TeamDetails:
    if len(line) > _LONGEST_LINE:
        raise Refusal("Keep this to %(limit)s characters.", limit=_LONGEST_LINE)
    line, email = _take(_EMAIL, _BULLET.sub("", line.replace("\u00a0", " ").strip()))
    line, phone = _take(_PHONE, line)
    team, _colon, names = line.partition(":") if ":" in line else ("", "", line)
    if not tidy(names.strip(",; ")) and (email or phone):  # "Ana: ana@example.org"
        team, names = "", team
    if sum(bool(_names_in(cell)) for cell in names.split("\t")) > 1:
        raise Refusal(
            "These are columns of a spreadsheet, which may hold one person or several. Preview them as a"
            " spreadsheet, or put commas between people."
        )
    players = [checked_name(name) for name in _names_in(names)]
    if not players:
        raise Refusal("Type at least one name.")
    if len(players) > 4:
        raise Refusal("A line takes four names at most, and this one has %(count)s.", count=len(players))
    return TeamDetails(wished_name(team), players, contact_email=email, contact_phone=phone)


def _names_in(text: str) -> list[str]:
    return [name for name in _BETWEEN_NAMES.split(text) if tidy(name).strip("-–")]


def _take(pattern: re.Pattern[str], line: str) -> tuple[str, str]:
    """The line without the e-mail or phone, and that value."""
    found = pattern.findall(line)
    if len(found) > 1:
        raise Refusal("A line takes one e-mail address and one phone number at most.")
    return pattern.sub(",", line), found[0] if found else ""
