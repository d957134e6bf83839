"""Recorded games and their reviews: saving, computing in the background, and what may be shown."""
