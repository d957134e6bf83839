"""Teams and players as every feature needs them: adding them, their places, and who is who."""
