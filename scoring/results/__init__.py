"""Standings are never stored: they are derived here from the facts."""

from scoring.results.loading import (
    organiser_results,
    organiser_results_by_event,
    public_results,
    public_results_by_event,
)
from scoring.results.shapes import Results

__all__ = [
    "Results",
    "organiser_results",
    "organiser_results_by_event",
    "public_results",
    "public_results_by_event",
]
