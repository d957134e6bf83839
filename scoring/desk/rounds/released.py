"""A name of release 1.0.0 that the desk no longer uses. `tournament.old_names` leads here."""

from dataclasses import dataclass

from games.models import Game
from scoring.models import Sheet


@dataclass(frozen=True)
class Line:
    """A row of the desk, made of model instances. `scoring.desk.rounds.desk_rows.DeskRow` replaces it."""

    game: Game
    sheet: Sheet | None
    penalties: int
    score: str
    referee: str
    stand_ins: list[str]
    error: str
