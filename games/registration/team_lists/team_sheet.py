"""The columns of the downloadable template and of the teams' export."""

from games.registration.team_lists.headers import Subject, read_heading
from games.registration.team_lists.roles import ColumnRole
from tournament.spreadsheets.grid import Row

_PLAYERS = (ColumnRole.PLAYER_1, ColumnRole.PLAYER_2, ColumnRole.PLAYER_3, ColumnRole.PLAYER_4)
TEMPLATE_ROLES = (
    ColumnRole.TEAM,
    *_PLAYERS,
    ColumnRole.CLUB,
    ColumnRole.CONTACT,
    ColumnRole.EMAIL,
    ColumnRole.PHONE,
)
# The last column is the team's number. It is ignored, since an import numbers the teams afresh.
EXPORT_ROLES = (*TEMPLATE_ROLES, ColumnRole.STATUS, ColumnRole.IGNORE)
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
