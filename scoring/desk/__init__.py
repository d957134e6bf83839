"""The pages of an event's staff."""
