"""The review of a played game: the best score within reach after each move, and why it fell."""
