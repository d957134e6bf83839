"""Who takes part: championships, events, teams, staff, and the journal."""
