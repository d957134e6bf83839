"""Names of release 1.0.0 that the staff pages no longer use. `tournament.old_names` leads here."""

from dataclasses import dataclass

from django.db.models import Prefetch

from games.models import Game, Round
from games.seats import live_games
from scoring.models import Penalty, Sheet
from scoring.sheets import current_sheet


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


@dataclass(frozen=True)
class TableState:
    game: Game
    sheet: Sheet | None
    # Those that stand.
    penalties: list[Penalty]


def table_states(round: Round, numbers: list[int] | None = None) -> list[TableState]:
    """A round's live games as models, with their sheets and penalties. `table_rows` replaces it."""
    games = live_games(round) if numbers is None else live_games(round).filter(table__number__in=numbers)
    signed_sheets = Prefetch("sheets", Sheet.objects.select_related("author"))
    return [
        TableState(
            game, current_sheet(game), [each for each in game.penalties.all() if not each.cancelled_at]
        )
        for game in games.prefetch_related(signed_sheets, "penalties")
    ]
