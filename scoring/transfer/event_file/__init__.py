"""The event file, which moves a whole event between installations. docs/formats.md lists its keys."""

FORMAT = 1
MOST_BYTES = 20 * 1024 * 1024
