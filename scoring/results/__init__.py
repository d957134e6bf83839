"""Standings are never stored: they are derived here from the facts."""

from scoring.results.loading import organiser_results, public_results
from scoring.results.shapes import Results

__all__ = ["Results", "organiser_results", "public_results"]
