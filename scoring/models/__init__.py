from scoring.models.qualification import Qualification, QualifiedPlayer, TieDecision, TieMethod
from scoring.models.records import Conflict, Ending, Offence, Penalty, Sanction, Sheet

__all__ = [
    "Conflict",
    "Ending",
    "Offence",
    "Penalty",
    "Qualification",
    "QualifiedPlayer",
    "Sanction",
    "Sheet",
    "TieDecision",
    "TieMethod",
]
