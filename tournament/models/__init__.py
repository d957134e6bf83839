from tournament.models.accounts import AccountLink, User
from tournament.models.events import Championship, Event, FifthColour, Phase
from tournament.models.journal import Authority, JournalEntry
from tournament.models.notes import SealedNote
from tournament.models.staff import Role, Staff
from tournament.models.teams import Pair, Player, SignUpTrace, Team, TeamStatus

__all__ = [
    "AccountLink",
    "Authority",
    "Championship",
    "Event",
    "FifthColour",
    "JournalEntry",
    "Pair",
    "Phase",
    "Player",
    "Role",
    "SealedNote",
    "SignUpTrace",
    "Staff",
    "Team",
    "TeamStatus",
    "User",
]
