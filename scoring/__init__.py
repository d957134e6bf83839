"""What came of it: sheets, penalties, standings and qualification."""
