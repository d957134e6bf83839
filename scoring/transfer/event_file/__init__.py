"""The event file, which moves a whole event between installations. docs/event-file.md lists its keys.

Reading one builds unsaved rows (`roster`, `play`, `records`), which a preview loads into a scratch database,
and an import writes in a few statements (`rows`). So the slow part never holds a lock.
"""

FORMAT = 1
MOST_BYTES = 20 * 1024 * 1024
# A longer journal stays whole in the event and its backups. Its file holds the latest entries.
MOST_JOURNAL_ENTRIES = 25_000
