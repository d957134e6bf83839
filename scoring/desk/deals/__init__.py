"""Preparing, stacking and releasing the deals of duplicate rounds."""
