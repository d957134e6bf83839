"""Event files, spreadsheets, exports and backups."""
