"""What is played: rounds, tables, games, the draw, the clock and deals."""

import tournament.old_names  # noqa: F401
