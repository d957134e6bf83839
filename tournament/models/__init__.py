from tournament.models.accounts import AccountLink, User
from tournament.models.events import CapacityUnit, Championship, Event, FifthColour, Phase
from tournament.models.journal import Authority, JournalEntry
from tournament.models.notes import SealedNote
from tournament.models.staff import Role, Staff
from tournament.models.teams import Pair, Party, Player, SignUpTrace, Team, TeamStatus, Volunteer

__all__ = [
    "AccountLink",
    "Authority",
    "CapacityUnit",
    "Championship",
    "Event",
    "FifthColour",
    "JournalEntry",
    "Pair",
    "Party",
    "Phase",
    "Player",
    "Role",
    "SealedNote",
    "SignUpTrace",
    "Staff",
    "Team",
    "TeamStatus",
    "User",
    "Volunteer",
]
