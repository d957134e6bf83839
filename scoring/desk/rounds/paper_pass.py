"""A round's tables at the desk, with a field for each sheet that is still missing."""

from dataclasses import dataclass

from django.http import QueryDict

from games.formats import Variant
from games.models import Game, Round
from games.seats import live_games
from scoring.entries import Address
from scoring.models import Sheet
from scoring.scores import checked_score
from scoring.sheets import SheetEntry, current_sheet
from tournament.core.language import say
from tournament.core.refusal import Refusal
from tournament.tokens import new_token


@dataclass(frozen=True)
class TableRow:
    game: Game
    sheet: Sheet | None
    penalties: int
    score: str
    referee: str
    stand_ins: list[str]
    error: str


class PaperPass:
    """Fields are named after each game's key, so typing for a table that was since redrawn is set aside."""

    def __init__(self, round: Round, data: QueryDict) -> None:
        self.round, self.data = round, data
        self.token = data.get("token", "")[:32] or new_token()
        self.errors: dict[str, str] = {}
        self.entries: list[tuple[SheetEntry, str]] = []
        for key in (name.removeprefix("score-") for name in data if name.startswith("score-")):
            try:
                self._read(key)
            except Refusal as refusal:
                self.errors[key] = say(refusal)

    def lines(self) -> list[TableRow]:
        return [
            self._line(game)
            for game in live_games(self.round).prefetch_related("sheets__referee", "penalties")
        ]

    def _typed(self, field: str, key: str) -> str:
        return self.data.get(f"{field}-{key}", "").strip()

    def _stand_ins(self, key: str) -> list[str]:
        return [self._typed(f"stand-in-{n}", key) for n in (1, 2)]

    def _read(self, key: str) -> None:
        if not (typed := self._typed("score", key)):
            return
        table = self._typed("table", key)
        if not all(text.isdecimal() and len(text) <= 4 for text in (typed, table)):
            raise Refusal("“%(text)s” is not a whole score.", text=typed[:20])
        score = checked_score(Variant(self.round.variant), int(typed))
        entry = SheetEntry(
            Address(key[:32], self.round.number, int(table)),
            score.total,
            stand_ins=list(filter(None, self._stand_ins(key))),
            key=f"{self.token}-{key[:32]}",
        )
        self.entries.append((entry, self._typed("referee", key)))

    def _line(self, game: Game) -> TableRow:
        key, assigned = game.key, game.table.referee
        return TableRow(
            game=game,
            sheet=current_sheet(game),
            penalties=sum(not penalty.cancelled_at for penalty in game.penalties.all()),
            score=self._typed("score", key),
            referee=self._typed("referee", key) or (assigned.name if assigned else ""),
            stand_ins=self._stand_ins(key) if game.has_stand_ins else [],
            error=self.errors.get(key, ""),
        )
