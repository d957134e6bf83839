"""The solver's stages: counting bounds, quick games, and a SAT formula for what they leave open."""
