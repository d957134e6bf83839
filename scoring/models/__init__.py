from scoring.models.kept import Erasure, KeptCopy, SuspendedTie
from scoring.models.qualification import Qualification, QualifiedPlayer, TieDecision, TieMethod
from scoring.models.recordings import Recording
from scoring.models.records import Conflict, Ending, Offence, Penalty, Sanction, Sheet
from scoring.models.reporting import RefereeCall, TableReporting

__all__ = [
    "Conflict",
    "Ending",
    "Erasure",
    "KeptCopy",
    "Offence",
    "Penalty",
    "Qualification",
    "QualifiedPlayer",
    "Recording",
    "RefereeCall",
    "Sanction",
    "Sheet",
    "SuspendedTie",
    "TableReporting",
    "TieDecision",
    "TieMethod",
]
