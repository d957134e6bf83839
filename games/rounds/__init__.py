"""An event's rounds: their formats, their state and their clock."""
