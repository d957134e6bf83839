"""The columns of the downloadable template and of the teams' export."""

from tournament.core.names import tidy
from tournament.team_import.spreadsheets.grid import Row
from tournament.team_import.team_lists.findings import OtherContact
from tournament.team_import.team_lists.headers import Subject, read_heading
from tournament.team_import.team_lists.roles import ColumnRole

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
# Then each further contact of a team has a column for the numbers of its players, and these.
OTHER_CONTACT_ROLES = (ColumnRole.CLUB, ColumnRole.CONTACT, ColumnRole.EMAIL, ColumnRole.PHONE)
_OTHER_CONTACT_SUBJECTS = [Subject.CLUB, Subject.CONTACT, Subject.EMAIL, Subject.PHONE]
_OTHER_CONTACT_WIDTH = 1 + len(OTHER_CONTACT_ROLES)
# What an export has in place of an erased name, in either language.
ERASED_NAMES = ("(name erased)", "(nom effacé)")


def is_export(header: Row) -> bool:
    """True of the export's header in either language. Nothing under it needs to be guessed."""
    headings = map(read_heading, header.cells[: len(EXPORT_ROLES)])
    return [(heading.subject, heading.place) for heading in headings if heading] == _EXPORT_SUBJECTS


def has_team_number(row: Row) -> bool:
    """Under the export's header, people who are still looking for partners have none."""
    return bool(row.cell(len(EXPORT_ROLES) - 1))


def other_contact_columns(header: Row) -> list[int]:
    """The columns that hold an export's further contacts."""
    columns: list[int] = []
    if not is_export(header):
        return columns
    for start in range(len(EXPORT_ROLES), len(header.cells), _OTHER_CONTACT_WIDTH):
        headings = map(read_heading, header.cells[start + 1 : start + _OTHER_CONTACT_WIDTH])
        if [heading.subject for heading in headings if heading] == _OTHER_CONTACT_SUBJECTS:
            columns += range(start, start + _OTHER_CONTACT_WIDTH)
    return columns


def other_contacts(row: Row, columns: list[int]) -> tuple[OtherContact, ...]:
    """A row's further contacts. `columns` come from `other_contact_columns`."""
    found = []
    for start in columns[::_OTHER_CONTACT_WIDTH]:
        numbers, *details = (tidy(row.cell(start + n)) for n in range(_OTHER_CONTACT_WIDTH))
        if any(details):
            places = tuple(place for place in range(len(_PLAYERS)) if str(place + 1) in numbers)
            found.append(OtherContact(places, *details))
    return tuple(found)
