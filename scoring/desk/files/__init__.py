"""Event files and backups, in and out."""
