"""What came of it: sheets, penalties, standings and qualification."""

import tournament.old_names  # noqa: F401
