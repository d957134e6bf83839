"""A league: a series of friendlies, ranked by player. `tournament.regulars` says who is who."""
