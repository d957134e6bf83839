"""The event file, which moves a whole event between installations. docs/event-file.md lists its keys.

Reading one takes no lock, and builds unsaved rows (`roster`, `play`, `records`). A preview saves them in a
scratch database, and an import in the real one (`rows`).
"""

FORMAT = 1
# Above what an event can hold, with each text at its longest in characters of four bytes: about 115 MB of
# remarks, 75 of recordings, and 45 of names and keys.
MOST_BYTES = 256 * 1024 * 1024
# Any account can upload, and a file is read in the memory of the process that serves the room.
MOST_UPLOAD_BYTES = 20 * 1024 * 1024
# A longer journal stays whole in the event and its backups. Its file holds the latest entries.
MOST_JOURNAL_ENTRIES = 25_000
