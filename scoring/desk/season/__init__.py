"""A championship’s or a league’s desk and settings, and writing to many people at once."""
