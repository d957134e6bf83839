"""The public results as the API's JSON."""

from dataclasses import asdict
from typing import Any

from scoring.released_deals import released_deals
from scoring.results.shapes import Results, RoundResult, SeatResult, TeamResult

Json = dict[str, Any]


def event(results: Results) -> Json:
    facts, qualifier = asdict(results.event), results.qualifier
    return {
        **{
            key: facts[key] for key in ("slug", "name", "phase", "date", "venue", "time_zone", "announcement")
        },
        "championship": results.event.championship_slug,
        "teams": [_team(row.team) for row in sorted(results.standings, key=lambda row: row.team.number)],
        "rounds": [_round(round) for round in results.rounds],
        "qualifier": {"name": qualifier.name, "players": qualifier.players} if qualifier else None,
    }


def draws(results: Results) -> list[Json]:
    return [
        _round(round)
        | {
            "tables": [
                {
                    "number": t.number,
                    "pairs": list(map(_pair, t.seats)),
                    "score": t.score,
                    "replayed": t.replayed,
                }
                for t in round.tables
            ]
        }
        for round in results.rounds
    ]


def clock(results: Results) -> Json:
    round = results.current_round
    if round is None:
        return {"round": None, "state": None, "deadline": None, "paused_at": None, "tables": []}
    return {
        "round": round.number,
        "state": round.state,
        "deadline": round.deadline,
        "paused_at": round.paused_at,
        "tables": [
            {"table": t.number, "deadline": t.deadline} for t in round.tables if t.deadline != round.deadline
        ],
    }


def deals(results: Results) -> list[Json]:
    return [
        {
            "round": deal.round,
            "spare": deal.spare,
            "tables": deal.tables,
            "cards": str(deal.deck).split(),
            **deal.par.as_json(),
        }
        for deal in released_deals(results.event)
    ]


def _team(team: TeamResult) -> Json:
    return {key: getattr(team, key) for key in ("number", "name", "club", "status", "players")} | {
        "half_team": team.is_half
    }


def _round(round: RoundResult) -> Json:
    return {
        key: getattr(round, key) for key in ("number", "seating", "variant", "duplicate", "state", "held")
    }


def _pair(seat: SeatResult) -> Json | None:
    return {"team": seat.team.name, "pair": seat.letter, "players": seat.players} if seat.team else None
