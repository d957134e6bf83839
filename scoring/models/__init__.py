from scoring.models.kept import Deletion, Erasure, FormerOrganiser, KeptCopy
from scoring.models.qualification import Qualification, QualifiedPlayer, TieDecision, TieMethod
from scoring.models.recordings import Recording
from scoring.models.records import Conflict, Ending, Offence, Penalty, Sanction, Sheet
from scoring.models.reporting import RefereeCall, TableReporting

__all__ = [
    "Conflict",
    "Deletion",
    "Ending",
    "Erasure",
    "FormerOrganiser",
    "KeptCopy",
    "Offence",
    "Penalty",
    "Qualification",
    "QualifiedPlayer",
    "Recording",
    "RefereeCall",
    "Sanction",
    "Sheet",
    "TableReporting",
    "TieDecision",
    "TieMethod",
]
