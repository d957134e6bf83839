"""What a team’s public page explains: its games, its rank and its scores."""
