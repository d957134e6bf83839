"""Erasing a person, or an event's contacts."""
