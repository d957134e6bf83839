"""The way back from a replace or a deletion."""
