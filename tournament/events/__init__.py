"""An event's settings, front page, organisers, referees' cards, publishing and deletion."""
