"""The organiser's setting, and the page that a table's code opens."""
