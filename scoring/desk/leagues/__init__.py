"""The staff pages of a league's regulars."""
