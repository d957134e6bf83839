"""The public pages of recorded games, and the turn-by-turn viewer that they share with the perfect line."""
