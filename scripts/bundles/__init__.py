"""Builds a zip that runs with nothing installed: a Python, the project, and a launcher."""
