"""Who takes part: championships, events, teams, staff, and the journal."""

from tournament import old_names  # noqa: F401
