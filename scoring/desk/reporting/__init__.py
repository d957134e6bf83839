"""The pages of tables that report their own score: the organiser's setting, and what a table's code opens."""
