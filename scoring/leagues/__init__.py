"""A league: a series of friendlies, ranked by player. `tournament.teams.regulars` says who is who."""
