"""The standings as JSON, for the API and the `standings` command."""

from fractions import Fraction
from typing import Any

from scoring.results.shapes import Results


def standings_json(results: Results) -> dict[str, Any]:
    return {
        "event": results.event.slug,
        "provisional": results.provisional,
        "standings": [
            {
                "rank": row.rank,
                "team": row.team.name,
                "number": row.team.number,
                "status": row.team.status,
                "rounds": [None if cell.score is None else number(cell.score) for cell in row.cells],
                "total": number(row.total),
            }
            for row in results.standings
        ],
    }


def number(score: Fraction) -> int | float:
    """A float holds a half exactly."""
    return score.numerator if score.denominator == 1 else float(score)
