"""The database as a whole: migrations, snapshots, backups and recovery."""
