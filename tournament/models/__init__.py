from tournament.models.accounts import AccountLink, User
from tournament.models.encrypted_values import EncryptedValue
from tournament.models.events import (
    CapacityUnit,
    Championship,
    Event,
    EventStatus,
    FifthColour,
    Phase,
    SeasonKind,
    Writer,
)
from tournament.models.jobs import Job
from tournament.models.journal import Authority, JournalEntry
from tournament.models.loans import Borrowing, Loan, LoanEnd
from tournament.models.pictures import Picture
from tournament.models.privacy import PrivacySettings
from tournament.models.staff import Role, Staff
from tournament.models.teams import Pair, Party, Player, SignUpTrace, Team, TeamStatus, Volunteer

__all__ = [
    "AccountLink",
    "Authority",
    "Borrowing",
    "CapacityUnit",
    "Championship",
    "EncryptedValue",
    "Event",
    "EventStatus",
    "FifthColour",
    "Job",
    "JournalEntry",
    "Loan",
    "LoanEnd",
    "Pair",
    "Party",
    "Phase",
    "Picture",
    "Player",
    "PrivacySettings",
    "Role",
    "SeasonKind",
    "SignUpTrace",
    "Staff",
    "Team",
    "TeamStatus",
    "User",
    "Volunteer",
    "Writer",
]
