"""Standings are never stored: they are derived here from the facts."""

from scoring.standings.loading import (
    organiser_results,
    organiser_results_by_event,
    public_results,
    public_results_by_event,
)
from scoring.standings.shapes import Results

__all__ = [
    "Results",
    "organiser_results",
    "organiser_results_by_event",
    "public_results",
    "public_results_by_event",
]
