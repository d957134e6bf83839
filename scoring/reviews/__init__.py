"""Released deals, recorded games and their reviews."""
