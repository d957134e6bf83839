"""The columns of the template and of exported teams."""

from scoring.transfer.spreadsheets.grid import Row
from scoring.transfer.spreadsheets.headers import Subject, read_heading
from scoring.transfer.spreadsheets.roles import Role

_PLAYERS = (Role.PLAYER_1, Role.PLAYER_2, Role.PLAYER_3, Role.PLAYER_4)
TEMPLATE_ROLES = (Role.TEAM, *_PLAYERS, Role.CLUB, Role.CONTACT, Role.EMAIL, Role.PHONE)
# The last is the team's number, which the event that imports it gives afresh.
EXPORT_ROLES = (*TEMPLATE_ROLES, Role.STATUS, Role.IGNORE)
_EXPORT_SUBJECTS = [
    (Subject.TEAM, 0),
    *((Subject.PLAYER, place) for place in range(1, 5)),
    *((subject, 0) for subject in (Subject.CLUB, Subject.CONTACT, Subject.EMAIL, Subject.PHONE)),
    (Subject.STATUS, 0),
    (Subject.TEAM_NUMBER, 0),
]


def is_export(header: Row) -> bool:
    """True of the export's header in either language. Nothing under it needs to be guessed."""
    headings = map(read_heading, header.cells[: len(EXPORT_ROLES)])
    return [(heading.subject, heading.place) for heading in headings if heading] == _EXPORT_SUBJECTS
