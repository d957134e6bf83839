"""Serialises the public results with the schemas, for the API and for `standings --json`."""

from typing import Any

from pydantic import BaseModel

from scoring.api import schemas
from scoring.released_deals import released_deals
from scoring.results.shapes import Results

Json = dict[str, Any]


def as_json(schema: type[BaseModel], source: object) -> Json:
    return schema.model_validate(source).model_dump(exclude_defaults=True)


def event(results: Results) -> Json:
    return as_json(schemas.Event, results)


def standings_json(results: Results) -> Json:
    return as_json(schemas.Standings, results)


def draws(results: Results) -> list[Json]:
    return [as_json(schemas.Draw, round) for round in results.rounds]


def clock(results: Results) -> Json:
    stopped = dict.fromkeys(schemas.Clock.model_fields) | {"tables": []}
    return as_json(schemas.Clock, results.current_round or stopped)


def deals(results: Results) -> list[Json]:
    """Par's keys are those that the `par` command prints."""
    return [
        as_json(schemas.Deal, vars(deal) | {"cards": str(deal.deck).split()} | deal.par.as_json())
        for deal in released_deals(results.event)
    ]
