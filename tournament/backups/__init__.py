"""The database as a whole: backups, snapshots, migrations and recovery."""
