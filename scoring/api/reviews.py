"""The API's recorded games, each with its review as `review --json` prints it."""

from typing import Any, Literal

from django.utils.translation import gettext_noop
from pydantic import BaseModel, Field

from games.hanabi.recorded import Step, TokenTaken, step_codes
from games.hanabi.review.document import review_document
from scoring.api.documents import as_json
from scoring.reviews.released import ReleasedGame, released_games
from scoring.standings.shapes import Results

_Code = list[str | int]


class Loss(BaseModel):
    move: int
    penalty: bool = Field(False, description=gettext_noop("A penalty after that move has the loss."))
    best: int
    points: int
    cause: str
    reason: str
    better: _Code
    line: list[_Code]


class BoundedMoves(BaseModel):
    from_move: int
    to_move: int
    at_least: int
    at_most: int


class Review(BaseModel):
    score: int
    best: int
    exact: bool
    losses: list[Loss]
    ending: Literal["last-card", "perfect", "third-red", "stopped"]
    left_at_stop: int
    at_most: int | None = None
    bounded: list[BoundedMoves] | None = None


class RecordedGame(BaseModel):
    round: int
    table: int
    first: int
    steps: list[_Code]
    review: Review | None = Field(description=gettext_noop("Null while it is being computed."))


def recorded_games(results: Results) -> list[dict[str, Any]]:
    return [as_json(RecordedGame, _facts(played)) for played in released_games(results)]


def _facts(played: ReleasedGame) -> dict[str, Any]:
    return {
        "round": played.round,
        "table": played.table.number,
        "first": played.game.first,
        "steps": step_codes([_without_key(step) for step in played.game.steps]),
        "review": played.review and review_document(played.review),
    }


def _without_key(step: Step) -> Step:
    return TokenTaken(step.token) if isinstance(step, TokenTaken) else step
