"""The pages of a season's owner."""
