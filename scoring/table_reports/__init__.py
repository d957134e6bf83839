"""Tables that report their own score: their codes, their reports and their calls for a referee."""
