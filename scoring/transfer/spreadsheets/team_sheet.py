"""The layout of the template and of exported teams, which reads back unchanged."""

from collections.abc import Callable, Iterable

from scoring.transfer.spreadsheets.roles import Role
from scoring.transfer.spreadsheets.teams import SheetTeam
from scoring.transfer.spreadsheets.writers import Worksheet
from tournament.refusal import Phrase

_PLAYERS = (Role.PLAYER_1, Role.PLAYER_2, Role.PLAYER_3, Role.PLAYER_4)
_ROLES = (Role.TEAM, *_PLAYERS, Role.CLUB, Role.CONTACT, Role.EMAIL, Role.PHONE, Role.STATUS)
TEAM_HEADERS = tuple(role.label for role in _ROLES)
_STATUSES = {"active": Phrase("active"), "withdrawn": Phrase("withdrawn"), "excluded": Phrase("excluded")}


def teams_worksheet(teams: Iterable[SheetTeam], say: Callable[[Phrase], str] = str) -> Worksheet:
    """With no teams, this is the template. `say` translates."""
    rows = [
        [
            team.name,
            *(*team.players, "", "", "", "")[:4],
            *(team.club, team.contact, team.email, team.phone, say(_STATUSES[team.status])),
        ]
        for team in teams
    ]
    return Worksheet(say(Phrase("Teams")), [say(header) for header in TEAM_HEADERS], rows)
