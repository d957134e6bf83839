"""What is played: rounds, tables, games, the draw, the clock and deals."""
