"""Home, creating championships and events, their settings, staff and journal."""
