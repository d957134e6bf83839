"""Reads any spreadsheet into grids of text. Knows nothing of teams."""
